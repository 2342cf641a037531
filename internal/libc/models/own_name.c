/* The name that messages start with. */
#include <lutra/string.h>

char **__lutra_argv(int *);

/* Set if the program uses the variables of program_name.c, which it may assign. */
char **__lutra_names[2];

char *__lutra_own_name(int is_short) {
  if (__lutra_names[is_short])
    return *__lutra_names[is_short];
  int argc;
  char *name = *__lutra_argv(&argc), *slash = is_short ? __lutra_strrchr(name, '/') : NULL;
  return slash ? slash + 1 : name;
}
