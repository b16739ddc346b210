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
static struct node *delete(struct node *list, int key) {
    struct node *current = list;
    while (current != NULL && current->key != key)
        current = current->next;
    if (current == NULL)
        return list;
    if (current->prev != NULL)
        current->prev->next = current->next;
    else
        list = current->next;
    if (current->next != NULL)
        current->next->prev = current->prev;
    free(current);
    return list;
}
/* No further. */

int main(void) {
    struct node *list = cons(5, cons(8, cons(1, cons(6, cons(3, cons(9, NULL))))));
    list = delete(list, 6);
    list = delete(list, 5);
    list = delete(list, 9);
    list = delete(list, 4);
    list = delete(list, 1);
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    struct node *list = NULL;
    while (size--) list = cons(pick(12), list);
    for (int i = 0; i < 5; i++) show(list = delete(list, pick(12)), NULL);
}
#endif
