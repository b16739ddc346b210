#include "list.h"

static Node *cons(int key, Node *rest) {
    Node *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->next = rest;
    return fresh;
}

/* Faults go here. */
static Node *delete_middle(Node *list) {
    if (list->next == NULL) {
        free(list);
        return NULL;
    }
    Node *slow = list;
    Node *fast = list;
    Node *before = NULL;
    while (fast != NULL && fast->next != NULL) {
        fast = fast->next->next;
        before = slow;
        slow = slow->next;
    }
    before->next = slow->next;
    free(slow);
    return list;
}
/* No further. */

int main(void) {
    Node *list = cons(5, cons(8, cons(1, cons(6, cons(3, cons(9, NULL))))));
    list = delete_middle(list);
    list = delete_middle(list);
    Node *other = cons(2, cons(4, NULL));
    other = delete_middle(other);
    other = delete_middle(other);
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Node *list = NULL;
    while (size--) list = cons(pick(100), list);
    show(delete_middle(list), NULL);
}
#endif
