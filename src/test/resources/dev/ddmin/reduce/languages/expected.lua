repeat
  e(0 .. 0)
until 0
