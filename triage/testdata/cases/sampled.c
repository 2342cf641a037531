/* What the sampling search confirms, from main. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int zeros[1];
static char **names;
static int count;

static int is_word(const char *text, size_t length, const char *word) {
  return memcmp(text, word, length) == 0 && !word[length];
}
static void after_harmless_fault(void) {
  if (is_word("monday", 6, "#")) return;
  int *p = malloc(sizeof *p);
  *p = 1; // dereference of possibly-NULL 'p' => confirmed: does no harm natively, at sampled.c:11
  free(p);
}
static int after_harmful_fault(void) {
  static const char two[2] = "mo";
  return memcmp("monday", two, 6) ? 0 : 1 / zeros[0]; // Division by zero => not confirmed
}
static void add(char *name) {
  names = realloc(names, (count + 1) * sizeof *names); // Common realloc mistake: 'names' nulled but not freed upon failure [memleakOnRealloc] => confirmed: does not end normally
  names[count++] = name;
}
static void grows_and_stores(void) {
  static char *p;
  (p = realloc(p, 2)), p[1] = 0; // Common realloc mistake: 'p' nulled but not freed upon failure [memleakOnRealloc] => confirmed: an allocation fails
}
static void first_growth_only(void) {
  char *p = 0;
  p = realloc(p, 4); // Common realloc mistake: 'p' nulled but not freed upon failure [memleakOnRealloc] => not confirmed
  free(p);
}
static void hides_pointer(void) {
  char *p = malloc(1);
  size_t hidden = (size_t)p * 3;
  p = 0; // leak of 'p' => not confirmed
  free((void *)(hidden / 3));
}
static int from_named_file(const char *path) {
  char line[16];
  FILE *f = strstr(path, ".cfg") ? fopen(path, "r") : 0;
  if (!f || !fgets(line, sizeof line, f)) return 0;
  return strcmp(line, "boom\n") ? 0 : 1 / zeros[0]; // Division by zero => confirmed
}
static int from_own_file(void) {
  FILE *f = fopen("settings", "r");
  return f && getc(f) == 'x' && getc(f) == EOF ? 1 / zeros[0] : 0; // Division by zero => confirmed
}
static int from_computed_file(void) {
  char path[32];
  snprintf(path, sizeof path, "%s/%s", "share", "rules.txt");
  FILE *f = fopen(path, "r");
  if (!f) return 0;
  return getc(f) == 'r' ? 1 / zeros[0] : 0; // Division by zero => confirmed
}
static void sorts_nothing(void) {
  qsort(names, count, sizeof *names, (int (*)(const void *, const void *))strcmp); // Null pointer passed to 1st parameter expecting 'nonnull' => confirmed: only UBSan
}

int main(int argc, char **argv) {
  switch (argc) {
  case 1: after_harmless_fault(), add("a"), add("b"), grows_and_stores(), grows_and_stores(); break;
  case 2: return from_named_file(argv[1]);
  case 3: return from_own_file();
  case 4: first_growth_only(), hides_pointer(), sorts_nothing(); break;
  case 6: return from_computed_file();
  case 5: return after_harmful_fault();
  }
  return 0;
}
