#!/bin/sh
# Makes a git repository in a new directory: a small C program, and the commits from v1 to v2.
set -eu
mkdir "$1"
cd "$1"
git init -q
commit() {
  git add -A
  git -c user.name=example -c user.email=example@example.org -c commit.gpgSign=false \
    commit -q --no-verify -m "$1"
}
edit() { sed "$2" "$1" >edited && mv edited "$1"; }

printf 'stats: main.o stats.o\n\tcc -o $@ main.o stats.o\nmain.o stats.o: stats.h\n' >Makefile
printf 'int sum(const int *values, int n);\nint mean(const int *values, int n);\n' >stats.h
cat >stats.c <<'END'
#include "stats.h"

int sum(const int *values, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    total += values[i];
  }
  return total;
}

int mean(const int *values, int n) {
  int total = sum(values, n);
  return n == 0 ? 0 : total / n;
}
END
cat >main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include "stats.h"

int main(int argc, char **argv) {
  int values[100], n = 0;
  for (int i = 1; i < argc && n < 100; i++) {
    values[n++] = atoi(argv[i]);
  }
  printf("sum %d\n", sum(values, n));
  printf("mean %d\n", mean(values, n));
  return 0;
}
END
commit 'Add sum and mean'
git update-ref refs/tags/v1 HEAD

echo 'Prints the sum and the mean of its arguments.' >README
commit 'Add a README'

edit main.c 's/100/1000/'
commit 'Take more numbers'

for file in main.c stats.c stats.h; do edit $file 's/sum(/add_up(/'; done
edit stats.c '1a\
\
static int rounded(int total, int n) {\
  int half = n / 2;\
  if (total < 0) {\
    half = -half;\
  }\
  return (total + half) / n;\
}
s/return n == 0.*/return rounded(total, n);/'
commit 'Round the mean, and rename sum'

edit main.c 's/ %d/: %d/'
commit 'Put a colon after each label'

printf 'clean:\n\trm -f stats *.o\n' >>Makefile
commit 'Add make clean'
git update-ref refs/tags/v2 HEAD
