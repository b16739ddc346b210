#include "list.h"

static Node *cons(int key, Node *rest) {
    Node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->next = rest;
    return fresh;
}

/* Faults go here. */
static Node *insert(Node *list, Node *fresh) {
    if (list == NULL || fresh->key < list->key) {
        fresh->next = list;
        return fresh;
    }
    Node *current = list;
    while (current->next != NULL && current->next->key <= fresh->key)
        current = current->next;
    fresh->next = current->next;
    current->next = fresh;
    return list;
}
/* No further. */

int main(void) {
    Node *list = insert(NULL, cons(5, NULL));
    list = insert(list, cons(2, NULL));
    list = insert(list, cons(9, NULL));
    list = insert(list, cons(5, NULL));
    list = insert(list, cons(2, NULL));
    list = insert(list, cons(7, NULL));
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Node *list = NULL;
    while (size--) list = insert(list, cons(pick(40), NULL));
    show(list, NULL);
}
#endif
