operator()() {
  throw;
}
