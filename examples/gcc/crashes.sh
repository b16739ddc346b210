#!/bin/sh
# Exits 0 while GCC 12.2 crashes in build_real, with no ordinary error before that.
said=$(LC_ALL=C gcc-12 -w -S -o out.s "$1" 2>&1)
case $said in
  *': error: '*) exit 1 ;;
  *'internal compiler error: in build_real'*) exit 0 ;;
esac
exit 1
