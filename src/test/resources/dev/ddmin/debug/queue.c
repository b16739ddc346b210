#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "item.h"
#define N 3
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define NEXT(p) ((p)->next)
#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
#define EACH(p, l) for (Link p = l; p; p = p->next)
typedef struct { Link head, tail; size_t size; } Queue;
static int total = 2, table[N] = {1, 2, 3};
static Link make(const char *name, double w) {
  static int serial = 10;
  Link it = (Link)calloc(1, sizeof(Item));
  if (!it) { perror("calloc"); exit(EXIT_FAILURE); }
  strcpy(it->name, name); it->tag = name; it->weight = w * 2; it->small = serial++;
  it->flag = 1; it->u.i = rand() % 100;
  it->colour = it->small % 2 ? RED : BLACK;
  return it;
}
static void show(Queue *q) { EACH(p, q->head) { if (!p->tag) return; printf("%s ", p->name); } puts(""); }
static bool enqueue(Queue *q, Link it)
{
  assert(it != NULL);
#ifdef NEVER
  broken(;
#else
  if (q->tail == NULL) q->head = q->tail = it;
  else {
    NEXT(q->tail) = it;
    q->tail = q->head;
  }
#endif
  q->size++;
  total = MAX(total, (int)q->size);
  return true;
}
int find(Queue q, const char *name) {
  register int i = 0;
  Link p;
  for (p = q.head;; p = p->next, i++) {
    if (!p) goto missing;
    if (strcmp(p->name, name) == 0) break;
    switch (p->colour) { case RED: continue; case BLACK: total += 1; break; default: ; }
  }
  do i--; while (i > 5);
  return i;
missing:
  return -1;
}
int main()
{
  Queue q = {NULL, NULL, 0};
  const char *names[] = {"ann", "bob", "cy"};
  int a = 1, b = 2, n = sizeof names / sizeof names[0];
  srand(time(NULL));
  SWAP(a, b);
  for (int i = 0; i < n; i++)
    enqueue(&q, make(names[i], 1.5));
  show(&q);
  printf("%d\n", find(q, "cy"));
  scanf("%d", &a);
  return 0;
}
