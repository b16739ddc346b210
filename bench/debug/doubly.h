#include "unseen.h"

struct node {
    int key;
    struct node *next, *prev;
};

#ifdef UNSEEN
static void show(struct node *list, struct node *end) {
    for (int left = 200; list && left--; list = list->next == end ? NULL : list->next)
        printf("%d<%d%s ", list->key, list->prev ? list->prev->key : -1, list->next ? "" : ".");
    printf("\n");
}
#endif
