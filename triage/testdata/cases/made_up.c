/* A witness that starts at a function is conditional, unless its fault owes nothing to the
   values that are made up there. There is no main. */
#include <stdlib.h>
#include <string.h>

struct parser { int state; int *token; };
static int mode, spare;

__attribute__((visibility("hidden"))) size_t width_of(const char *text) {
  return strlen(text); // null pointer dereference [CWE-476] => conditional: which its real callers may rule out
}
int element(int i) {
  int v[4] = {0};
  return v[i]; // out-of-bounds access [CWE-119] => conditional
}
void fill(int n) {
  char v[4];
  for (int i = 0; i < n; i++)
    v[i] = 0; // out-of-bounds access [CWE-119] => conditional
}
int by_state(struct parser *p) {
  int *token = p && p->state != 3 ? &spare : 0;
  return p ? *token : 0; // dereference of NULL 'token' => conditional
}
void set_mode(int m) { mode = m | 1; }
int by_variable(void) {
  return 8 / mode; // division by zero [CWE-369] => conditional
}
int through_memory(int by) {
  int saved[2] = {by, 1}, copy[2];
  memcpy(copy, saved, sizeof copy);
  return 8 / copy[0]; // division by zero [CWE-369] => conditional
}
int on_failure(int *error) {
  char *p = malloc(1);
  if (!p)
    *error = 1; // null pointer dereference [CWE-476] => conditional
  free(p);
  return 0;
}

int whatever_is_passed(int *p, int n) {
  int v[4] = {0}, i = 4;
  if (!p) return 0;
  *p = n;
  return v[i]; // out-of-bounds access [CWE-119] => confirmed
}
char *unchecked(int n) {
  if (n < 1 || n > 8) return 0;
  char *p = malloc(n);
  p[n - 1] = 0; // dereference of possibly-NULL 'p' => confirmed: an allocation fails
  return p;
}
static int *make(void) {
  int *p = malloc(sizeof *p);
  if (!p) return 0;
  return p;
}
int *unchecked_wrapper(int n) {
  int *p = n == 2 ? make() : &spare;
  *p = n; // dereference of possibly-NULL 'p' => confirmed: an allocation fails
  return p;
}
int after_free(struct parser *p) {
  if (!p || p->state != 2) return 0;
  free(p);
  return p->state; // use after free [CWE-416] => confirmed
}
char *after_bad_size(int n) {
  char *p = calloc(n, 8);
  *p = 0; // dereference of possibly-NULL 'p' => confirmed: an allocation fails
  return p;
}
char *after_other_argument(const char *from) {
  char *p = malloc(8);
  memcpy(p, from, 1); // use of possibly-NULL 'p' where non-null expected => confirmed: an allocation fails
  return p;
}

static int never_set, only_cleared, switched, always_on = 1;
static char *no_hook;
void configure(void) { only_cleared = 0, switched = 1, no_hook = 0; }
void by_unwritten(char *p) {
  if (never_set) free(p);
  free(p); // double free [CWE-415] => conditional
}
void by_cleared(char *p) {
  if (!p) return;
  if (only_cleared || no_hook) free(p);
  *p = 0; // use after free [CWE-416] => conditional
}
void by_switch(char *p) {
  if (switched == 1) free(p);
  free(p); // double free [CWE-415] => confirmed
}
void whatever_the_switch(char *p) {
  if (always_on == 1) spare++;
  free(p);
  free(p); // double free [CWE-415] => confirmed
}

__attribute__((weak)) int default_width(void) { return 8; }
int by_weak_default(void) {
  return 64 / default_width(); // division by zero [CWE-369] => undecided: replaces the weak definition of default_width
}

static int even, by_pointer, *target;
static char *buffer;
static void clear(int *p) { *p = 0; }
void tick(void) {
  static int zero;
  even += 2, clear(&by_pointer), target = &zero, buffer = malloc(1);
}
void by_counter(char *p) {
  if (!p) return;
  if (even & 1) free(p);
  *p = 0; // use after free [CWE-416] => conditional
}
void leak_by_counter(void) {
  char *p = malloc(1);
  if (even == 1)
    return; // memory leak [CWE-401] => conditional
  free(p);
}
void failure_by_counter(void) {
  char c, *p = even == 1 ? malloc(1) : &c;
  *p = 0; // null pointer dereference [CWE-476] => conditional
}
void by_escaped(char *p) {
  if (by_pointer) free(p);
  free(p); // double free [CWE-415] => conditional
}
void by_target(char *p) {
  if (target && *target) free(p);
  free(p); // double free [CWE-415] => conditional
}
void by_first_count(char *p) {
  if (even == 0) free(p);
  free(p); // double free [CWE-415] => confirmed
}
void by_set_pointer(void) {
  free(buffer);
  free(buffer); // double free [CWE-415] => confirmed
}
