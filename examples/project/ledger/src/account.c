#include "account.h"

void book(struct account *account, int cents) {
  if (account->count < 8) {
    account->entries[account->count++] = cents;
  }
}

int balance(const struct account *account) {
  int sum = 0;
  for (int i = 0; i < account->count; i++) {
    sum += account->entries[i];
  }
  return sum;
}

int mean(const struct account *account) {
  return balance(account) / account->count;
}
