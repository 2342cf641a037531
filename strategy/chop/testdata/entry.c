/* Skipping works from another entry, on variables that hold anything. */
// lutra: --targets-only --entry start
int level, seen;

static void skip_clamp(void) {
  if (level > 9)
    level = 9;
}

void start(void) {
  skip_clamp();
  if (level > 9)
    seen = 1; // want unreachable
  if (level == -3)
    seen = 2; // want reachable
}
