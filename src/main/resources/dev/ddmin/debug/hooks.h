/* What an instrumented program calls. It includes nothing, so as to leave the user's headers alone. */
#pragma GCC system_header

#define DDMIN_LOOPS 8

struct ddmin_frame {
  long point, loops, site, serial, iterations[DDMIN_LOOPS];
  long depth, exit, variables;
  struct ddmin_frame *caller;
  long restart[64] __attribute__((aligned(16))); /* a jmp_buf, at the start of the statement */
};

struct ddmin_site {
  struct ddmin_frame *frame;
  long outer;
};

void ddmin_enter(struct ddmin_frame *frame, long exit);
void ddmin_leave(struct ddmin_frame *frame);
void *ddmin_reach(struct ddmin_frame *frame, long point, long loops);
int ddmin_mark(void *restart) __asm__("_setjmp");
int ddmin_runs(void);
int ddmin_decide(int outcome);
void ddmin_declare(long id, const volatile void *address, long size, int undefined);
void ddmin_before(long opaque);
void ddmin_after(long opaque, long value);
void ddmin_called(struct ddmin_site *site);

/* The address of every variable is taken. */
#define register

#define DDMIN_UNDEFINED 0xFEFEFEFEFEFEFEFEUL
#define DDMIN_ENTER(exit) \
  struct ddmin_frame ddmin_here __attribute__((cleanup(ddmin_leave))); ddmin_enter(&ddmin_here, exit);
#define DDMIN_REACH(point, loops) ddmin_mark(ddmin_reach(&ddmin_here, point, loops))
#define DDMIN_DECLARE(id, name, undefined) ddmin_declare(id, &name, sizeof(__typeof__(name)), undefined)
#define DDMIN_SITE(number) \
  struct ddmin_site ddmin_call __attribute__((cleanup(ddmin_called))) = {&ddmin_here, ddmin_here.site}; \
  ddmin_here.site = number;
