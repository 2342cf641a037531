/* A small record store with real faults and false alarms, for clang, gcc and
   cppcheck to warn about. Each line that one of them flags says what is true of it.
   The first byte of the standard input picks an operation; the next ones are its
   operands. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct record {
  int key, value;
  struct record *next;
};

static struct record third = {3, 30, NULL}, second = {2, 20, &third}, first = {1, 10, &second};

/* Real faults. */

int value_of(int key) {
  struct record *found = NULL;
  for (struct record *r = &first; r; r = r->next)
    if (r->key == key)
      found = r;
  return found->value; // want fault null-dereference
}

int mean(int total, int count) {
  if (count == 0)
    total = 0;
  return total / count; // want fault division
}

int name_length(int is_named) {
  const char *name = NULL;
  if (is_named == 'y')
    name = "record";
  return (int)strlen(name); // want fault null-dereference
}

int checked_copy(int value) {
  int *copy = malloc(sizeof *copy); // want fault leak
  if (!copy)
    return -1;
  if (value == 'x')
    return -2; /* leaks */
  *copy = value;
  value = *copy;
  free(copy);
  return value;
}

int pop(int is_last) {
  struct record *r = calloc(1, sizeof *r);
  if (!r)
    return -1;
  if (is_last == 'l') {
    free(r);
    return r->value; // want fault use-after-free
  }
  free(r);
  return 0;
}

void discard(int is_bad) {
  char *line = malloc(16);
  if (is_bad == 'b')
    free(line);
  free(line); // want fault invalid-free
}

int weight(int grade) {
  int w;
  if (grade == 'a')
    w = 3;
  else if (grade == 'b')
    w = 2;
  return w; // want fault uninitialised
}

int bucket(int n) {
  int sizes[4] = {1, 2, 4, 8};
  if (n < 0 || n > 4)
    return 0;
  if (n == 4)
    return sizes[n]; // want fault out-of-bounds
  return sizes[n] + 1;
}

int fresh(int value) {
  int *p = malloc(sizeof *p);
  *p = value; // want fault null-dereference
  value = *p;
  free(p);
  return value;
}

void release(int is_small) {
  char small[8] = "";
  char *buffer = small;
  if (is_small != 's')
    buffer = malloc(64);
  free(buffer); // want fault invalid-free
}

int flag(int bit) {
  if (bit == 40)
    return 1u << bit != 0; // want fault shift
  return 0;
}

int key_of_next(int key) {
  struct record *r = key == 3 ? third.next : &second;
  int next = r->key; // want fault null-dereference
  if (r == NULL)
    return -1;
  return next;
}

/* False alarms. Each rests on arithmetic or on a table that the analysers do not follow. */

int odd_value(unsigned n) {
  struct record *r = NULL;
  if (n % 2 == 1)
    r = &first;
  if ((n + 1) % 2 == 0)
    return r->value; // want no fault
  return 0;
}

int scaled(unsigned n) {
  int step = 0;
  if (n * n % 4 < 2)
    step = 5;
  return 100 / step; // want no fault
}

int label_length(unsigned a, unsigned b) {
  const char *label = NULL;
  if ((a ^ b) % 2 == 0)
    label = "same parity";
  if ((a + b) % 2 == 0)
    return (int)strlen(label); // want no fault
  return 0;
}

int scratch(unsigned n) {
  char *space = NULL;
  if (n % 4 == 0)
    space = malloc(8);
  if ((n + 4) % 4 == 0)
    free(space);
  return (int)n; // want no fault
}

int peek(unsigned n) {
  int *cell = calloc(1, sizeof *cell), value = 0;
  if (!cell)
    return -1;
  if (n % 2 == 0) {
    free(cell);
    if ((n + 1) % 2 == 0)
      value = *cell; // want no fault
    return value;
  }
  free(cell);
  return value;
}

void drop(unsigned n) {
  char *line = malloc(16);
  if (n / 16 == 0) {
    free(line);
    if (n >> 4 == 0)
      return;
  }
  free(line); // want no fault
}

int parity(unsigned n) {
  int p;
  if (n % 2 == 0)
    p = 0;
  if ((n & 1) == 1)
    p = 1;
  return p; // want no fault
}

int slot(unsigned n) {
  int slots[4] = {0, 1, 2, 3}, i = 4;
  if ((n | 1) % 2 == 1)
    i = (int)(n % 4);
  return slots[i]; // want no fault
}

int last_value(void) {
  struct record *last = NULL;
  for (struct record *r = &first; r; r = r->next)
    last = r;
  if (first.key == 1 && second.key != 2)
    last = NULL;
  return last->value; // want no fault
}

void tidy(unsigned n) {
  char small[8] = "";
  char *buffer = small;
  if ((n * n + n) % 2 == 0)
    buffer = malloc(64);
  free(buffer); // want no fault
}

int mask(unsigned n) {
  int bit = 40;
  if (n + n != 1)
    bit = (int)(n % 8);
  return 1u << bit != 0; // want no fault
}

int triple(unsigned n) {
  int *p = NULL, value = 3;
  if (n * n % 4 != 2)
    p = &value;
  return *p; // want no fault
}

int checksum(unsigned n) {
  int sum;
  if (n * n % 8 != 3)
    sum = 1;
  return sum; // want no fault
}

void recycle(unsigned n) {
  char *spare = malloc(4);
  if (n % 4 == 3)
    free(spare);
  if ((n + 1) % 4 != 0)
    free(spare); // want no fault
} // want no fault

static int share(int total, int parts) {
  int each = total / parts; // want no fault
  if (parts == 0)
    return 0;
  return each;
}

int main(void) {
  // lutra: --sym-stdin 3 --malloc-may-fail
  int operation = getchar(), a = getchar(), b = getchar();
  switch (operation) {
  case 'a': return value_of(a);
  case 'b': return mean(a, b);
  case 'c': return name_length(a);
  case 'd': return checked_copy(a);
  case 'e': return pop(a);
  case 'f': discard(a); break;
  case 'g': weight(a); break;
  case 'h': return bucket(a);
  case 'i': return fresh(a);
  case 'j': release(a); break;
  case 'k': return flag(a);
  case 'l': return key_of_next(a);
  case 'm': return odd_value(a);
  case 'n': return scaled(a);
  case 'o': return label_length(a, b);
  case 'p': return scratch(a);
  case 'q': return peek(a);
  case 'r': drop(a); break;
  case 's': return parity(a);
  case 't': return slot(a);
  case 'u': return last_value();
  case 'v': tidy(a); break;
  case 'w': return mask(a);
  case 'x': return share(a, b | 1);
  case 'y': return triple(a) + checksum(b);
  case 'z': recycle(a); break;
  }
  return 0;
}
