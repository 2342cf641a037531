// lutra: --triple riscv32-unknown-elf --device 0x10000000:8 --strategy auto
// A loop that polls a device has endlessly many paths, and few states.
struct uart { volatile unsigned status, data; };
int sink;

static unsigned receive(struct uart *uart) {
  while (!(uart->status & 1))
    ;
  return uart->data & 0xff;
}

int main(void) {
  if (receive((struct uart *)0x10000000) > 0xff)
    sink = 1; // want unreachable
}
