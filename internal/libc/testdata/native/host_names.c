/* Every header here is embedded, but only the host's have these names. */
#include "show.h"
#include <signal.h>
#include <unistd.h>

int main(void) {
  __uint32_t name = _SC_HOST_NAME_MAX;
  N(name); N(sizeof(ucontext_t) > 0); N(SI_USER);
}
