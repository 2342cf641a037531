#include "table.h"

#include <stdlib.h>
#include <string.h>

struct entry {
  struct entry *next;
  char *name;
  int value;
};

struct table {
  struct entry **buckets;
  size_t bucket_count;
  int entry_count;
};

static void free_entry(struct entry *entry) {
  free(entry->name);
  free(entry);
}

static char *copy_of(const char *text) {
  size_t length = strlen(text);
  char *copy = malloc(length + 1);
  if (copy == NULL)
    return NULL;
  for (size_t i = 0; i < length; i++)
    copy[i] = text[i];
  copy[length] = '\0';
  return copy;
}

/* Returns the link that points to the name's entry, or the null one where it would go. */
static struct entry **link_to(const struct table *table, const char *name) {
  unsigned hash = 0;
  for (const char *c = name; *c != '\0'; c++)
    hash = 31 * hash + (unsigned char)*c;
  struct entry **link = &table->buckets[hash % table->bucket_count];
  while (*link != NULL && strcmp((*link)->name, name) != 0)
    link = &(*link)->next;
  return link;
}

struct table *table_new(size_t buckets) {
  struct table *table = malloc(sizeof *table);
  if (!table)
    return NULL;
  if (buckets < 1)
    buckets = 1;
  table->buckets = calloc(buckets, sizeof *table->buckets);
  if (!table->buckets) {
    free(table);
    return NULL;
  }
  table->bucket_count = buckets;
  table->entry_count = 0;
  return table;
}

int table_put(struct table *table, const char *name, int value) {
  struct entry **link = link_to(table, name);
  if (*link == NULL) {
    struct entry *entry = malloc(sizeof *entry);
    if (!entry)
      return -1;
    entry->next = NULL;
    entry->name = copy_of(name);
    if (!entry->name) {
      free(entry);
      return -1;
    }
    *link = entry;
    table->entry_count++;
  }
  (*link)->value = value;
  return 0;
}

char *table_names(const struct table *table) {
  size_t length = 0;
  for (size_t i = 0; i < table->bucket_count; i++)
    for (const struct entry *entry = table->buckets[i]; entry; entry = entry->next)
      length += strlen(entry->name) + 1;
  char *names = malloc(length + 1);
  if (!names)
    return NULL;
  names[0] = '\0';
  for (size_t i = 0; i < table->bucket_count; i++)
    for (const struct entry *entry = table->buckets[i]; entry; entry = entry->next)
      strcat(strcat(names, entry->name), ",");
  return names;
}

const int *table_get(const struct table *table, const char *name) {
  const struct entry *entry = *link_to(table, name);
  return entry ? &entry->value : NULL;
}

void table_remove(struct table *table, const char *name) {
  struct entry **link = link_to(table, name);
  struct entry *entry = *link;
  if (!entry)
    return;
  *link = entry->next;
  table->entry_count--;
  free_entry(entry);
}

int table_mean(const struct table *table) {
  long long sum = 0;
  if (table->entry_count <= 0)
    return 0;
  for (size_t i = 0; i < table->bucket_count; i++)
    for (const struct entry *entry = table->buckets[i]; entry; entry = entry->next)
      sum += entry->value;
  return (int)(sum / table->entry_count);
}

void table_free(struct table *table) {
  if (table == NULL)
    return;
  for (size_t i = 0; i < table->bucket_count; i++) {
    while (table->buckets[i]) {
      struct entry *entry = table->buckets[i];
      table->buckets[i] = entry->next;
      free_entry(entry);
    }
  }
  free(table->buckets);
  free(table);
}
