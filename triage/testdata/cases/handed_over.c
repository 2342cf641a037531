/* An interrupt handler writes a plain variable, and then says so by a volatile one. */
static volatile int ready;
static int divisor;
void timer_handler(void) { divisor = 0, ready = 1; }

int main(void) {
  divisor = 1;
  while (!ready) {}
  return 8 / divisor; // division by zero [CWE-369] => undecided: a handler or a thread writes divisor
}
