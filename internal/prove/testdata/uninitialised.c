/* A value from a caller or from memory may be uninitialised. */
int exported(int v) { return v < 0; } // maybe uninitialised // maybe uninitialised variable=v // maybe uninitialised assigned=v
static int always_given(int v) { return v < 0; } // never uninitialised
static int sometimes_given(int v) { return v < 0; } // maybe uninitialised
static int through_pointer(int *p) { return *p < 0; } // maybe uninitialised

int caller(int known) {
  int n, m, set = 1;
  if (known) n = m = 3;
  return always_given(set) + sometimes_given(set) + sometimes_given(n) + through_pointer(&m);
}
int copies(int v, int *p) {
  int from_argument = v, from_memory = *p, unset, from_unset = unset;
  int n = from_argument; // maybe uninitialised variable=from_argument // never uninitialised assigned=from_argument
  n += from_memory; // maybe uninitialised variable=from_memory // never uninitialised assigned=from_memory
  return n + from_unset; // maybe uninitialised assigned=from_unset
}
int toupper(int);
int converts(void) {
  int unset, set = toupper('a'), from_unset = toupper(unset);
  int n = set; // never uninitialised
  return n + from_unset; // maybe uninitialised
}
/* ---- */
/* With no variable named, all that the statement itself reads must have been assigned. */
struct one { int n; };
int from_memory(int *p, struct one *q, int given) {
  int v = *p, w = given, unset, from_unset = unset;
  struct one copy = *q;
  int n = v + w; // never uninitialised assigned // maybe uninitialised
  n = *p + 1; // maybe uninitialised assigned
  n = given + 1; // maybe uninitialised assigned
  n = copy.n + 1; // maybe uninitialised assigned
  return from_unset + 1; // maybe uninitialised assigned
}
