// lutra: --triple arm-none-eabi --device 0x40001000:8 --device 0x40001008:0x18 --device 0x50000000:4
#include <stdint.h>
#include <string.h>

struct port {
  volatile uint32_t status, data;
  volatile uint16_t buffer[4];
  struct { unsigned ready : 1, count : 7; } volatile bits;
};
struct pair { uint32_t first, second; };
#define PORT ((struct port *)0x40001000)
#define AT(address) (*(volatile uint32_t *)(address))

unsigned char __VERIFIER_nondet_uchar(void);
static struct port memory, *ports[] = {&memory, PORT};
int sink;

static uint32_t echo(struct port *p) {
  p->data = 5; // want fault null-dereference
  return p->data;
}

int main(void) {
  unsigned i = __VERIFIER_nondet_uchar();
  struct pair pair;
  char bytes[8];
  switch (__VERIFIER_nondet_uchar()) {
  case 0:
    if (PORT->status != PORT->status)
      sink = 1; // want reachable
    break;
  case 1:
    if (echo(&memory) != 5)
      sink = 1; // want unreachable
    if (echo(PORT) != 5)
      sink = 1; // want reachable
    break;
  case 2:
    if (echo(ports[i & 1]) != 5) {
      if (i & 1)
        sink = 1; // want reachable
      else
        sink = 2; // want unreachable
    }
    break;
  case 3:
    if (PORT->buffer[i & 3] > 0xffff)
      sink = 1; // want unreachable
    PORT->bits.ready = 1;
    if (PORT->bits.count == 100 && !PORT->bits.ready)
      sink = 1; // want reachable
    break;
  case 4: // the two devices that touch are one
    pair = *(struct pair *)0x40001004;
    if (pair.first == 1 && pair.second == 2)
      sink = 1; // want reachable
    *(struct pair *)PORT = pair;
    memset(PORT, 0, i & 15);
    memcpy(bytes, PORT, 1 + (i & 3));
    if (bytes[0] == 'x')
      sink = 1; // want reachable
    break;
  case 5:
    memcpy(PORT, bytes, i & 15); // want fault out-of-bounds
    break;
  case 6:
    AT(0x50000000) = AT(0x4000101c);
    sink = AT(0x50000001); // want fault invalid-pointer
    break;
  case 7:
    sink = AT(0x40001000 + 4 * (i & 7));
    sink = AT(0x40001000 + 4 * (i & 8)); // want fault invalid-pointer
    break;
  case 8:
    echo(i ? PORT : 0);
    break;
  }
}
