/* Non-local jumps. The front end lowers setjmp in its caller. */
#include <lutra/model.h>
#include <setjmp.h>

void __lutra_long_jump(void *, int);

#define JUMP(name) \
  void name(jmp_buf env, int value) { __lutra_long_jump(env, value + !value); }

JUMP(longjmp)
JUMP(_longjmp)
JUMP(__longjmp_chk)
