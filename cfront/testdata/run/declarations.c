// Declarations that are easy to misread.
#include <stdio.h>
#define SHOW(x) printf("%s = %lld\n", #x, (long long)(x))

struct request;
typedef int(done_fn)(struct request *, unsigned int);
struct request { unsigned int size; done_fn *done; };
extern int buffer[];
int buffer[4096 / sizeof buffer[0]];
struct node { struct node *kids[64 / sizeof(struct node *)]; typeof(((struct node *)0)) self; };
struct outer { struct inner (*make)(struct inner); };
struct inner { struct outer o; char bits[__builtin_popcount(7)]; };
enum { FIRST = __builtin_ctz(8), SECOND = sizeof(struct { char c[FIRST]; }), WIDE = 0x100000000, AFTER };
struct { char a, b __attribute__((aligned(8))), c; int d : 3 __attribute__((packed)), e; } several;
typedef int T;
void *self[] = {self, &self[1], 0};
int (*(*table(int (*(*)(int))(void), T (T)))[2])(void);
int *const __attribute__((unused)) volatile *qualified;
double promoted(double);
double promoted(x) float x; { return x; }
done_fn declared_by_typedef;
int declared_by_typedef(struct request *r, unsigned n) { return n; }
int forward(int n; char a[n], int n) { return n; }

static int shadows(unsigned T) {
  { enum { T = 3 }; SHOW(T); }
  { typedef char T; T U = sizeof(T), T_ = U; SHOW(T_); }
  return T;
}

static void scopes(void) {
  struct request;
  struct request { char only; };
  T T = sizeof T;
  SHOW(T + sizeof(struct request));
  for (struct { int i; } s = {0}; s.i < 1; s.i++)
    if (sizeof(enum { FIRST = 9 }))
      SHOW(FIRST);
  SHOW(FIRST);
T:
  SHOW(__alignof__ T);
}

#define TEN(x) x, x, x, x, x, x, x, x, x, x
unsigned char bytes[] = {TEN(TEN(0x1ff)), [3] = 7, -1, TEN(TEN(010)), 'a'};
short rows[][7] = {TEN(TEN(70000)), 1};
struct { char c; double d; _Bool b[2]; } records[] = {TEN(TEN(2)), 3};
long long negative[] = {TEN(TEN(-3)), -0x7fffffff, - 0, -1 - 1};
struct { unsigned char c; float f; } signs[] = {TEN(TEN(-2))};
char names[2][6] = {[0][4] = 'x', [0] = "ab", [1] = {"c"}};
struct empty {} nothing[] = {{}, {}};

int main(void) {
  SHOW(sizeof buffer + sizeof(struct node) + sizeof(struct inner) + sizeof several + sizeof self);
  SHOW(SECOND + sizeof AFTER + AFTER + sizeof FIRST);
  SHOW(promoted(1.5) * 2 + declared_by_typedef(0, 2) + forward(0, 3) + shadows(4));
  scopes();
  const __auto_type inferred = names;
  SHOW(sizeof *inferred + sizeof(int(*[3])(void)) + sizeof(int(int)) + sizeof(struct request){0}.size + sizeof(char([2])));
  SHOW(_Generic(qualified, int *const *: 1, int *const volatile *: 2, default: 3));
  SHOW(_Generic(1 ? (const int *)0 : (volatile void *)1, const volatile void *: 1, default: 2));
  SHOW(sizeof bytes + bytes[2] + bytes[3] + bytes[4] + bytes[104] + bytes[105]);
  SHOW(sizeof rows + rows[13][6] + rows[14][2] + rows[14][3]);
  SHOW(sizeof records / sizeof *records + records[24].d + records[24].b[1] + records[25].c);
  SHOW(negative[99] + negative[100] + negative[101] + negative[102] + signs[49].c + signs[48].f);
  long local[] = {TEN(TEN(5)), FIRST, buffer[0] + 1};
  char reset[2][6] = {[0][4] = 'x', [0] = "ab"};
  SHOW(sizeof local / sizeof *local + local[99] + local[101] + names[0][4] + reset[0][4]);
  typedef short vector __attribute__((vector_size(8)));
  vector v = {1, 2, 3};
  v[3] = 9;
  SHOW(v[1] + v[3] + sizeof v[0]);
}
