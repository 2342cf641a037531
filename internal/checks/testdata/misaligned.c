#include <stdlib.h>
#include <string.h>
unsigned char __VERIFIER_nondet_uchar(void);
struct pair { int a, b; };
struct __attribute__((packed)) wire { char tag; int value; struct pair inner; short list[2]; };
#pragma pack(push, 2)
struct halves { short s; long long wide; };
#pragma pack(pop)
typedef int __attribute__((aligned(1))) loose;
struct flags { char c; unsigned a : 7, b : 16; };

int main(void) {
  char *bytes = calloc(64, 1);
  unsigned i = __VERIFIER_nondet_uchar() % 8;
  struct wire *w = (struct wire *)(bytes + i);
  struct pair copy;
  int n = *(int *)(bytes + 4 * i); // want no fault
  n = *(int *)(bytes + i);         // want fault misaligned
  n = *(loose *)(bytes + 1);       // want no fault
  n = w->value | w->inner.b | w->list[i & 1]; // want no fault
  copy = w->inner;                 // want no fault
  n = ((struct halves *)(bytes + 2))->wide; // want no fault
  ((struct flags *)bytes)->b = 1;  // want no fault
  memcpy(&n, bytes + 1, sizeof n); // want no fault
  ((struct pair *)(bytes + 2))->b = 1; // want fault misaligned
  copy = *(struct pair *)(bytes + 2);  // want fault misaligned
  int *member = &((struct wire *)bytes)->value;
  n = *member; // want fault misaligned
  free(bytes);
  return 0;
}
