/* The names of threads, which nothing that has a model reads. */
#include <lutra/errors.h>
#include <lutra/model.h>

enum { LONGEST_NAME = 15, PR_SET_NAME = 15 };

int pthread_setname_np(unsigned long id, const char *name) { return __lutra_strlen(name) > LONGEST_NAME ? ERANGE : 0; }

int prctl(int option, const char *name) {
  if (option != PR_SET_NAME)
    __lutra_refuse("prctl, but for PR_SET_NAME,");
  if (!name)
    __lutra_refuse("a null name for prctl");
  for (int i = 0; i < LONGEST_NAME && name[i]; i++)
    ;
  return 0;
}
