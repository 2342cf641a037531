/* Non-local jumps. The front end lowers setjmp in its caller. */
#include <lutra/model.h>

struct __jmp_buf_tag;
void __lutra_long_jump(void *, int);

#define JUMP(name) \
  void name(struct __jmp_buf_tag *env, int value) { __lutra_long_jump(env, value + !value); }

JUMP(longjmp)
JUMP(_longjmp)
JUMP(siglongjmp)
JUMP(__longjmp_chk)
