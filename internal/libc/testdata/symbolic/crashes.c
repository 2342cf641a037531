// Each of these crashes with gcc and glibc, or would in a deep enough directory.
#define _GNU_SOURCE
#include <ctype.h>
#include <libintl.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int __VERIFIER_nondet_int(void);
int __snprintf_chk(char *, size_t, int, size_t, const char *, ...);
char *__strcpy_chk(char *, const char *, size_t);
ssize_t __read_chk(int, void *, size_t, size_t);

static void lend_buffer(void) {
  char buffer[64];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

static void print_twice(const char *format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  vprintf(format, list); // want fault out-of-bounds
}

int main(int argc, char **argv) {
  char small[8], *null = NULL;
  struct { char name[2], rest[6]; } record;
  int n = __VERIFIER_nondet_int();
  void *pages = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  switch (__VERIFIER_nondet_int()) {
  case 0: printf("%s\n", null); break;                   // want fault null-dereference
  case 1: fprintf(stderr, "%s", null); break;            // want fault null-dereference
  case 2: sprintf(small, "%s", null); break;             // want fault null-dereference
  case 3: printf("[%s]\n", null); break;                 // want no fault
  case 4: return printf("%s\n", null);                   // want no fault
  case 5: return isalpha(n);                             // want fault out-of-bounds
  case 6: return isdigit(n);                             // want fault out-of-bounds
  case 7: return isspace((char)n) + toupper(n);          // want no fault
  case 8: free(pages); break;                            // want fault invalid-free
  case 9: return !realloc(pages, 1);                     // want fault invalid-free
  case 10: return munmap(pages, 4096);                   // want no fault
  case 11: free(argv); break;                            // want fault invalid-free
  case 12: free(textdomain("d")); break;                 // want fault invalid-free
  case 13: flockfile((FILE *)null); break;               // want fault null-dereference
  case 14: freelocale((locale_t)null); break;            // want fault null-dereference
  case 15: return strtod_l("1", NULL, (locale_t)null);   // want fault null-dereference
  case 16: return atexit((void (*)(void))null);          // want fault assertion
  case 17: setbuf(stdout, small); break;                 // want fault out-of-bounds
  case 18: lend_buffer(); puts("x"); break;              // want fault use-after-free
  case 19: return !getcwd(small, 4096);                  // want fault out-of-bounds
  case 20: return !getcwd(small, sizeof small);          // want no fault
  case 21: return !realpath(".", small);                 // want fault out-of-bounds
  case 22: return __snprintf_chk(small, 9, 1, 8, "x");   // want fault assertion
  case 23: return !__strcpy_chk(record.name, "abc", 2);  // want fault assertion
  case 24: return __read_chk(0, small, 9, 8);            // want fault assertion
  case 25: return !__strcpy_chk(small, "abc", 8);        // want no fault
  case 26: print_twice("%s", "a"); break;
  case 27: free(tmpfile()); break;                       // want fault invalid-free
  }
  return 0;
}
