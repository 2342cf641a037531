/* Faults below a call. */
#include <stdio.h>
#include <stdlib.h>

void unseen(int);
static int quotient(int n) { return 8 / n; }
static int twice_removed(int n) { return quotient(n - 1); }
static int not_followed(int n, ...) { return quotient(n); }
static int harmless(int n, ...) { return n ? harmless(n - 1) / 2 : puts("done"); }
static int second(const int *p) { return p[1]; }
static int first(const int *p) { return *p; }
static void put(const void *p, size_t size) { fwrite(p, 1, size, stdout); }
static void release(void *p) { free(p); }
static int sign(int v) { return v < 0; }
static int compare(const void *a, const void *b) { return 8 / *(const int *)a; }

void divisions(int (*unknown)(int), int *items) {
  quotient(0); // never division // maybe division below
  quotient(2); // never division below
  twice_removed(1); // maybe division below
  twice_removed(2); // never division below
  not_followed(0); // maybe division below
  harmless(3); // never division below
  unseen(0); // maybe division below
  unknown(0); // maybe division below
  qsort(items, 2, sizeof *items, compare); // maybe division below
}
void pointers(void) {
  int one = 1, two[2] = {1, 2}, unset, *p = malloc(sizeof *p);
  second(&one); // maybe out-of-bounds below
  second(two); // never out-of-bounds below
  put(&one, 8); // maybe out-of-bounds below
  first(p); // maybe null-dereference below
  first(two); // never null-dereference below
  release(two); // maybe invalid-free below
  release(p); // never invalid-free below
  release(p); // maybe invalid-free below
  first(&unset); // maybe uninitialised below
  sign(3); // never uninitialised below
}
