#include "list.h"

static Node *cons(int key, Node *rest) {
    Node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->next = rest;
    return fresh;
}

static Node *closed(Node *list) {
    Node *last = list;
    while (last->next) last = last->next;
    return last->next = list;
}

/* Faults go here. */
static Node *delete(Node *ring, int key) {
    Node *before = ring;
    while (before->next != ring && before->next->key != key)
        before = before->next;
    Node *found = before->next;
    if (found->key != key)
        return ring;
    if (found == before)
        ring = NULL;
    else if (found == ring)
        ring = found->next;
    before->next = found->next;
    free(found);
    return ring;
}
/* No further. */

int main(void) {
    Node *ring = closed(cons(5, cons(8, cons(1, cons(6, cons(3, NULL))))));
    ring = delete(ring, 6);
    ring = delete(ring, 5);
    ring = delete(ring, 4);
    ring = delete(ring, 9);
    ring = delete(ring, 1);
    Node *single = closed(cons(2, NULL));
    single = delete(single, 2);
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Node *list = NULL;
    while (size--) list = cons(pick(6), list);
    list = closed(list);
    for (int i = 0; i < 5 && list; i++) {
        list = delete(list, pick(6));
        show(list, list);
    }
}
#endif
