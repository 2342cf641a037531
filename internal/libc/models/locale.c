/* Locales, of which "C" is the only one. */
#include <locale.h>
#include <lutra/errors.h>
#include <lutra/string.h>

static struct __locale_struct { char unused; } c_locale;

extern char ***__lutra_environment;

static void require_c_or_empty(const char *name) {
  if (name && *name && __lutra_strncmp(name, "C", 2) && __lutra_strncmp(name, "POSIX", 6))
    __lutra_refuse("a locale other than \"C\"");
}

/* The empty name stands for what the environment asks for. */
static void require_c(const char *name) {
  if (*name)
    return require_c_or_empty(name);
  __lutra_premise(ENVIRONMENT_PREMISE);
  for (char **entry = *__lutra_environment; entry && *entry; entry++)
    if (!__lutra_strncmp(*entry, "LC_", 3) || !__lutra_strncmp(*entry, "LANG=", 5)) {
      const char *equals = __lutra_strchr(*entry, '=');
      require_c_or_empty(equals ? equals + 1 : NULL);
    }
}

char *setlocale(int category, const char *name) {
  if (!IN_RANGE(category, 0, LC_IDENTIFICATION)) {
    __lutra_errno = EINVAL;
    return NULL;
  }
  if (name)
    require_c(name);
  else
    IN_C_LOCALE();
  return "C";
}

struct lconv *localeconv(void) {
#if defined __x86_64__ || defined __i386__
  enum { NONE = 127 }; /* CHAR_MAX */
#else
  enum { NONE = 255 };
#endif
  static struct lconv conventions = {".", "", "", "", "", "", "", "", "", "", NONE, NONE, NONE, NONE,
                                     NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE};
  IN_C_LOCALE();
  return &conventions;
}

locale_t newlocale(int categories, const char *name, locale_t base) {
  if (!name || categories & ~LC_ALL_MASK && categories != 1 << LC_ALL) {
    __lutra_errno = EINVAL;
    return NULL;
  }
  require_c(name);
  return ALLOCATION_FAILS() ? NULL : &c_locale;
}

locale_t duplocale(locale_t locale) {
  if (locale != LC_GLOBAL_LOCALE)
    REQUIRE_BYTES(locale, 1);
  IN_C_LOCALE();
  return ALLOCATION_FAILS() ? NULL : &c_locale;
}

void freelocale(locale_t locale) { REQUIRE_BYTES(locale, 1); }

locale_t uselocale(locale_t locale) {
  static int is_own;
  IN_C_LOCALE();
  locale_t old = is_own ? &c_locale : LC_GLOBAL_LOCALE;
  if (locale)
    is_own = locale == &c_locale;
  return old;
}
