type A = {
  [K in keyof 0]: infer B
}
