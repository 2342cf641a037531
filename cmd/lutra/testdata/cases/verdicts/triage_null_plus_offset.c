// lutra: triage
// The engine finds this fault, and it crashes natively.
#include <stddef.h>
struct link { struct link *next; };
struct item { long key; struct link link; };
static struct link *link_of(struct item *it) { return &it->link; }
int more(struct link *l) {
  if (l)
    return l->next != 0; // want not refuted "Dereference of null pointer [core.NullDereference]"
  return 0;
}
int main(void) { return more(link_of(0)); }
