case 0 in
  b)
     <<<0
esac
