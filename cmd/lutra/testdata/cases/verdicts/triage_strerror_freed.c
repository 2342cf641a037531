// lutra: triage
// For an unknown code, glibc frees the text that it made for the last one.
#include <string.h>
int main(void) {
  char *text = strerror(9999);
  strerror(8888);
  return *text; // want not refuted "use after free [CWE-416]"
}
