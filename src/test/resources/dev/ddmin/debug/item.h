#include <stdint.h>
typedef enum { RED, BLACK } Colour;
typedef struct Item { char name[12]; const char *tag; double weight; uint8_t small; unsigned flag : 1; Colour colour; struct Item *next; union { int i; float f; } u; } Item, *Link;
