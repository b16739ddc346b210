{
  select {
    case 0: defer 0
  }
}
