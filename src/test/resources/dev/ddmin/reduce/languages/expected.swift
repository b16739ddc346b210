guard 0 else {
  ??
}
