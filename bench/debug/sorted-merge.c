#include "list.h"

static Node *cons(int key, Node *rest) {
    Node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->next = rest;
    return fresh;
}

/* Faults go here. */
static Node *merge(Node *a, Node *b) {
    Node start;
    Node *tail = &start;
    while (a != NULL && b != NULL) {
        if (a->key <= b->key) {
            tail->next = a;
            a = a->next;
        } else {
            tail->next = b;
            b = b->next;
        }
        tail = tail->next;
    }
    if (a != NULL)
        tail->next = a;
    else
        tail->next = b;
    return start.next;
}
/* No further. */

int main(void) {
    Node *list = merge(cons(1, cons(4, cons(5, NULL))), cons(2, cons(3, cons(5, cons(8, NULL)))));
    list = merge(list, cons(0, cons(3, NULL)));
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Node *a = NULL, *b = NULL;
    for (int key = 200; size--; key -= pick(3)) {
        if (pick(2)) a = cons(key, a);
        else b = cons(key, b);
    }
    show(merge(a, b), NULL);
}
#endif
