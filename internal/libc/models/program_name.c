/* The name that messages start with. */
#include <lutra/string.h>

char **__lutra_argv(int *);

char *program_invocation_name = "", *program_invocation_short_name = "";

__attribute__((constructor)) static void find_name(void) {
  int argc;
  char *name = *__lutra_argv(&argc);
  program_invocation_name = name = name ? name : "";
  char *slash = __lutra_strrchr(name, '/');
  program_invocation_short_name = slash ? slash + 1 : name;
}
