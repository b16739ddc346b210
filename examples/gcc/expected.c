_Decimal64 b;
c() {
  __builtin_fpclassify(0, 0, 0, 0, 0, b)
