/* The environment, for a program that reads it directly. */
#include <lutra/model.h>

char **__lutra_envp(void);
extern char ***__lutra_environment;
extern char *__lutra_variables[];

char **environ = __lutra_variables;

__attribute__((constructor)) static void publish_environment(void) {
  environ = __lutra_envp();
  __lutra_environment = &environ;
}
