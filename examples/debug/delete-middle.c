/* Deletes the middle node of a list. The loop in deleteMid() has a fault. */
#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
    int data;
    struct Node *next;
} Node;

static void push(Node **list, int data) {
    Node *fresh = (Node *)malloc(sizeof(Node));
    fresh->data = data;
    fresh->next = *list;
    *list = fresh;
}

/* The fast pointer takes two steps for each of the slow one. */
static Node *deleteMid(Node *head) {
    if (head->next == NULL) {
        free(head);
        return NULL;
    }
    Node *slow = head, *fast = head, *before = NULL;
    while (fast != NULL && fast->next != NULL) {
        fast = fast->next->next;
        before = slow->next;
        slow = slow->next;
    }
    before->next = slow->next;
    free(slow);
    return head;
}

int main(int argc, char **argv) {
    Node *list = NULL;
    for (int i = argc > 1 ? atoi(argv[1]) : 5; i > 0; i--) push(&list, i);
    list = deleteMid(list);
    for (Node *p = list; p; p = p->next) printf("%d ", p->data);
    printf("\n");
    return 0;
}
