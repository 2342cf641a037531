#include "show.h"
#include <fcntl.h>
#include <libintl.h>
#include <locale.h>
#include <pthread.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <time.h>

int main(void) {
  S(tzname[0]); tzset(); S(tzname[0]);
  for (int code = -1; code < 136; code++) { errno = code; printf("%#m [%#9m] [%#.4m]\n"); }

  FILE *f = fopen("f", "w");
  fputs("abcdef", f); E(posix_fadvise(fileno(f), 0, 0, 9)); fclose(f);
  f = fopen("f", "r");
  E(fputs("", f)); N(ferror(f)); getc(f); ungetc(getc(f), f); E(fflush(f)); N(ftell(f)); N(getc(f));
  N(__fsetlocking(f, FSETLOCKING_BYCALLER)); N(__fsetlocking(f, FSETLOCKING_QUERY));

  char *text;
  size_t size;
  for (int place = 2; place < 10; place += 6)
    for (int writes = 0; writes < 2; writes++) {
      f = open_memstream(&text, &size);
      fputs("hello", f); E(fseek(f, place, SEEK_SET));
      if (writes) fputc('X', f);
      fflush(f); S(text); N(size); N(ftell(f)); N(text[size - 1]);
      fclose(f); S(text); N(size);
    }

  char name[] = "domain";
  N(textdomain(name) == name); name[0] = 'x'; S(textdomain(NULL)); S(textdomain(""));
  S(bindtextdomain("a", "/x")); S(bindtextdomain("b", NULL)); S(bindtextdomain("a", NULL)); S(bindtextdomain("", "/y"));
  S(bind_textdomain_codeset("a", NULL)); S(bind_textdomain_codeset("c", "UTF-8")); S(bindtextdomain("c", NULL));
  E(newlocale(1 << 20, "C", NULL) ? 0 : -1);

  E(mmap(NULL, (size_t)-1 / 2, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED && sizeof(long) == 8 ? -1 : 0);
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  N(pthread_mutex_destroy(&mutex)); N(pthread_mutex_lock(&mutex)); N(pthread_mutex_trylock(&mutex)); N(pthread_mutex_unlock(&mutex));

  struct timespec up;
  clock_gettime(CLOCK_MONOTONIC, &up); N(time(NULL) - up.tv_sec > 1000000000);
}
