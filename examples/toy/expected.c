#define C 0 / 0
