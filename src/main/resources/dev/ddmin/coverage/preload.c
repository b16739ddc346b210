/* Loaded into the native programs of a run. Coverage is written by exit(), which a crash never
   reaches. So a copy of the crashing process calls it, and the process then dies as it would have. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

extern void __sanitizer_set_death_callback(void (*)(void)) __attribute__((weak));

static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
static char list[PATH_MAX];
static volatile sig_atomic_t saved;

static int name_object(struct dl_phdr_info *object, size_t size, void *file) {
  char path[PATH_MAX + 1];
  (void)size;
  if (realpath(*object->dlpi_name ? object->dlpi_name : "/proc/self/exe", path)) {
    strcat(path, "\n");
    return write(*(int *)file, path, strlen(path)) < 0;
  }
  return 0;
}

/* At the end too, for what dlopen() has added. */
__attribute__((destructor)) static void name_objects(void) {
  int file = open(list, O_WRONLY | O_CREAT | O_APPEND, 0600);
  if (file >= 0) {
    dl_iterate_phdr(name_object, &file);
    close(file);
  }
}

static void save_coverage(void) {
  if (saved) return;
  saved = 1;
  /* fork() would wait for locks that the crash may hold. */
  long child = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
  if (child == 0) {
    /* What the program has buffered is lost in a crash, and must stay so. */
    for (int file = 0; file < 1024; file++) close(file);
    for (int file = 0; file < 1024; file++) open("/dev/null", O_RDONLY);
    for (int file = 1000; file < 1024; file++) close(file);
    signal(SIGALRM, SIG_DFL);
    alarm(5);
    exit(0);
  }
  if (child > 0) waitpid(child, NULL, 0);
}

static void crash(int number) {
  save_coverage();
  signal(number, SIG_DFL);
  raise(number);
}

__attribute__((constructor)) static void start(void) {
  /* A stack that has overflowed has no room for the handler. */
  static char room[1 << 18];
  stack_t stack = {.ss_sp = room, .ss_size = sizeof room}, own;
  struct sigaction handler = {.sa_handler = crash, .sa_flags = SA_ONSTACK}, before;
  const char *path = getenv("DDMIN_LOADED");
  snprintf(list, sizeof list, "%s", path ? path : "");
  name_objects();
  if (__sanitizer_set_death_callback) __sanitizer_set_death_callback(save_coverage);
  if (!sigaltstack(NULL, &own) && own.ss_flags & SS_DISABLE) sigaltstack(&stack, NULL);
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
    if (!sigaction(fatal[i], NULL, &before) && before.sa_handler == SIG_DFL)
      sigaction(fatal[i], &handler, NULL);
}
