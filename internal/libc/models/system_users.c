/* The user database, which has root and the user, each with a group of their own. */
#include <lutra/system.h>

struct user_entry {
  char *name, *password;
  unsigned id, group;
  char *comment, *home, *shell;
};

struct group_entry {
  char *name, *password;
  unsigned id;
  char **members;
};

enum { ENTRIES = 2, ENTRY_TEXT = 32 };

/* The name, password, home and shell of each, at offsets 0, 5, 7 and 13. */
static const char entry_texts[ENTRIES][ENTRY_TEXT] = {"root\0x\0/root\0/bin/sh", "user\0x\0/work\0/bin/sh"};

static int entry_numbered(unsigned id) { return id == 0 ? 0 : id == OWN_USER ? 1 : ENTRIES; }

static int entry_named(const char *name) {
  int entry = 0;
  while (entry < ENTRIES && __lutra_strncmp(name, entry_texts[entry], ENTRY_TEXT))
    entry++;
  return entry;
}

static struct user_entry *fill_user(int entry, struct user_entry *to, char *text) {
  if (SYSTEM_FAILS() || entry == ENTRIES)
    return NULL;
  __lutra_copy(text, entry_texts[entry], ENTRY_TEXT);
  *to = (struct user_entry){text, text + 5, entry * OWN_USER, entry * OWN_USER, text, text + 7, text + 13};
  return to;
}

/* The empty list of members is the zeros that end the text. */
static struct group_entry *fill_group(int entry, struct group_entry *to, char *text) {
  if (SYSTEM_FAILS() || entry == ENTRIES)
    return NULL;
  __lutra_copy(text, entry_texts[entry], ENTRY_TEXT);
  *to = (struct group_entry){text, text + 5, entry * OWN_USER, (char **)(text + ENTRY_TEXT) - 1};
  return to;
}

/* Defines the functions of one database, whose names have the letters kind. */
#define DATABASE(kind, by_number, type, fill)                                                                          \
  static type kind##_entry;                                                                                            \
  static _Alignas(8) char kind##_text[ENTRY_TEXT];                                                                     \
  static int kind##_next;                                                                                              \
  DEFINE(type *, get##kind##nam, const char *name) { return fill(entry_named(name), &kind##_entry, kind##_text); }     \
  DEFINE(type *, by_number, unsigned id) { return fill(entry_numbered(id), &kind##_entry, kind##_text); }              \
  DEFINE(type *, get##kind##ent, void) { return fill(kind##_next < ENTRIES ? kind##_next++ : ENTRIES, &kind##_entry, kind##_text); } \
  DEFINE(void, set##kind##ent, void) { kind##_next = 0; }                                                              \
  DEFINE(void, end##kind##ent, void) { kind##_next = 0; }                                                              \
  static int kind##_reentrant(int entry, type *to, char *text, size_t room, type **result) {                           \
    *result = NULL;                                                                                                    \
    NOTE_SYSTEM();                                                                                                     \
    if (room < ENTRY_TEXT)                                                                                             \
      return __lutra_errno = ERANGE;                                                                                   \
    return entry == ENTRIES || (*result = fill(entry, to, text)) ? 0 : __lutra_errno;                                  \
  }                                                                                                                    \
  DEFINE(int, get##kind##nam_r, const char *name, type *to, char *text, size_t room, type **result) {                  \
    return kind##_reentrant(entry_named(name), to, text, room, result);                                                \
  }                                                                                                                    \
  DEFINE(int, by_number##_r, unsigned id, type *to, char *text, size_t room, type **result) {                          \
    return kind##_reentrant(entry_numbered(id), to, text, room, result);                                               \
  }

DATABASE(pw, getpwuid, struct user_entry, fill_user)
DATABASE(gr, getgrgid, struct group_entry, fill_group)

DEFINE(char *, getlogin, void) {
  static char name[] = "user";
  return SYSTEM_FAILS() ? NULL : name;
}

DEFINE(int, getgroups, int room, unsigned *to) {
  NOTE_SYSTEM();
  if (room < 0)
    return FAIL(EINVAL);
  if (room)
    *to = OWN_USER;
  return 1;
}
