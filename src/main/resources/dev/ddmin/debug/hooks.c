/* Linked into the program. It follows the program's position, variables and allocations, and where
   the plan says so, it writes them into a report and calls ddmin_stop, at which gdb breaks.
   Plan.java writes the plan, and ReportReader.java reads the report. */
#define _GNU_SOURCE
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_POINTS = 65536, MAX_NODES = 20000, MAX_DEPTH = 5000, MAX_BYTES = 4096, MAX_DECISIONS = 16 };
enum { ARRIVED, BREAKPOINT, CRASHED, RUNAWAY, TOO_DEEP, BEFORE_OPAQUE, AFTER_OPAQUE };
enum { STOPS_HERE = 1, STOPS_IN_CALLER = 2, STOPS_IN_CALLEE = 4, BREAKS = 8 };
enum { NATURAL, TAKEN, NOT_TAKEN, FLIPPED };
enum { POSITION_BYTES = (4 + DDMIN_LOOPS) * sizeof(long) };

struct {
  long steps, records, serial, force, skip, target, target_hash, seed;
  char points[MAX_POINTS];
} ddmin_plan = {.steps = 1, .target = -1};

struct {
  char *bytes;
  long length;
} ddmin_report;

static struct variable { long depth, id; const char *address; long size; } *variables;
static struct node { char *address; long size, freed; } nodes[MAX_NODES];
static struct decision { char position[POSITION_BYTES]; long outcome; } decisions[MAX_DECISIONS];
static long variable_count, variable_room, node_count, decision_count, report_room;
static long serials, has_read_input, last_argument;
static struct ddmin_frame *top;

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
void __real_free(void *), __real_srand(unsigned);
ssize_t __real_read(int, void *, size_t);

__attribute__((noinline)) void ddmin_stop(void) { __asm__ volatile("" ::: "memory"); }

static void put(const void *bytes, long length) {
  if (ddmin_report.length + length > report_room) {
    report_room = 2 * (ddmin_report.length + length);
    ddmin_report.bytes = __real_realloc(ddmin_report.bytes, report_room);
  }
  memcpy(ddmin_report.bytes + ddmin_report.length, bytes, length);
  ddmin_report.length += length;
}

static void put_long(long number) { put(&number, sizeof number); }

static void put_object(const char *address, long size, const char *contents) {
  put_long((long)address);
  put_long(size);
  put(contents, size < MAX_BYTES ? size : MAX_BYTES);
}

static void stop(long reason, long detail, long value) {
  int error = errno;
  long header[] = {reason, detail, value, has_read_input || feof(stdin), last_argument == 1, ddmin_plan.seed};
  long i;
  struct ddmin_frame *frame;
  ddmin_report.length = 0;
  put(header, sizeof header);
  put_long(top->depth);
  for (frame = top; frame; frame = frame->caller) put(frame, POSITION_BYTES);
  put_long(decision_count > MAX_DECISIONS ? 0 : decision_count);
  if (decision_count <= MAX_DECISIONS) put(decisions, decision_count * sizeof *decisions);
  decision_count = 0;
  put_long(variable_count);
  for (i = 0; i < variable_count; i++) {
    put_long(variables[i].depth);
    put_long(variables[i].id);
    put_object(variables[i].address, variables[i].size, variables[i].address);
  }
  put_long(node_count);
  for (i = 0; i < node_count; i++) {
    put_long((long)&nodes[i].freed);
    put_long(nodes[i].freed);
    put_object(nodes[i].address, nodes[i].size, nodes[i].address + (nodes[i].freed ? nodes[i].size : 0));
  }
  ddmin_stop();
  errno = error;
}

static unsigned long position_hash(void) {
  unsigned long hash = 0;
  struct ddmin_frame *frame;
  long i;
  for (frame = top; frame; frame = frame->caller) {
    hash = (hash * 1000003 + frame->point) * 1000003 + frame->site;
    for (i = 0; i < frame->loops; i++) hash = hash * 1000003 + frame->iterations[i];
  }
  return hash;
}

void ddmin_enter(struct ddmin_frame *frame, long exit) {
  frame->point = frame->exit = exit;
  frame->loops = frame->site = 0;
  frame->serial = ++serials;
  frame->depth = top ? top->depth + 1 : 1;
  frame->variables = variable_count;
  frame->caller = top;
  top = frame;
}

void ddmin_leave(struct ddmin_frame *frame) {
  ddmin_reach(frame, frame->exit, 0);
  variable_count = frame->variables;
  top = frame->caller;
}

void *ddmin_reach(struct ddmin_frame *frame, long point, long loops) {
  long age = frame->serial - ddmin_plan.serial;
  int flags = ddmin_plan.points[point];
  top = frame;
  while (variable_count && variables[variable_count - 1].depth > frame->depth) variable_count--;
  ddmin_plan.skip = 0;
  frame->point = point;
  frame->loops = loops;
  frame->site = 0;
  if (flags & BREAKS) stop(BREAKPOINT, 0, 0);
  else if (flags & (age == 0 ? STOPS_HERE : age < 0 ? STOPS_IN_CALLER : STOPS_IN_CALLEE)) stop(ARRIVED, 0, 0);
  else if (point == ddmin_plan.target && position_hash() == (unsigned long)ddmin_plan.target_hash) stop(ARRIVED, 0, 0);
  else if (frame->depth > MAX_DEPTH) stop(TOO_DEEP, 0, 0);
  else if (--ddmin_plan.steps <= 0) stop(RUNAWAY, 0, 0);
  return frame->restart;
}

int ddmin_runs(void) {
  int runs = !ddmin_plan.skip;
  ddmin_plan.skip = 0;
  return runs;
}

int ddmin_decide(int outcome) {
  if (top->serial != ddmin_plan.serial) return outcome;
  if (ddmin_plan.force) outcome = ddmin_plan.force == FLIPPED ? !outcome : ddmin_plan.force == TAKEN;
  ddmin_plan.force = NATURAL;
  if (decision_count < MAX_DECISIONS) {
    memcpy(decisions[decision_count].position, top, POSITION_BYTES);
    decisions[decision_count].outcome = outcome;
  }
  decision_count++;
  return outcome;
}

void ddmin_declare(long id, const volatile void *address, long size, int undefined) {
  long i = top ? top->variables : 0;
  while (i < variable_count && variables[i].id != id) i++;
  if (i == variable_room) variables = __real_realloc(variables, (variable_room += 1024) * sizeof *variables);
  if (i == variable_count) variable_count++;
  variables[i] = (struct variable){top ? top->depth : 0, id, (const char *)address, size};
  if (undefined) memset((void *)address, 0xFE, size);
}

void ddmin_before(long opaque) {
  if (ddmin_plan.records) stop(BEFORE_OPAQUE, opaque, 0);
}

void ddmin_after(long opaque, long value) {
  if (ddmin_plan.records) stop(AFTER_OPAQUE, opaque, value);
}

void ddmin_called(struct ddmin_site *site) { site->frame->site = site->outer; }

/* A node's address is never used again. Its second half keeps what it held when it was freed. */
static void *allocate(size_t size, int filling) {
  char *address = size < (size_t)1 << 40 ? __real_malloc(2 * size + 1) : NULL;
  if (!address) return NULL;
  if (node_count < MAX_NODES) nodes[node_count++] = (struct node){address, size, 0};
  return memset(address, filling, size);
}

static struct node *find(void *address) {
  long i = node_count;
  while (i-- > 0)
    if (nodes[i].address == address) return &nodes[i];
  return NULL;
}

void *__wrap_malloc(size_t size) { return allocate(size, 0xFE); }

void *__wrap_calloc(size_t count, size_t size) {
  return size && count > (size_t)-1 / size ? NULL : allocate(count * size, 0);
}

void __wrap_free(void *address) {
  struct node *node = find(address);
  if (!node) {
    __real_free(address);
  } else if (node->freed) {
    fputs("free(): this node is already freed\n", stderr);
    raise(SIGABRT);
  } else {
    memcpy(node->address + node->size, node->address, node->size);
    memset(node->address, 0xFE, node->size);
    node->freed = 1;
  }
}

void *__wrap_realloc(void *address, size_t size) {
  struct node *node = find(address);
  void *moved;
  if (address && !node) return __real_realloc(address, size);
  moved = __wrap_malloc(size);
  if (moved && node) {
    memcpy(moved, address, size < (size_t)node->size ? size : (size_t)node->size);
    __wrap_free(address);
  }
  return moved;
}

/* A replay gets the first run's seed, also if that came from the clock. */
void __wrap_srand(unsigned seed) {
  static int calls;
  if (calls++ == 0) {
    if (!ddmin_plan.seed) ddmin_plan.seed = 1L << 32 | seed;
    seed = (unsigned)ddmin_plan.seed;
  }
  __real_srand(seed);
}

ssize_t __wrap_read(int descriptor, void *bytes, size_t length) {
  has_read_input |= descriptor == 0;
  return __real_read(descriptor, bytes, length);
}

/* The statement that crashed starts again, or is skipped, when the program goes on. */
static void crashed(int number) {
  if (!top) {
    signal(number, SIG_DFL);
    raise(number);
  }
  stop(CRASHED, number, 0);
  _longjmp(*(jmp_buf *)top->restart, 1);
}

static long argument(long number) { return last_argument = number; }

static void call(long first, long second) { (void)first, (void)second; }

__attribute__((constructor)) static void prepare(void) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU};
  static char room[1 << 18];
  stack_t stack = {.ss_sp = room, .ss_size = sizeof room};
  struct sigaction action = {.sa_handler = crashed, .sa_flags = SA_ONSTACK | SA_NODEFER};
  unsigned i;
  sigaltstack(&stack, NULL);
  for (i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
  setvbuf(stdout, NULL, _IONBF, 0);
  /* The order in which this compiler evaluates arguments decides the order of allocations. */
  call(argument(1), argument(2));
}
