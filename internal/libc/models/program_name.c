/* The program's name, for a program that reads or sets it directly. */
#include <lutra/model.h>

char *__lutra_own_name(int is_short);
extern char **__lutra_names[2];

char *program_invocation_name = "", *program_invocation_short_name = "";

__attribute__((constructor)) static void publish_names(void) {
  __lutra_premise(ENVIRONMENT_PREMISE); /* a real name may be longer */
  program_invocation_name = __lutra_own_name(0);
  program_invocation_short_name = __lutra_own_name(1);
  __lutra_names[0] = &program_invocation_name;
  __lutra_names[1] = &program_invocation_short_name;
}
