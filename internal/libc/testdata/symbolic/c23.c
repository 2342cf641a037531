// The names that newer hosts' headers use.
// lutra: --targets-only
long __isoc23_strtol(const char *, char **, int);
int __isoc23_sscanf(const char *, const char *, ...);

int main(void) {
  int n;
  if (__isoc23_strtol("0x10", 0, 0) != 16 || __isoc23_sscanf("017", "%i", &n) != 1 || n != 15)
    return 1; // want unreachable
  __isoc23_strtol("0b10", 0, 0);
  return 0; // want unknown unsupported
}
