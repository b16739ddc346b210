{
  goto c;
  b <<= 0;
}
