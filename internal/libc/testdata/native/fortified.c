/* The functions that _FORTIFY_SOURCE calls, and the locks of a lone thread. */
#include "show.h"
#include <arpa/inet.h>
#include <pthread.h>

int __printf_chk(int, const char *, ...), __sprintf_chk(char *, int, size_t, const char *, ...);
int __snprintf_chk(char *, size_t, int, size_t, const char *, ...);
char *__strcpy_chk(char *, const char *, size_t), *__strncat_chk(char *, const char *, size_t, size_t);
void *__memcpy_chk(void *, const void *, size_t, size_t), *__memset_chk(void *, int, size_t, size_t);

static void once(void) { puts("once"); }

int main(void) {
  char b[16];
  S(__strcpy_chk(b, "abc", 16)); S(__strncat_chk(b, "def", 2, 16)); S(__memcpy_chk(b, "xy", 2, 16)); S(__memset_chk(b, '-', 1, 16));
  N(__sprintf_chk(b, 1, 16, "%d", 12)); S(b); N(__snprintf_chk(b, 3, 1, 16, "%s", "long")); S(b); N(__printf_chk(1, "%c\n", 'c'));
  N(htonl(0x01020304)); N(ntohs(0x0102));

  pthread_mutexattr_t attributes;
  pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER, nested = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, checked;
  pthread_once_t done = PTHREAD_ONCE_INIT;
  N(pthread_mutex_lock(&plain)); N(pthread_mutex_trylock(&plain)); N(pthread_mutex_unlock(&plain)); N(pthread_mutex_destroy(&plain));
  N(pthread_mutex_lock(&nested)); N(pthread_mutex_lock(&nested));
  pthread_mutexattr_init(&attributes); pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK); pthread_mutex_init(&checked, &attributes);
  N(pthread_mutex_unlock(&checked)); N(pthread_mutex_lock(&checked)); N(pthread_mutex_lock(&checked)); N(pthread_mutex_destroy(&checked));
  pthread_once(&done, once); pthread_once(&done, once);
}
