{
  synchronized (0) {
    assert 0;
  }
}
