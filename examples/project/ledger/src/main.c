#include "account.h"
#include "money.h"

int main(void) {
  struct account food = {"food"};
  struct account travel = {"travel"};
  book(&food, 1250);
  book(&food, 830);
  print_money(food.name, mean(&food));
  print_money(travel.name, mean(&travel));
  return 0;
}
