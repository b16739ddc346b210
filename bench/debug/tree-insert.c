#include "tree.h"

static Tree *join(Tree *left, int key, Tree *right) {
    Tree *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->left = left;
    fresh->right = right;
    return fresh;
}

/* Faults go here. */
static Tree *insert(Tree *root, Tree *fresh) {
    Tree *parent = NULL;
    Tree *current = root;
    while (current != NULL) {
        parent = current;
        if (fresh->key < current->key)
            current = current->left;
        else
            current = current->right;
    }
    if (parent == NULL)
        return fresh;
    if (fresh->key < parent->key)
        parent->left = fresh;
    else
        parent->right = fresh;
    return root;
}
/* No further. */

int main(void) {
    Tree *root = insert(NULL, join(NULL, 5, NULL));
    root = insert(root, join(NULL, 2, NULL));
    root = insert(root, join(NULL, 8, NULL));
    root = insert(root, join(NULL, 3, NULL));
    root = insert(root, join(NULL, 5, NULL));
    root = insert(root, join(NULL, 2, NULL));
    root = insert(root, join(NULL, 3, NULL));
    return 0;
}

#ifdef UNSEEN
static void trial(int size) {
    Tree *root = NULL;
    while (size--) root = insert(root, join(NULL, pick(60), NULL));
    show(root, 0);
}
#endif
