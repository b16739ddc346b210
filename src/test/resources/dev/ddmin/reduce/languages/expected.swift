guard 1 else {
  ??
}
