// lutra: --device 0x1000:8
// The same code runs on an object and then on a device, so a path through the object
// must not stand for one through the device.
struct port { int status, data; } memory;
int __VERIFIER_nondet_int(void);
int sink;

int main(void) {
  struct port *p;
  if (__VERIFIER_nondet_int())
    p = &memory, sink = 1;
  else if (__VERIFIER_nondet_int())
    p = (struct port *)0x1000, sink = 1;
  else
    p = &memory, sink = 1;
  if (__VERIFIER_nondet_int())
    sink = 2;
  p->status = 1;
  if (!p->status)
    return 0;
  p->data = 3;
  if (p->data != 3)
    sink = 3; // want reachable
}
