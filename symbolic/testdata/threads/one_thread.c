// lutra: --detect deadlock,lock-misuse --prune
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <pthread.h>

int __VERIFIER_nondet_int(void);
static pthread_mutex_t plain, recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;

int main(void) {
  assert(!pthread_mutex_lock(&recursive) && !pthread_mutex_lock(&recursive));
  assert(!pthread_mutex_unlock(&recursive) && !pthread_mutex_unlock(&recursive) && pthread_mutex_unlock(&recursive) == EPERM);
  assert(!pthread_mutex_lock(&checked) && pthread_mutex_lock(&checked) == EDEADLK);
  for (int i = 0; i < 3; i++) {
    if (__VERIFIER_nondet_int())
      pthread_mutex_lock(&plain); // want fault lock-misuse, fault deadlock
    if (__VERIFIER_nondet_int())
      pthread_mutex_unlock(&plain); // want fault lock-misuse
  }
}
