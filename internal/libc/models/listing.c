/* glob and scandir: the names of a directory, sorted. */
#include <lutra/paths.h>
#include <lutra/string.h>

void *malloc(size_t), *realloc(void *, size_t), free(void *);
int __lutra_fnmatch(const char *, const char *, int);

enum { MARKS = 2, UNSORTED = 4, HAS_OFFSETS = 8, KEEPS_PATTERN = 16, APPENDS = 32, NO_ESCAPE = 64, KNOWN_FLAGS = 127, TILDE = 1 << 12 };
enum { NO_SPACE = 1, NO_MATCH = 3, LONGEST_PATH = 256 };

/* The start of glob_t. */
struct names {
  size_t count;
  char **list;
  size_t offsets;
  int flags;
};

/* Inserts a name in order among those from first on. */
static int add_name(struct names *names, size_t first, const char *name, size_t length) {
  char *copy = malloc(length + 1);
  char **list = copy ? realloc(names->list, (names->offsets + names->count + 2) * sizeof *list) : NULL;
  if (!list)
    return free(copy), NO_SPACE;
  __lutra_copy(copy, name, length), copy[length] = 0;
  if (!names->list)
    __lutra_fill(list, 0, names->offsets * sizeof *list);
  names->list = list, list += names->offsets;
  size_t at = names->count++;
  for (list[at + 1] = NULL; at > first && __lutra_strncmp(list[at - 1], copy, NO_LIMIT) > 0; at--)
    list[at] = list[at - 1];
  list[at] = copy;
  return 0;
}

struct expansion {
  struct names *names;
  size_t first;
  char path[LONGEST_PATH];
};

static int expand(struct expansion *e, size_t length, const char *pattern);

static int descend(struct expansion *e, size_t length, const char *name, size_t size, const char *rest) {
  if (length + size + 2 > LONGEST_PATH)
    __lutra_refuse("a long path in glob");
  __lutra_copy(e->path + length, name, size);
  return expand(e, length + size, rest);
}

/* Adds what the rest of a pattern matches below the path so far. */
static int expand(struct expansion *e, size_t length, const char *pattern) {
  int flags = e->names->flags;
  e->path[length] = 0;
  if (*pattern == '/')
    return descend(e, length, "/", 1, pattern + 1);
  struct inode *file = __lutra_find(WORKING_DIRECTORY, length ? e->path : ".", *pattern != 0);
  if (!file || !*pattern && !length)
    return 0;
  if (!*pattern) {
    if (flags & MARKS && file->parent && (length > 1 || *e->path != '/'))
      e->path[length++] = '/';
    return add_name(e->names, e->first, e->path, length);
  }
  char part[LONGEST_PATH];
  size_t size = 0;
  for (; pattern[size] && pattern[size] != '/' && size < LONGEST_PATH - 1; size++)
    part[size] = pattern[size];
  part[size] = 0;
  if (!file->parent)
    return 0;
  enum { MATCH_NO_ESCAPE = 2, MATCH_BY_PERIOD = 4 };
  int error = 0, matching = MATCH_BY_PERIOD | (flags & NO_ESCAPE ? MATCH_NO_ESCAPE : 0);
  for (size_t dots = 1; dots <= 2 && !error; dots++)
    if (!__lutra_fnmatch(part, ".." + 2 - dots, matching))
      error = descend(e, length, "..", dots, pattern + size);
  for (struct entry *entry = file->entries; entry && !error; entry = entry->next)
    if (!__lutra_fnmatch(part, entry->name, matching))
      error = descend(e, length, entry->name, entry->length, pattern + size);
  return error;
}

static int find_names(const char *pattern, int flags, struct names *names) {
  if (flags & ~(KNOWN_FLAGS | TILDE) || flags & TILDE && *pattern == '~')
    __lutra_refuse("these flags of glob");
  __lutra_premise(FILES_PREMISE);
  if (flags & UNSORTED)
    __lutra_premise(CHOICES_PREMISE);
  if (!(flags & APPENDS))
    *names = (struct names){.offsets = flags & HAS_OFFSETS ? names->offsets : 0};
  names->flags = flags;
  struct expansion e = {names, names->count};
  int error = expand(&e, 0, pattern);
  if (error || names->count > e.first)
    return error;
  return flags & KEEPS_PATTERN ? add_name(names, e.first, pattern, __lutra_strlen(pattern)) : NO_MATCH;
}

static void free_names(struct names *names) {
  for (size_t i = 0; names->list && i < names->count; i++)
    free(names->list[names->offsets + i]);
  free(names->list);
  names->list = NULL;
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), struct names *names) { return find_names(pattern, flags, names); }
int glob64(const char *pattern, int flags, int (*on_error)(const char *, int), struct names *names) { return find_names(pattern, flags, names); }
void globfree(struct names *names) { free_names(names); }
void globfree64(struct names *names) { free_names(names); }

#define SCANNING(n, integer)                                                                                              \
  struct listed##n {                                                                                                     \
    unsigned integer inode;                                                                                              \
    integer offset;                                                                                                      \
    unsigned short size;                                                                                                 \
    byte type;                                                                                                           \
    char name[256];                                                                                                      \
  };                                                                                                                     \
  typedef struct listed##n listed##n;                                                                                    \
  int alphasort##n(const listed##n **a, const listed##n **b) {                                                           \
    IN_C_LOCALE();                                                                                                       \
    return __lutra_strncmp((*a)->name, (*b)->name, NO_LIMIT);                                                            \
  }                                                                                                                      \
  int scandir##n(const char *path, listed##n ***result, int (*keeps)(const listed##n *),                                 \
                 int (*compare)(const listed##n **, const listed##n **)) {                                               \
    struct inode *directory = __lutra_find(WORKING_DIRECTORY, path, 1);                                                  \
    if (!directory || !directory->parent && FAIL(ENOTDIR) || __lutra_require(directory, MAY_READ) || ALLOCATION_FAILS()) \
      return -1;                                                                                                         \
    __lutra_premise(FILES_PREMISE);                                                                                      \
    __lutra_premise(CHOICES_PREMISE);                                                                                    \
    int count = 0, room = 2;                                                                                             \
    for (struct entry *e = directory->entries; e; e = e->next)                                                           \
      room++;                                                                                                            \
    listed##n **list = __lutra_alloc(room * sizeof *list);                                                               \
    struct entry *e = directory->entries;                                                                                \
    for (int i = 0; i < 2 || e && i < room; e = i++ < 2 ? e : e->next) {                                                 \
      struct inode *file = i == 0 ? directory : i == 1 ? directory->parent : e->inode;                                   \
      listed##n next = {file->number, 0, sizeof next, file->mode >> 12};                                                 \
      __lutra_copy(next.name, i < 2 ? ".." : e->name, i < 2 ? i + 1 : e->length);                                        \
      if (keeps && !keeps(&next))                                                                                        \
        continue;                                                                                                        \
      listed##n *copy = __lutra_alloc(sizeof next);                                                                      \
      *copy = next;                                                                                                      \
      int at = count++;                                                                                                  \
      for (; at > 0 && compare && compare((const listed##n **)&list[at - 1], (const listed##n **)&copy) > 0; at--)       \
        list[at] = list[at - 1];                                                                                         \
      list[at] = copy;                                                                                                   \
    }                                                                                                                    \
    *result = count ? list : (__lutra_free(list), NULL);                                                                 \
    return count;                                                                                                        \
  }

SCANNING(, long)
SCANNING(64, __INT64_TYPE__)
