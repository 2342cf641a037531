// A fault inside a model is reported at the user's call.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>
// lutra: --sym-stdin 6

int __VERIFIER_nondet_int(void);
static int compare(const void *a, const void *b) { return 0; }

int main(void) {
  char small[4], unended[2] = "ab", *null = NULL, *gone = malloc(2);
  int n = __VERIFIER_nondet_int();
  FILE *closed = tmpfile();
  fclose(closed);
  free(gone);
  switch (__VERIFIER_nondet_int()) {
  case 0: return strlen(unended);                  // want fault out-of-bounds
  case 1: strcpy(small, "four"); break;            // want fault out-of-bounds
  case 2: return strcmp(null, "a");                // want fault null-dereference
  case 3: printf("%s", unended); break;            // want fault out-of-bounds
  case 4: printf("%.2s", unended); break;          // want no fault
  case 5: puts(gone); break;                       // want fault use-after-free
  case 6: sprintf(small, "%d", n); break;          // want fault out-of-bounds
  case 7: snprintf(small, 4, "%d", n); break;      // want no fault
  case 8: scanf("%s", small); break;               // want fault out-of-bounds
  case 9: scanf("%3s", small); break;              // want no fault
  case 10: fgets(small, 5, stdin); break;          // want fault out-of-bounds
  case 11: return read(0, small, 5);               // want fault out-of-bounds
  case 12: return fgetc(closed);                   // want fault use-after-free
  case 13: return fclose((FILE *)null);            // want fault null-dereference
  case 14: free(small); break;                     // want fault invalid-free
  case 15: return !realloc(gone, 1);               // want fault invalid-free
  case 16: strtok("a b", " "); break;              // want fault read-only-write
  case 17: qsort(small, 5, 1, compare); break;     // want fault out-of-bounds
  case 18: return atoi((char[]){'1', '2'});        // want fault out-of-bounds
  case 19: return strtod((char[]){'1', 'e'}, NULL); // want fault out-of-bounds
  case 20: return memcmp(unended, "xbc", 3);       // want fault out-of-bounds
  case 21: return !memchr(unended, 'b', 9);        // want no fault
  case 22: fwrite(unended, 1, 3, stdout); break;   // want fault out-of-bounds
  case 23: return div(1, n).quot;                  // want fault division
  case 24: wcscpy((wchar_t[1]){0}, L"a"); break;   // want fault out-of-bounds
  case 25: printf("%d %d", 1); break;              // want fault out-of-bounds
  case 26: sscanf("1", "%ld", &n); break;          // want fault out-of-bounds
  case 27: return getopt_long(2, (char *[]){"p", "--x"}, "", &(struct option){"a"}, NULL); // want fault out-of-bounds
  }
  return 0;
}
