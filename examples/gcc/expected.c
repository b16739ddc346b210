a() {
  __builtin_fpclassify(0, 0, 0, 0, 0, (_Decimal64)0)
