// lutra: --device 0x2000:4 --skip sample --targets-only
// A skipped call that reads a device is recovered when its result is needed.
static int level, sink;

static void sample(int *from) { level = *from & 7; }

int main(void) {
  sample((int *)0x2000);
  if (level == 5)
    sink = 1; // want reachable
}
