#include "tree.h"

static Tree *join(Tree *left, int key, Tree *right) {
    Tree *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->left = left;
    fresh->right = right;
    return fresh;
}

/* Faults go here. */
static Tree *delete(Tree *root, int key) {
    if (root == NULL)
        return NULL;
    if (key < root->key) {
        root->left = delete(root->left, key);
        return root;
    }
    if (key > root->key) {
        root->right = delete(root->right, key);
        return root;
    }
    Tree *rest = root->right;
    if (rest == NULL) {
        rest = root->left;
    } else {
        Tree *least = rest;
        while (least->left != NULL)
            least = least->left;
        least->left = root->left;
    }
    free(root);
    return rest;
}
/* No further. */

int main(void) {
    Tree *low = join(join(NULL, 1, NULL), 3, NULL);
    Tree *high = join(join(join(NULL, 6, NULL), 7, NULL), 8, join(NULL, 9, NULL));
    Tree *root = join(low, 5, high);
    root = delete(root, 3);
    root = delete(root, 9);
    root = delete(root, 4);
    root = delete(root, 5);
    return 0;
}

#ifdef UNSEEN
static Tree *grow(int low, int high) {
    if (low >= high) return NULL;
    int key = low + pick(high - low);
    Tree *left = grow(low, key);
    return join(left, 2 * key, grow(key + 1, high));
}

static void trial(int size) {
    Tree *root = grow(0, size);
    for (int i = 0; i < 5; i++) show(root = delete(root, pick(2 * size)), 0);
}
#endif
