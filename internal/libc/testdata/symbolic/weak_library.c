// The program that links a library may define its weak names, or not.
// lutra: --entry serve --targets-only
extern int hook(void) __attribute__((weak));
extern int setting __attribute__((weak));

int serve(void) {
  if (!hook)
    return 1; // want reachable
  if (!hook)
    return 2; // want unreachable
  if (&setting && setting == 7)
    return 3; // want reachable
  return 4;   // want reachable
}
