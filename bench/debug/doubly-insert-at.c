#include "doubly.h"

static struct node *cons(int key, struct node *rest) {
    struct node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->prev = NULL;
    fresh->next = rest;
    if (rest) rest->prev = fresh;
    return fresh;
}

/* Faults go here. */
static void insert_after(struct node *list, int index, struct node *fresh) {
    struct node *current = list;
    int at = 0;
    while (at < index && current->next != NULL) {
        current = current->next;
        at = at + 1;
    }
    fresh->prev = current;
    fresh->next = current->next;
    if (current->next != NULL)
        current->next->prev = fresh;
    current->next = fresh;
}
/* No further. */

int main(void) {
    struct node *list = cons(5, cons(8, cons(1, cons(6, NULL))));
    insert_after(list, 2, cons(3, NULL));
    insert_after(list, 0, cons(9, NULL));
    insert_after(list, 7, cons(4, NULL));
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    int index = pick(size + 3);
    struct node *list = NULL;
    while (size--) list = cons(pick(100), list);
    insert_after(list, index, cons(100, NULL));
    show(list, NULL);
}
#endif
