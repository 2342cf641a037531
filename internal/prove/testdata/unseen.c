/* What handlers, threads, assembly and other units may do with no store in sight. */
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t stop;
static int plain, untouched;
static void on_alarm(int signal) { stop = plain = 1; }

int main(void) {
  signal(SIGALRM, on_alarm);
  stop = plain = 0;
  while (!stop) {}
  alarm(1); // maybe runs
  plain = 0;
  while (!plain) {}
  untouched = 1; // maybe runs
  return 8 / untouched; // never division
}
/* ---- */
#include <pthread.h>
#include <stdatomic.h>

static _Atomic int ready;
static int data, counter;
static pthread_mutex_t lock;
struct registers { int status; };

void publish(void) { data = counter = 0, ready = 1; }
int acquires(void) {
  data = 1, ready = 0;
  while (!ready) {}
  return 8 / data; // maybe division
}
static void await(int n, ...) { while (!ready) {} }
int acquires_in_callee(void) {
  data = 1;
  await(0);
  return 8 / data; // maybe division
}
int locks_again(void) {
  pthread_mutex_lock(&lock);
  counter = 1;
  int n = 8 / counter; // never division
  pthread_mutex_unlock(&lock);
  pthread_mutex_lock(&lock);
  return n + 8 / counter; // maybe division
}
int device(volatile struct registers *r) {
  return r->status ? 8 / r->status : 0; // maybe division
}
int device_copied(volatile struct registers *r) {
  r->status = 1;
  struct registers copy = *r;
  return 8 / copy.status; // maybe division
}
int private_volatile(void) {
  volatile int d = 2;
  return 8 / d; // never division
}
/* ---- */
static int written = 1, fixed = 1;
static int use(void) {
  int n = 8 / fixed; // never division
  return n + 8 / written; // maybe division
}
int main(void) {
  int d = 1, kept = 1, cell = 1;
  __asm__("xorl %0, %0" : "=r"(written));
  __asm__("xorl %0, %0" : "+r"(d));
  __asm__("movl $0, (%0)" : : "r"(&cell) : "memory");
  int n = 8 / kept; // never division
  n += 8 / d; // maybe division
  n += 8 / cell; // maybe division
  return n + use();
}
/* ---- */
__attribute__((weak)) int divisor(void) { return 1; }
__attribute__((weak)) const int scale = 1;
int replaced(void) {
  int n = 8 / divisor(); // maybe division
  return n + 8 / scale; // maybe division
}
static int level;
__attribute__((constructor)) static void start(void) { level = 8 / level; } // maybe division
void restart(void) { level = 1, start(); }
/* ---- */
static int by_alias(int n) { return 8 / n; } // maybe division
int exported(int) __attribute__((alias("by_alias")));
static int aliased = 1, placed __attribute__((section("settings"))) = 1;
extern int other_name __attribute__((alias("aliased")));
int reads(void) {
  int n = 8 / aliased; // maybe division
  return n + by_alias(1) + 8 / placed; // maybe division
}
int getcontext(void *), setcontext(const void *);
int resumed(void *context) {
  volatile int d = 1;
  getcontext(context);
  int n = 8 / d; // maybe division
  d = 0;
  return n + setcontext(context);
}
