#define HEIGHTS
#include "tree.h"

static int height(Tree *tree) { return tree ? tree->height : 0; }

static void update(Tree *tree) {
    int left = height(tree->left), right = height(tree->right);
    tree->height = 1 + (left > right ? left : right);
}

static Tree *join(Tree *left, int key, Tree *right) {
    Tree *fresh = malloc(sizeof *fresh);
    fresh->key = key;
    fresh->left = left;
    fresh->right = right;
    update(fresh);
    return fresh;
}

/* Faults go here. */
static Tree *rotate_right(Tree *top) {
    Tree *pivot = top->left;
    Tree *middle = pivot->right;
    pivot->right = top;
    top->left = middle;
    update(top);
    update(pivot);
    return pivot;
}

static Tree *rotate_left(Tree *top) {
    Tree *pivot = top->right;
    top->right = pivot->left;
    pivot->left = top;
    update(top);
    update(pivot);
    return pivot;
}
/* No further. */

int main(void) {
    Tree *low = join(join(join(NULL, 1, NULL), 2, NULL), 3, join(NULL, 4, NULL));
    Tree *root = join(low, 5, join(NULL, 6, NULL));
    root = rotate_right(root);
    root = rotate_left(root);
    root->left = rotate_right(root->left);
    root->left = rotate_left(root->left);
    root->left = rotate_left(root->left);
    root = rotate_left(root);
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
    if (root->left) show(root = rotate_right(root), 0);
    root = grow(0, size);
    if (root->right) show(root = rotate_left(root), 0);
}
#endif
