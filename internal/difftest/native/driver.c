/* The start of a batch of generated programs. It replaces what they call, so
   that one process can run each of them on every input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TARGETS = 4096, HEAP_WORDS = 1 << 16 };

static void *run_end[5];
static unsigned char input[2];
static int inputs_read, heap_used, run_number;
static long long heap[HEAP_WORDS];
/* For each target, the last run that hit it, and how many inputs do. */
static int last_run[MAX_TARGETS], hits[MAX_TARGETS];
static int hit_now[MAX_TARGETS], hits_now;

static void give_up(const char *why) {
  fprintf(stderr, "a generated program %s\n", why);
  exit(1);
}

__attribute__((noinline)) static void end_run(void) { __builtin_longjmp(run_end, 1); }

static unsigned char __VERIFIER_nondet_uchar(void) {
  if (inputs_read == 2)
    give_up("reads a third input");
  return input[inputs_read++];
}

/* The word before an object says whether it is live. */
static void *allocate(size_t size) {
  long long *header = &heap[heap_used];
  heap_used += 1 + (size + 7) / 8;
  if (heap_used > HEAP_WORDS)
    give_up("fills the heap");
  *header = 1;
  return header + 1;
}

static void release(void *object) {
  if (object)
    ((long long *)object)[-1] = 0;
}

static void run_once(void (*reset)(void), int (*entry)(void)) {
  reset();
  if (!__builtin_setjmp(run_end))
    entry();
}

/* Prints one line: how many inputs hit each target. */
static void run_all(void (*reset)(void), int (*entry)(void), int targets) {
  if (targets >= MAX_TARGETS)
    give_up("has too many targets");
  memset(hits, 0, sizeof hits);
  for (int n = 0, alike; n < 65536; n += alike) {
    input[0] = n >> 8;
    input[1] = n;
    inputs_read = heap_used = hits_now = 0;
    run_number++;
    run_once(reset, entry);
    /* A run stands for every value of a byte that it did not read. */
    alike = inputs_read == 2 ? 1 : 256;
    while (hits_now)
      hits[hit_now[--hits_now]] += alike;
  }
  for (int i = 0; i <= targets; i++)
    printf("%d ", hits[i]);
  printf("\n");
}

#define NATIVELY(statement) statement
#define MARK(n) { if (last_run[n] != run_number) { last_run[n] = run_number; hit_now[hits_now++] = n; } }
#define CHECK(n, safe) if (!(safe)) { MARK(n) end_run(); }
#define LIVE(p) (((long long *)(p))[-1])
#define __VERIFIER_assume(holds) ((holds) ? (void)0 : end_run())
#define exit(status) end_run()
#define abort() end_run()
#define malloc allocate
#define free release
