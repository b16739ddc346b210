with c:
  yield
