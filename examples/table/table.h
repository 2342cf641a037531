/* A table from names to numbers: a small library with no known fault. The benchmark
   "edits" puts faults into it, and checks that triage refutes none of them. */
#ifndef TABLE_H
#define TABLE_H

#include <stddef.h>

struct table;

/* Each of these that allocates returns NULL or -1 if it cannot. */
struct table *table_new(size_t buckets);
int table_put(struct table *table, const char *name, int value);
/* Returns the names, each followed by a comma, in a string that the caller frees. */
char *table_names(const struct table *table);

/* Returns NULL if the name is absent. */
const int *table_get(const struct table *table, const char *name);
void table_remove(struct table *table, const char *name);
/* Returns 0 for an empty table. */
int table_mean(const struct table *table);
/* The table may be NULL. */
void table_free(struct table *table);

#endif
