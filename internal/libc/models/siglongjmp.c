/* Non-local jumps that restore the signal mask. */
#include <lutra/model.h>
#include <setjmp.h>
#include <signal.h>

void __lutra_long_jump(void *, int);
int __lutra_sigprocmask(int, const sigset_t *, sigset_t *);
u64 __lutra_blocked_signals(void);

/* The front end calls this for sigsetjmp. */
void __lutra_save_mask(sigjmp_buf env, int wanted) {
  if ((env->__mask_was_saved = wanted))
    *(u64 *)env->__saved_mask = __lutra_blocked_signals();
}

void siglongjmp(sigjmp_buf env, int value) {
  if (env->__mask_was_saved)
    __lutra_sigprocmask(SIG_SETMASK, (sigset_t *)env->__saved_mask, NULL);
  __lutra_long_jump(env, value + !value);
}
