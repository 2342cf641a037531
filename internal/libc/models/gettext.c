/* Messages. The C locale translates none. */
#include <lutra/errors.h>
#include <lutra/string.h>

static char *translate(const char *text) {
  IN_C_LOCALE();
  return (char *)text;
}

char *gettext(const char *text) { return translate(text); }
char *dgettext(const char *domain, const char *text) { return translate(text); }
char *dcgettext(const char *domain, const char *text, int category) { return translate(text); }

#define BY_COUNT translate(SELECT(n == 1, one, many))

char *ngettext(const char *one, const char *many, unsigned long n) { return BY_COUNT; }
char *dngettext(const char *domain, const char *one, const char *many, unsigned long n) { return BY_COUNT; }
char *dcngettext(const char *domain, const char *one, const char *many, unsigned long n, int category) { return BY_COUNT; }

enum setting { DOMAIN, DIRECTORY, CODESET };

/* The value of a setting for one domain. The newest comes first, and none is freed. */
static struct binding {
  struct binding *older;
  enum setting setting;
  char *domain, *value;
} *bindings;

static char *copy_of(const char *text) {
  size_t size = __lutra_strlen(text) + 1;
  char *copy = __lutra_alloc_reserved(size, 1);
  __lutra_copy(copy, text, size);
  return copy;
}

/* Gives the setting, after changing it unless value is null. */
static char *update(enum setting setting, const char *domain, const char *value, const char *initial) {
  if (!value) {
    __lutra_premise(STATE_PREMISE);
    for (struct binding *b = bindings; b; b = b->older)
      if (b->setting == setting && __lutra_strncmp(b->domain, domain, NO_LIMIT) == 0)
        return b->value;
    return (char *)initial;
  }
  if (ALLOCATION_FAILS())
    return NULL;
  struct binding *b = __lutra_alloc(sizeof *b);
  *b = (struct binding){bindings, setting, copy_of(domain), copy_of(value)};
  return (bindings = b)->value;
}

char *textdomain(const char *domain) { return update(DOMAIN, "", domain && !*domain ? "messages" : domain, "messages"); }

char *bindtextdomain(const char *domain, const char *path) {
  return domain && *domain ? update(DIRECTORY, domain, path, "/usr/share/locale") : NULL;
}

char *bind_textdomain_codeset(const char *domain, const char *name) {
  return domain && *domain ? update(CODESET, domain, name, NULL) : NULL;
}
