#include "doubly.h"

static struct node *single(int key) {
    struct node *fresh = calloc(1, sizeof *fresh);
    fresh->key = key;
    return fresh;
}

/* Faults go here. */
static void append(struct node **ring, struct node *fresh) {
    struct node *first = *ring;
    if (first == NULL) {
        fresh->next = fresh;
        fresh->prev = fresh;
        *ring = fresh;
        return;
    }
    struct node *last = first->prev;
    fresh->next = first;
    fresh->prev = last;
    last->next = fresh;
    first->prev = fresh;
}
/* No further. */

int main(void) {
    struct node *ring = NULL;
    append(&ring, single(5));
    append(&ring, single(8));
    append(&ring, single(1));
    append(&ring, single(6));
    append(&ring, single(3));
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    struct node *ring = NULL;
    while (size--) append(&ring, single(pick(100)));
    show(ring, ring);
}
#endif
