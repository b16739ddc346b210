#include "money.h"
#include <stdio.h>

void print_money(const char *label, int cents) {
  printf("%-10s %d.%02d\n", label, cents / 100, cents % 100);
}
