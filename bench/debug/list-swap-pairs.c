#include "list.h"

static Node *cons(int key, Node *rest) {
    Node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->next = rest;
    return fresh;
}

/* Faults go here. */
static Node *swap_pairs(Node *list) {
    if (list == NULL || list->next == NULL)
        return list;
    Node *second = list->next;
    Node *rest = second->next;
    second->next = list;
    list->next = swap_pairs(rest);
    return second;
}
/* No further. */

int main(void) {
    Node *list = cons(5, cons(8, cons(1, cons(6, NULL))));
    list = swap_pairs(list);
    list = cons(3, list);
    list = swap_pairs(list);
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Node *list = NULL;
    while (size--) list = cons(pick(100), list);
    show(swap_pairs(list), NULL);
}
#endif
