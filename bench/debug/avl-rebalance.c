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

static Tree *rotate_right(Tree *top) {
    Tree *pivot = top->left;
    top->left = pivot->right;
    pivot->right = top;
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

/* Faults go here. */
static Tree *rebalance(Tree *top) {
    int balance = height(top->left) - height(top->right);
    if (balance > 1) {
        if (height(top->left->left) < height(top->left->right))
            top->left = rotate_left(top->left);
        return rotate_right(top);
    }
    if (balance < -1) {
        if (height(top->right->right) < height(top->right->left))
            top->right = rotate_right(top->right);
        return rotate_left(top);
    }
    update(top);
    return top;
}
/* No further. */

int main(void) {
    Tree *root = rebalance(join(join(NULL, 1, join(NULL, 2, NULL)), 3, NULL));
    root = rebalance(join(root, 4, NULL));
    root = rebalance(root);
    root->right = join(join(NULL, 5, NULL), 6, root->right);
    root = rebalance(root);
    Tree *other = rebalance(join(NULL, 7, join(join(NULL, 8, NULL), 9, NULL)));
    other = rebalance(join(NULL, 0, other));
    other = rebalance(other);
    Tree *leaf = join(NULL, 8, NULL);
    leaf->left = join(NULL, 6, NULL);
    leaf = rebalance(leaf);
    return 0;
}

#ifdef UNSEEN
static Tree *insert(Tree *root, int key) {
    if (!root) return join(NULL, key, NULL);
    if (key < root->key) root->left = insert(root->left, key);
    else root->right = insert(root->right, key);
    return rebalance(root);
}

static void trial(int size) {
    Tree *root = NULL;
    while (size--) root = insert(root, pick(100));
    show(root, 0);
}
#endif
