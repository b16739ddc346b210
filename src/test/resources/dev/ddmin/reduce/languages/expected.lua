repeat
  a(0 .. 0)
until 0
