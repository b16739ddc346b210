/* Reads records such as "name=Ada;age=36;". It has five bugs and a hang, all on purpose.
   With -DFUZZER it is a target for libFuzzer; otherwise it reads the file that it is given. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *note;

static void fatal(const char *why) {
  fprintf(stderr, "fatal: %s\n", why);
  abort();
}

/* One bug with two callers. */
static void store(const char *text) {
  char *field = malloc(8);
  strcpy(field, text);
  free(field);
}

static void set_name(const char *text) { store(text); }

static void set_city(const char *text) { store(text); }

/* Two bugs with one message. */
static void set_age(const char *text) {
  if (atoi(text) < 0) fatal("bad number");
}

static void set_year(const char *text) {
  if (atoi(text) > 9999) fatal("bad number");
}

static void set_note(const char *text) {
  if (!note) note = malloc(1);
  if (text[0] == '!') free(note);
  *note = text[0];
}

static int split(const char *text) { return 100 / (int) strlen(text); }

static void wait_for(const char *text) {
  for (volatile char left = text[0]; left == '?';) {}
}

static void read_records(char *text) {
  for (char *record = strtok(text, ";\n"); record; record = strtok(NULL, ";\n")) {
    if (!strncmp(record, "name=", 5)) set_name(record + 5);
    if (!strncmp(record, "city=", 5)) set_city(record + 5);
    if (!strncmp(record, "age=", 4)) set_age(record + 4);
    if (!strncmp(record, "year=", 5)) set_year(record + 5);
    if (!strncmp(record, "note=", 5)) set_note(record + 5);
    if (!strncmp(record, "split=", 6)) split(record + 6);
    if (!strncmp(record, "wait=", 5)) wait_for(record + 5);
  }
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  char *text = strndup(data, size);
  read_records(text);
  free(text);
  return 0;
}

#ifndef FUZZER
/* Without this, AddressSanitizer prints no stack for abort(). */
const char *__asan_default_options(void) { return "handle_abort=1"; }

int main(int count, char **arguments) {
  static char data[4096];
  FILE *in = count > 1 ? fopen(arguments[1], "rb") : stdin;
  return in ? LLVMFuzzerTestOneInput(data, fread(data, 1, sizeof data, in)) : 2;
}
#endif
