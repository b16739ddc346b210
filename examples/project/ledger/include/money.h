#ifndef MONEY_H
#define MONEY_H

void print_money(const char *label, int cents);

#endif
