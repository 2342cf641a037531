/* Environment variables. A program starts with none. */
#include <lutra/errors.h>
#include <lutra/string.h>

enum { MOST_VARIABLES = 64 };

char *__lutra_variables[MOST_VARIABLES + 1];
static char **own_vector = __lutra_variables;

/* Where the vector is kept: in environ, for a program that names it. */
char ***__lutra_environment = &own_vector;

/* The strings that setenv made. They are never freed, as getenv's results must
   stay valid; the list keeps them from counting as leaks. */
static struct made {
  struct made *next;
  char text[];
} *made;

char **__lutra_envp(void) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  return __lutra_variables;
}

/* The entry of the variable whose name is the first n characters of name. */
static char **find(const char *name, size_t n) {
  for (char **entry = *__lutra_environment; entry && *entry; entry++)
    if (__lutra_strncmp(*entry, name, n) == 0 && (*entry)[n] == '=')
      return entry;
  return NULL;
}

char *__lutra_getenv(const char *name) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  size_t n = __lutra_measure(name, NO_LIMIT);
  char **entry = find(name, n);
  return entry && n ? *entry + n + 1 : NULL;
}

char *getenv(const char *name) { return __lutra_getenv(name); }
char *secure_getenv(const char *name) { return __lutra_getenv(name); }

static int put(char *text, size_t name_length) {
  char **entry = find(text, name_length);
  if (!entry) {
    if (ALLOCATION_FAILS())
      return -1;
    char **vector = *__lutra_environment;
    int n = 0;
    for (; vector && vector[n]; n++) {
      if (n + 1 == MOST_VARIABLES)
        __lutra_refuse("more than 64 environment variables");
      __lutra_variables[n] = vector[n];
    }
    *__lutra_environment = __lutra_variables;
    entry = &__lutra_variables[n];
    entry[1] = NULL;
  }
  *entry = text;
  return 0;
}

static int is_name(const char *name) { return name && *name && !__lutra_strchr(name, '='); }

int setenv(const char *name, const char *value, int overwrite) {
  if (!is_name(name))
    return FAIL(EINVAL);
  if (!overwrite && __lutra_getenv(name))
    return 0;
  size_t n = __lutra_strlen(name), size = __lutra_strlen(value) + 1;
  if (ALLOCATION_FAILS())
    return -1;
  struct made *entry = __lutra_alloc(sizeof *entry + n + 1 + size);
  entry->next = made;
  made = entry;
  __lutra_copy(entry->text, name, n);
  entry->text[n] = '=';
  __lutra_copy(entry->text + n + 1, value, size);
  return put(entry->text, n);
}

static int unset(const char *name) {
  if (!is_name(name))
    return FAIL(EINVAL);
  for (char **entry; (entry = find(name, __lutra_strlen(name)));)
    for (; *entry; entry++)
      entry[0] = entry[1];
  return 0;
}

int unsetenv(const char *name) { return unset(name); }

int putenv(char *text) {
  size_t n = 0;
  while ((text[n] != 0) & (text[n] != '='))
    n++;
  return text[n] ? put(text, n) : unset(text);
}

int clearenv(void) {
  *__lutra_environment = NULL;
  return 0;
}
