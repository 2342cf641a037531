// A stream works as usual while it is locked.
#define _GNU_SOURCE
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static void *say(void *stream) {
  flockfile(stream);
  fputc('a', stream);
  fputc('b', stream);
  funlockfile(stream);
  return 0;
}

static void say_twice(FILE *stream) {
  pthread_t t;
  pthread_create(&t, 0, say, stream);
  say(stream);
  pthread_join(t, 0);
}

int main(void) {
  char *text;
  size_t size;
  FILE *memory = open_memstream(&text, &size), *file = tmpfile();
  say_twice(memory);
  fclose(memory);
  assert(!strcmp(text, "abab"));
  say_twice(file);
  assert(ftell(file) == 4);
}
