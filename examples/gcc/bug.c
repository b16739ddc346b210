/* A ledger that keeps its amounts in decimal floating point. */
int printf(const char *format, ...);

enum { CLASS_NAN, CLASS_INFINITE, CLASS_ZERO, CLASS_SUBNORMAL, CLASS_NORMAL };
enum kind { ASSET, LIABILITY, INCOME, EXPENSE };

typedef _Decimal64 money;

struct account {
  const char *name;
  enum kind kind;
  money balance;
};

struct transfer {
  int from;
  int to;
  money amount;
};

struct ledger {
  struct account accounts[16];
  int account_count;
  int rejected;
};

static int open_account(struct ledger *ledger, const char *name, enum kind kind) {
  struct account *account = &ledger->accounts[ledger->account_count];
  account->name = name;
  account->kind = kind;
  account->balance = 0.0dd;
  return ledger->account_count++;
}

static int is_open(const struct ledger *ledger, int account) {
  return account >= 0 && account < ledger->account_count;
}

static int is_sound(const struct ledger *ledger, const struct transfer *transfer) {
  if (!is_open(ledger, transfer->from) || !is_open(ledger, transfer->to)) {
    return 0;
  }
  switch (__builtin_fpclassify(CLASS_NAN, CLASS_INFINITE, CLASS_NORMAL, CLASS_SUBNORMAL,
                               CLASS_ZERO, transfer->amount)) {
    case CLASS_NORMAL:
      return transfer->amount > 0.0dd;
    case CLASS_ZERO:
      return transfer->from != transfer->to;
    default:
      return 0;
  }
}

static void post(struct ledger *ledger, struct transfer transfer) {
  if (is_sound(ledger, &transfer)) {
    ledger->accounts[transfer.from].balance -= transfer.amount;
    ledger->accounts[transfer.to].balance += transfer.amount;
  } else {
    ledger->rejected++;
  }
}

static money total(const struct ledger *ledger, enum kind kind) {
  money sum = 0.0dd;
  for (int i = 0; i < ledger->account_count; i++) {
    if (ledger->accounts[i].kind == kind) {
      sum += ledger->accounts[i].balance;
    }
  }
  return sum;
}

int main(void) {
  static struct ledger ledger;
  int salary = open_account(&ledger, "salary", INCOME);
  int bank = open_account(&ledger, "bank", ASSET);
  int rent = open_account(&ledger, "rent", EXPENSE);
  for (int month = 0; month < 12; month++) {
    post(&ledger, (struct transfer){salary, bank, 2500.10dd});
    post(&ledger, (struct transfer){bank, rent, 899.99dd});
  }
  printf("assets %.2f, %d rejected\n", (double)total(&ledger, ASSET), ledger.rejected);
  return ledger.rejected != 0;
}
