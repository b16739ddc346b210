#include <stdio.h>
#define WIDTH 8
typedef unsigned long mask_t;
struct ring { mask_t bits; int used; };

static int full(const struct ring *ring) { return ring->used >= WIDTH; }

int push(struct ring *ring, int value) {
  for (int tries = 0; tries < 3; tries++) {
    if (full(ring)) {
      puts("ring is full");
      goto overflow;
    }
    ring->bits <<= value & 1; /* make room */
    ring->used++;
  }
  return 0;
overflow:
  return -1;
}
