/* Layouts and types that attributes change. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#define SHOW(e) printf("%s = %lld\n", #e, (long long)(e))
#define SHAPE(type) SHOW(sizeof(type)), SHOW(_Alignof(type))

struct bare { char c; int x __attribute__((aligned)); };
struct aligned_bits { char c; int x : 3 __attribute__((aligned(8))); char d; };
enum __attribute__((packed)) small { A, B = 200 };
enum medium { C = -1, D = 200 } __attribute__((packed));
typedef enum { E = 70000 } __attribute__((__packed__)) large;
typedef int byte __attribute__((mode(QI)));
typedef unsigned word __attribute__((__mode__(__word__)));
struct mixed { char c; enum small s; enum medium m[3]; byte b; int bits : 9; word w; short last; };
struct outer { char c; struct mixed m; char tail[sizeof(enum small) + 1]; };
union either { enum small s; byte b[3]; };
struct __attribute__((packed)) tight { char c; enum medium m; long long wide : 61; int after : 5; };
#pragma pack(push, 2)
struct paired { char c; long long x; enum small s : 7; int across : 31; };
#pragma pack(pop)
typedef long long loose __attribute__((aligned(2)));
struct __attribute__((packed, aligned(4))) raised { char c; __attribute__((aligned(8))) struct paired p; loose l; };
struct lowered { char c; loose l; __attribute__((aligned(1))) int i; __attribute__((packed)) struct bare b; enum small : 2; };
struct sized { char pad[offsetof(struct paired, x) + offsetof(struct bare, x)]; _Alignas(32) char c; };
struct bits { long long g : 32; unsigned long long u : 32, forty : 40; unsigned three : 3; int sign : 1; _Bool flag : 1; enum small e : 8; };
enum plain { P, Q };
enum huge { H = 0x100000000, I };
_Static_assert(sizeof(enum small) == 1, "packed");

int main(void) {
  SHAPE(struct bare), SHAPE(struct aligned_bits), SHAPE(enum small), SHAPE(enum medium), SHAPE(large), SHAPE(byte), SHAPE(word);
  SHAPE(struct mixed), SHAPE(struct outer), SHAPE(union either), SHAPE(struct tight), SHAPE(struct paired), SHAPE(struct sized);
  SHOW(offsetof(struct aligned_bits, d)), SHOW(offsetof(struct outer, m.last)), SHOW(offsetof(struct outer, tail[1]));
  SHAPE(struct raised), SHAPE(struct lowered), SHAPE(loose), SHAPE(long long), SHAPE(long double), SHOW(__alignof__(double)), SHAPE(max_align_t), SHAPE(enum huge);

  struct tight t = {1, C, -5, 9};
  unsigned char image[sizeof t];
  t.wide *= 1LL << 50;
  memcpy(image, &t, sizeof t);
  SHOW(t.m), SHOW(t.wide), SHOW(t.after), SHOW(image[3]), SHOW(image[9]);

  struct bits b = {-1, 1, 0xffffffffff, 7, 1, 2, B};
  SHOW(sizeof(+b.g)), SHOW(b.u - 2 > 0), SHOW(b.three - 8 < 0), SHOW(b.forty + 1), SHOW(b.forty << 8), SHOW(b.sign), SHOW(b.flag), SHOW(b.e);
  SHOW(b.three = 9), SHOW(b.three += 7), SHOW(b.three--), SHOW(b.three), SHOW(b.flag--), SHOW(b.flag);

  enum plain p = P;
  SHOW(p - 1 > 0), SHOW(P - 1 > 0), SHOW((enum plain)-1), SHOW(sizeof H), SHOW(I - 0x100000002 > 0), SHOW((byte)200);
}
