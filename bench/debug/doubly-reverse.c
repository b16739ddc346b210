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
static void reverse(struct node **list) {
    struct node *current = *list;
    struct node *last = NULL;
    while (current != NULL) {
        struct node *before = current->prev;
        struct node *after = current->next;
        current->prev = after;
        current->next = before;
        last = current;
        current = after;
    }
    *list = last;
}
/* No further. */

int main(void) {
    struct node *list = cons(7, NULL);
    reverse(&list);
    list = cons(4, cons(9, cons(2, list)));
    reverse(&list);
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    struct node *list = NULL;
    while (size--) list = cons(pick(100), list);
    reverse(&list);
    show(list, NULL);
}
#endif
