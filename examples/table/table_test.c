#include "table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void use(struct table *table) {
  assert(table_mean(table) == 0);
  if (table_put(table, "one", 1) || table_put(table, "two", 2) || table_put(table, "six", 6) || table_put(table, "two", 5))
    return;
  assert(*table_get(table, "two") == 5 && !table_get(table, "ten"));
  assert(table_mean(table) == 4);
  table_remove(table, "one");
  table_remove(table, "ten");
  char *names = table_names(table);
  assert(!names || strlen(names) == strlen("two,six,"));
  free(names);
}

int main(void) {
  for (size_t buckets = 0; buckets < 4; buckets += 3) {
    struct table *table = table_new(buckets);
    if (table)
      use(table);
    table_free(table);
  }
  table_free(NULL);
  return 0;
}
