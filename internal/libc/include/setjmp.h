#ifndef _SETJMP_H
#define _SETJMP_H 1
#include <features.h>
typedef struct __jmp_buf_tag {
  long __jmpbuf[sizeof(long) == 8 ? 8 : 6];
  int __mask_was_saved;
  unsigned long __saved_mask[128 / sizeof(long)];
} jmp_buf[1], sigjmp_buf[1];
int setjmp(jmp_buf), _setjmp(jmp_buf), __sigsetjmp(sigjmp_buf, int);
#define sigsetjmp(env, save) __sigsetjmp(env, save)
void longjmp(jmp_buf, int) __NORETURN;
void _longjmp(jmp_buf, int) __NORETURN;
void siglongjmp(sigjmp_buf, int) __NORETURN;
#endif
