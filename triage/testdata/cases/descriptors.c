/* Streams and descriptors that are leaked, or closed. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static FILE *kept;

static int lost(int early) {
  FILE *f = fopen("/dev/null", "r");
  if (!f)
    return -1; // leak of FILE 'f' [CWE-775] [-Wanalyzer-file-leak] => refuted
  if (early == 'e')
    return 1; // Resource leak: f [resourceLeak] => confirmed
  if (early == 'g')
    return 2; // leak of 'f' [CWE-401] [-Wanalyzer-malloc-leak] => confirmed
  fclose(f);
  return 0; // leak of 'f' [CWE-401] [-Wanalyzer-malloc-leak] => refuted
}

static int raw(int early) {
  int fd = open("/dev/null", O_RDONLY);
  if (fd < 0)
    return -1; // leak of file descriptor 'fd' [CWE-775] [-Wanalyzer-fd-leak] => refuted
  if (early == 'r')
    return 1; // leak of file descriptor 'fd' [CWE-775] [-Wanalyzer-fd-leak] => confirmed
  close(fd);
  return 0; // Resource leak: fd [resourceLeak] => refuted
}

static int stored(void) {
  FILE *f = fopen("/dev/null", "r");
  kept = f;
  return 0; // Resource leak: f [resourceLeak] => not confirmed
}

static int other(void) {
  void *m = mmap(0, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return !m; // Resource leak: m [resourceLeak] => undecided
}

static void close_it(FILE **f) {
  if (*f)
    fclose(*f);
}

static int cleaned(void) {
  __attribute__((cleanup(close_it))) FILE *in = NULL;
  in = fopen("/dev/null", "r");
  if (!in)
    return -1;
  int c = fgetc(in);
  return c; // Resource leak: in [resourceLeak] => refuted
}

int main(void) {
  int c = getchar();
  FILE *twice = fopen("/dev/null", "r");
  if (!twice)
    return 1;
  fclose(twice);
  if (c == 't')
    fclose(twice); // double 'fclose' of FILE 'twice' [CWE-1341] [-Wanalyzer-double-fclose] => confirmed
  if (c == 's' && !fclose(stdin))
    fclose(stdin); // Use of a stream that might be already closed [unix.Stream] => not refuted
  return lost(c) + raw(c) + stored() + other() + cleaned();
}
