/* Another thread sees what a call that never returns writes. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
struct job { int parts; };
static void serve(struct job *j) { for (;;) { j->parts = 0; usleep(100); } }
static void *worker(void *j) { serve(j); return 0; }
int main(void) { pthread_t t; struct job *j = malloc(sizeof *j); if (!j) return 1;
  j->parts = 1; pthread_create(&t, 0, worker, j); usleep(100000);
  return 8 / j->parts; } // maybe division
/* ---- */
#include <pthread.h>
struct job { int parts; };
static void finish(struct job *j) { j->parts = 0; pthread_exit(0); }
static void *worker(void *j) { finish(j); return 0; }
int main(void) { pthread_t t; struct job j = {1};
  pthread_create(&t, 0, worker, &j); pthread_join(t, 0);
  return 8 / j.parts; } // maybe division
/* ---- */
/* So does the code that a handler jumps to, or that a call returns to for a second time. */
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>
static sigjmp_buf out; static int best;
static void expire(int sig) { siglongjmp(out, 1); }
static void search(void) { for (;;) best = 0; }
static void timed(void) { if (sigsetjmp(out, 1)) return; alarm(1); search(); }
int main(void) { signal(SIGALRM, expire); best = 1; timed();
  return 8 / best; } // maybe division
/* ---- */
#include <ucontext.h>
static int n = 1; static ucontext_t a;
static void back(void) { n = 0; setcontext(&a); __builtin_unreachable(); }
static void try(void) { static volatile int once; getcontext(&a); if (!once++) back(); }
int main(void) { n = 1; try();
  return 8 / n; } // maybe division
/* ---- */
#include <unistd.h>
static int failed = 1;
static void child(void) { failed = 0; _exit(0); }
static void spawn(void) { if (!vfork()) child(); }
int main(void) { failed = 1; spawn();
  return 8 / failed; } // maybe division
/* ---- */
/* Another process, a write to the file or a new mapping changes a mapping. */
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
struct board { int left; };
int main(void) { struct board *b = mmap(0, 4096, PROT_READ|PROT_WRITE, MAP_SHARED|MAP_ANONYMOUS, -1, 0);
  b->left = 1; if (!fork()) { b->left = 0; _exit(0); } wait(0);
  return 8 / b->left; } // maybe division
/* ---- */
#include <sys/mman.h>
#include <stdio.h>
#include <unistd.h>
struct head { int count; };
int main(void) { int zero = 0, fd = fileno(tmpfile()); ftruncate(fd, 4096); struct head *h = mmap(0, 4096, PROT_READ|PROT_WRITE, MAP_SHARED, fd, 0);
  h->count = 1; pwrite(fd, &zero, 4, 0);
  return 8 / h->count; } // maybe division
/* ---- */
#include <sys/mman.h>
struct board { int left; };
int main(void) { struct board *b = mmap(0, 4096, 3, MAP_PRIVATE|MAP_ANONYMOUS, -1, 0); b->left = 1; mmap(b, 4096, 3, MAP_PRIVATE|MAP_ANONYMOUS|MAP_FIXED, -1, 0);
  return 8 / b->left; } // maybe division
/* ---- */
#include <sys/mman.h>
#include <stdio.h>
struct board { int left; };
int main(void) { struct board *b = mmap(0, 4096, 3, MAP_PRIVATE|MAP_ANONYMOUS, -1, 0); b->left = 1; puts("a");
  return 8 / b->left; } // never division
/* ---- */
/* A thread is given null plus an offset. */
#include <pthread.h>
static void *worker(void *p) {
  return (void *)(long)(p ? *(int *)p : 0); } // maybe null-dereference
struct s { long a; int b; };
int main(int argc, char **argv) { pthread_t t; struct s *s = argc > 1 ? (void *)argv : 0; pthread_create(&t, 0, worker, &s->b); pthread_join(t, 0); }
