{
  goto d;
  a <<= 0;
}
