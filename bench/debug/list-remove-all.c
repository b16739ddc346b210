#include "list.h"

static Node *cons(int key, Node *rest) {
    Node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->next = rest;
    return fresh;
}

/* Faults go here. */
static void remove_all(Node **list, int key) {
    Node **link = list;
    while (*link != NULL) {
        Node *current = *link;
        if (current->key == key) {
            *link = current->next;
            free(current);
        } else {
            link = &current->next;
        }
    }
}
/* No further. */

int main(void) {
    Node *list = cons(4, cons(7, cons(2, cons(4, cons(4, cons(9, NULL))))));
    remove_all(&list, 4);
    remove_all(&list, 9);
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Node *list = NULL;
    while (size--) list = cons(pick(4), list);
    remove_all(&list, pick(4));
    show(list, NULL);
}
#endif
