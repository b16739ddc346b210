c() {
  __builtin_fpclassify(0, 1, 4, 3, 2, 0.dd)
