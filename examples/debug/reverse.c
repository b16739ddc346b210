/* Reverses a doubly linked list. reverse() has three faults. */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int data;
    struct node *next, *prev;
};

struct node *head;

void push(int data) {
    struct node *fresh = malloc(sizeof *fresh);
    fresh->data = data;
    fresh->prev = NULL;
    fresh->next = head;
    if (head != NULL)
        head->prev = fresh;
    head = fresh;
}

void reverse(void) {
    struct node *current = head;
    struct node *before = NULL, *after = NULL, *last = NULL;

    /* Each node's two links change places. */
    while (before != NULL) {
        before = current->prev;
        after = current->prev;   /* where to go on */
        current->prev = after;
        current->next = before;
        last = current;
        current = after;
    }
}

int main(int argc, char **argv) {
    int length = argc > 1 ? atoi(argv[1]) : 4;
    for (int i = 1; i <= length; i++) push(i);
    reverse();
    for (struct node *p = head; p != NULL; p = p->next)
        printf("%d<%d ", p->data, p->prev ? p->prev->data : 0);
    printf("\n");
    return 0;
}
