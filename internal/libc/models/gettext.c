/* Messages. The C locale translates none. */
#include <lutra/model.h>

char *gettext(const char *text) { return (char *)text; }
char *dgettext(const char *domain, const char *text) { return (char *)text; }
char *dcgettext(const char *domain, const char *text, int category) { return (char *)text; }

#define BY_COUNT (char *)SELECT(n == 1, one, many)

char *ngettext(const char *one, const char *many, unsigned long n) { return BY_COUNT; }
char *dngettext(const char *domain, const char *one, const char *many, unsigned long n) { return BY_COUNT; }
char *dcngettext(const char *domain, const char *one, const char *many, unsigned long n, int category) { return BY_COUNT; }

static const char *current_domain = "messages", *directory = "/usr/share/locale", *codeset;

static char *update(const char **setting, const char *value) { return (char *)(value ? *setting = value : *setting); }

char *textdomain(const char *domain) { return update(&current_domain, domain); }
char *bindtextdomain(const char *domain, const char *path) { return update(&directory, path); }
char *bind_textdomain_codeset(const char *domain, const char *name) { return update(&codeset, name); }
