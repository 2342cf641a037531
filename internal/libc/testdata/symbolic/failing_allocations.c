// Where malloc may fail, so may each function that allocates in glibc.
// lutra: --malloc-may-fail --detect leak
#define _GNU_SOURCE
#include <dirent.h>
#include <libintl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

int __VERIFIER_nondet_int(void);

int main(void) {
  static char *text;
  static size_t size;
  static DIR *listing;
  switch (__VERIFIER_nondet_int()) {
  case 0: fputs("x", fdopen(1, "w")); break;               // want fault null-dereference
  case 1: return getc(fopen("/dev/null", "r"));            // want fault null-dereference
  case 2: return getc(tmpfile());                          // want fault null-dereference
  case 3: return getc(fmemopen("a", 1, "r"));              // want fault null-dereference
  case 4: return putc('a', open_memstream(&text, &size));  // want fault null-dereference
  case 5: return dirfd(listing = opendir("."));            // want fault null-dereference
  case 6: return *textdomain("d");                         // want fault null-dereference
  case 7: freelocale(newlocale(LC_ALL_MASK, "C", 0)); break; // want fault null-dereference
  case 8: setenv("A", "1", 1); return *getenv("A");        // want fault null-dereference
  case 9: putenv("A=1"); return *getenv("A");              // want fault null-dereference
  case 10:
    if (mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED)
      return 1; // want reachable
  }
  return 0;
}
