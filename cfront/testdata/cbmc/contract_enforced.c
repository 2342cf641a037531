// lutra: --enforce-contract take
#include <stdlib.h>
#include <string.h>
struct buffer { char *bytes; unsigned size, used; };
struct span { long first, last; };
int calls, others;

static _Bool has_room(char *bytes, unsigned size) { return (size <= 4) & __CPROVER_is_fresh(bytes, size); }
_Bool is_buffer(struct buffer *b) { return __CPROVER_is_fresh(b, sizeof *b) & (b->used < b->size) && has_room(b->bytes, b->size); }

struct span take(struct buffer *b, int *extra, char *spare, int way)
__CPROVER_requires(is_buffer(b))
__CPROVER_requires((__CPROVER_is_fresh(extra, sizeof *extra) || !extra) && __CPROVER_is_fresh(spare, 1))
__CPROVER_assigns(b->used, calls; way != 2: __CPROVER_object_upto(b->bytes, 1), *extra)
__CPROVER_frees(way == 5: spare)
__CPROVER_ensures(__CPROVER_return_value.first == __CPROVER_old(b->used))
__CPROVER_ensures(way != 8 || __CPROVER_old(*extra) == 0 || extra) // want fault assertion
__CPROVER_ensures(b->used == __CPROVER_old(b->used) + 1); // want fault assertion

struct span take(struct buffer *b, int *extra, char *spare, int way) {
  struct span taken = {b->used, b->used};
  char *scratch = malloc(2);
  scratch[1] = b->bytes[b->used++];
  free(scratch);
  calls++;
  switch (way) {
  case 0: b->used++; break;
  case 1: b->bytes[0] = 0; break;
  case 2: b->bytes[0] = 0; break; // want fault assertion
  case 3: memset(b->bytes, 0, b->size); break; // want fault assertion
  case 4: others++; break; // want fault assertion
  case 5: free(spare); break;
  case 6: free(spare); break; // want fault assertion
  case 7: *extra = 1; break; // want fault null-dereference
  }
  way = 0;
  return taken;
}

int main(void) {
  struct buffer *b;
  int *extra, way;
  char *spare;
  take(b, extra, spare, way);
  others++;
  return 0; // want reachable
}
