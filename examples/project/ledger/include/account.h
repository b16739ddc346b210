#ifndef ACCOUNT_H
#define ACCOUNT_H

struct account {
  const char *name;
  int entries[8];
  int count;
};

void book(struct account *account, int cents);
int balance(const struct account *account);
int mean(const struct account *account);

#endif
