/* The address of a weak name that nothing defines. */
#include <lutra/model.h>

void *__lutra_absent(void) {
  __lutra_premise(WEAK_NAMES_PREMISE);
  return NULL;
}
