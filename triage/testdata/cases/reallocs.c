/* A leak at one realloc is not shown by a run that loses the object elsewhere. */
#include <stdlib.h>

static void later_failure(void) {
  char *p = 0;
  p = realloc(p, 4); // Common realloc mistake: 'p' nulled but not freed upon failure [memleakOnRealloc] => not confirmed
  p = realloc(p, 8); // Common realloc mistake: 'p' nulled but not freed upon failure [memleakOnRealloc] => confirmed
  free(p);
}
static void later_failure_unworded(void) {
  char *p = 0;
  p = realloc(p, 4); // leak of 'p' [-Wanalyzer-malloc-leak] => not confirmed
  p = realloc(p, 8); // leak of 'p' [-Wanalyzer-malloc-leak] => confirmed
  free(p);
}
static int never_freed(void) {
  char *p = 0;
  p = realloc(p, 4); // Common realloc mistake: 'p' nulled but not freed upon failure [memleakOnRealloc] => not confirmed
  return !p;
}
static void overwrites_another(void) {
  char *q = malloc(1);
  q = realloc(0, 4); // leak of 'q' [-Wanalyzer-malloc-leak] => confirmed
  free(q);
}

int main(void) {
  later_failure();
  later_failure_unworded();
  overwrites_another();
  return never_freed();
}
