/* Printing the message for errno. */
#include <lutra/stream.h>
#include <lutra/string.h>

static void put(const char *s) { __lutra_put_string(stderr, s); }

void perror(const char *prefix) {
  prefix = SELECT(prefix != NULL, prefix, (const char *)"");
  put(prefix);
  (void)OUTPUT_FAILS();
  if (__lutra_discards(stderr))
    return;
  put(*prefix ? ": " : "");
  put(__lutra_strerror(__lutra_errno));
  put("\n");
}
