ddmin isolate $MORE --passing good.txt --by line,char --differs-from 'cat "$1"' bad.txt -- sed s/33/x/ {}
