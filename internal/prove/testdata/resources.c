/* Streams and descriptors are objects of a leak. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
struct reader { FILE *in; int fd; char *name; };
int input(void);

void closed(const char *path) {
  FILE *f = fopen(path, "r"); // never descriptor-leak
  if (f) getc(f), fclose(f);
}
void early(const char *path) {
  FILE *f = fopen(path, "r"); // maybe descriptor-leak
  if (!f || getc(f) < 0) return;
  fclose(f);
}
void unless_standard(const char *path) {
  FILE *f = path ? fopen(path, "r") : stdin; // never descriptor-leak
  if (f && f != stdin) getc(f), fclose(f);
}
void made_standard(const char *path) {
  FILE *f = fopen(path, "r"), *before = stdin; // maybe descriptor-leak
  stdin = f;
  if (f && f != stdin) fclose(f);
  stdin = before;
}
void descriptor(const char *path) {
  int fd = open(path, O_RDONLY); // never descriptor-leak
  if (fd < 0) return;
  while (read(fd, &(char){0}, 1) > 0) {}
  close(fd);
}
void forgets_zero(const char *path) {
  int fd = open(path, O_RDONLY); // maybe descriptor-leak
  if (fd > 0) close(fd);
}
void closes_another(const char *path) {
  int fd = open(path, O_RDONLY); // maybe descriptor-leak
  close(fd + 1);
}
int gives_another(const char *path) { return open(path, O_RDONLY) + 1; } // maybe descriptor-leak
void handed_back(struct reader *r, const char *path) { r->in = fopen(path, "r"), r->fd = open(path, O_RDONLY); } // never descriptor-leak
void dropped(const char *path) { fopen(path, "r"); } // maybe descriptor-leak
void freed(const char *path) { free(fopen(path, "r")); } // maybe descriptor-leak
void each_turn(const char *path) {
  int fd = -1;
  while (input()) fd = open(path, O_RDONLY); // maybe descriptor-leak
  close(fd);
}

/* The loss is not at the statement if the object is stored for longer than the call. */
void stored_then_lost(struct reader *r) {
  r->name = malloc(1); // never leak once // maybe leak
  r->name = 0;
}
void only_in_a_variable(void) {
  char *p = malloc(1); // maybe leak once
  input();
}
void only_in_a_local(void) {
  struct reader r[1];
  r->name = malloc(1); // maybe leak once
}
void over_the_last(struct reader *r) {
  while (input())
    r->name = malloc(1); // maybe leak once
}
