#define B 0 / A
