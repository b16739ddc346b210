#include "unseen.h"

typedef struct node {
    int key;
    struct node *next;
} Node;

#ifdef UNSEEN
static void show(Node *list, Node *end) {
    for (int left = 200; list && left--; list = list->next == end ? NULL : list->next)
        printf("%d%s ", list->key, list->next ? "" : ".");
    printf("\n");
}
#endif
