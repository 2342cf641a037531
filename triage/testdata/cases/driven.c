/* What sequences of calls confirm in a library, and what they must not. */
#include <stdlib.h>
#include <string.h>

struct stack { int *items, used, room; char *name; };

struct stack *stack_new(void) { return calloc(1, sizeof(struct stack)); }
void stack_set_name(struct stack *s, const char *name) {
  free(s->name);
  s->name = strdup(name);
}
void stack_push(struct stack *s, int item) {
  if (s->used == s->room) {
    s->room++;
    s->items = realloc(s->items, s->room * sizeof item); // Common realloc mistake: 's->items' nulled but not freed upon failure [memleakOnRealloc] => confirmed: an allocation fails
  }
  s->items[s->used++] = item;
}
int stack_at(const struct stack *s, int index) {
  return s->items[index]; // null pointer dereference [CWE-476] => conditional
}
void stack_free(struct stack *s) {
  free(s->items);
  free(s); // memory leak [CWE-401] => confirmed
}

struct pair { char *left, *right; };
struct pair *pair_new(void) {
  struct pair *p = malloc(sizeof *p);
  if (!p) abort();
  p->left = malloc(1); // memory leak [CWE-401] => not confirmed
  p->right = malloc(1); // memory leak [CWE-401] => confirmed
  return p;
}
void pair_free(struct pair *p) { free(p->left), free(p); }

struct reader { char *window; };
int reader_init(struct reader *r) { return (r->window = malloc(4)) != 0; }
void reader_clear(struct reader *r) {
  r->window[0] = 0; // dereference of NULL 'r->window' => conditional
}

int count_pairs(const char *text) {
  int pairs = 0;
  for (; *text; text++) // out-of-bounds access [CWE-119] => confirmed
    if (*text == '\\') text++, pairs++;
  return pairs;
}
int sum_fields(const unsigned char *data, size_t size) {
  int sum = 0;
  for (size_t i = 0; size > 1 && data[0] == 'F' && i < data[1] % 16; i++)
    sum += data[i]; // out-of-bounds access [CWE-119] => confirmed
  return sum;
}
int sum_key(const unsigned char *key) {
  return key[0] + key[15]; // out-of-bounds access [CWE-119] => not confirmed
}

static int *table;
void tables_build(void) {
  static int storage[4];
  table = storage;
}
int look_up(void) {
  return table[1]; // null pointer dereference [CWE-476] => conditional
}
void each_copy(void (*take)(char *)) {
  char *copy = strdup("x");
  if (take) take(copy);
  else free(copy);
} // Memory leak: copy => not confirmed

static char *cache;
void cache_fill(int wanted) {
  static char never[1];
  cache = wanted != wanted ? never : 0;
}
void by_made_up_pointer(void) {
  char *p = malloc(1);
  if (cache) free(p);
  free(p); // double free [CWE-415] => not confirmed
}
