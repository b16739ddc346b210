t operator() {
  throw;
}
