/* With -DUNSEEN, a program runs its trial() on inputs that no repair has seen, and prints every link. */
#include <stdio.h>
#include <stdlib.h>

#ifdef UNSEEN
static unsigned seed = 1;

static int pick(int limit) {
    seed = seed * 1103515245 + 12345;
    return (seed >> 16) % limit;
}

static void trial(int size);

int main(void) {
    for (int size = 1; size <= 50; size++)
        for (int round = 0; round < 4; round++) trial(size);
    return 0;
}
#define main unused_main
#endif
