/* A ring buffer of fixed-size records. */
#include <stdio.h>
#include <string.h>

#define PAGE_SIZE 4096
#define HEADER_SIZE 64
#define RECORD_SIZE 48
#define RECORDS ((PAGE_SIZE - HEADER_SIZE) / RECORD_SIZE)
#define SLACK ((PAGE_SIZE - HEADER_SIZE) % RECORD_SIZE)
#define PAGES_PER_SPARE (RECORD_SIZE / SLACK)

struct record {
  char text[RECORD_SIZE];
};

struct ring {
  int first;
  int count;
  struct record records[RECORDS];
};

static void push(struct ring *ring, const char *text) {
  struct record *slot = &ring->records[(ring->first + ring->count) % RECORDS];
  strncpy(slot->text, text, RECORD_SIZE - 1);
  if (ring->count < RECORDS) {
    ring->count++;
  } else {
    ring->first = (ring->first + 1) % RECORDS;
  }
}

static const char *pop(struct ring *ring) {
  const char *text = ring->records[ring->first].text;
  ring->first = (ring->first + 1) % RECORDS;
  ring->count--;
  return text;
}

int main(int argc, char **argv) {
  static struct ring ring;
  for (int i = 1; i < argc; i++) {
    push(&ring, argv[i]);
  }
  while (ring.count > 0) {
    puts(pop(&ring));
  }
  return 0;
}
