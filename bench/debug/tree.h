#include "unseen.h"

typedef struct tree Tree;
struct tree {
    int key;
#ifdef HEIGHTS
    int height;
#endif
    Tree *left, *right;
};

#ifdef UNSEEN
static void show(Tree *tree, int depth) {
    if (depth > 60) exit(1);
    if (!tree) {
        printf(".");
        return;
    }
    printf("(%d", tree->key);
#ifdef HEIGHTS
    printf("/%d", tree->height);
#endif
    show(tree->left, depth + 1);
    show(tree->right, depth + 1);
    printf(")");
}
#endif
