#include "list.h"

static Node *cons(int key, Node *rest) {
    Node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->next = rest;
    return fresh;
}

/* Faults go here. */
static Node *reverse(Node *list) {
    Node *done = NULL;
    Node *current = list;
    while (current != NULL) {
        Node *rest = current->next;
        current->next = done;
        done = current;
        current = rest;
    }
    return done;
}
/* No further. */

int main(void) {
    Node *list = cons(7, NULL);
    list = reverse(list);
    list = cons(4, cons(9, cons(2, list)));
    list = reverse(list);
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Node *list = NULL;
    while (size--) list = cons(pick(100), list);
    show(reverse(list), NULL);
}
#endif
