with 0 :
  yield
