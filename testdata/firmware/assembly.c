// lutra: --havoc-externals --targets-only
int sink;

int main(void) {
  unsigned mask, first = 0, second = 0;
  __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
  if (mask == 1)
    sink = 1; // want reachable
  if (first)
    sink = 2; // want unreachable
  __asm__ volatile("svc 0");
  __asm__ volatile("rdtsc" : "=a"(first), "=d"(second));
  if (first == 5 && second == 6)
    sink = 3; // want reachable
  if (first == 5 && first == 6)
    sink = 4; // want unknown unsupported
}
