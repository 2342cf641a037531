/* Linked into a program that is built for gcov, with -Wl,--wrap=_exit. */
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void __gcov_dump(void), __real__exit(int);

/* A run that crashes or is interrupted keeps its counts. */
void __wrap__exit(int status) {
  __gcov_dump();
  __real__exit(status);
}

__attribute__((constructor)) static void keep_counts(void) {
  static const int endings[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGSEGV};
  for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
    signal(endings[i], __wrap__exit);
}

#define WEAK __attribute__((weak))
int LLVMFuzzerInitialize(int *, char ***) WEAK, LLVMFuzzerTestOneInput(const uint8_t *, size_t) WEAK;

/* Stands in for libFuzzer, if the program has no main. The standard input is a regular file. */
WEAK int main(int argc, char **argv) {
  struct stat input;
  if (fstat(0, &input) != 0)
    return 1;
  if (LLVMFuzzerInitialize)
    LLVMFuzzerInitialize(&argc, &argv);
  uint8_t *data = malloc(input.st_size);
  if (read(0, data, input.st_size) != input.st_size)
    return 1;
  LLVMFuzzerTestOneInput(data, input.st_size);
  return 0;
}
