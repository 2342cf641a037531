// The linker defines the bounds of a section.
// lutra: --targets-only
extern int __start_items[] __attribute__((weak));
int item __attribute__((section("items"))) = 1;

int main(void) {
  if (__start_items)
    return 1; // want reachable
  return 0;
}
