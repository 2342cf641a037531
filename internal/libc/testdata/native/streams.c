#include "show.h"
#include <stdio_ext.h>

int main(void) {
  char b[64] = "", *line = NULL;
  size_t size = 0;
  E(fopen("absent", "r") ? 0 : -1); E(fopen("f", "q") ? 0 : -1);
  FILE *f = fopen("f", "w");
  N(fprintf(f, "one\ntwo %d\n", 2)); N(fputs("three", f) >= 0); N(ftell(f)); E(fgetc(f)); N(ferror(f)); clearerr(f); N(ferror(f));
  N(__fwriting(f) != 0); N(fclose(f));
  E(fopen("f", "wx") ? 0 : -1);
  f = fopen("f", "r");
  S(fgets(b, 3, f)); S(fgets(b, 9, f)); N(getc(f)); N(ungetc('T', f)); N(ftell(f)); N(getline(&line, &size, f)); S(line); N(size);
  N(fread(b, 2, 9, f)); N(feof(f)); N(getc(f)); N(ungetc(EOF, f)); N(ungetc('x', f)); N(feof(f)); N(getc(f)); E(fputc('x', f));
  rewind(f); N(ferror(f)); N(getdelim(&line, &size, ' ', f)); S(line);
  fpos_t place;
  N(fgetpos(f, &place)); N(fseek(f, -2, SEEK_END)); N(getc(f)); N(fsetpos(f, &place)); N(getc(f)); E(fseek(f, -99, SEEK_CUR));
  f = freopen("f", "a+", f);
  N(getc(f)); fseek(f, 0, SEEK_SET); fputs("+", f); fseek(f, 0, SEEK_SET); N(fread(b, 1, sizeof b, f)); S(b);
  f = freopen("f", "r+", f);
  fseek(f, 20, SEEK_SET); fputc('!', f); rewind(f); N(fread(b, 1, sizeof b, f)); N(b[18]); N(b[20]);
  N(fclose(f)); N(rename("f", "g")); E(remove("f")); N(remove("g"));

  f = tmpfile();
  for (int i = 0; i < 300; i++) fputc('y', f);
  rewind(f); N(getline(&line, &size, f)); N(size); E(getline(&line, &size, f)); fclose(f);
  f = fmemopen("12 34", 5, "r");
  int n;
  N(fscanf(f, "%d", &n)); N(n); S(fgets(b, sizeof b, f)); N(feof(f)); fclose(f);
  char *text;
  f = open_memstream(&text, &size);
  fprintf(f, "%s", "abc"); fflush(f); S(text); fputs("def", f); fclose(f); S(text); N(size);
  f = fopen("/dev/stdin", "r"); S(fgets(b, sizeof b, f)); fclose(f);
  f = fopen("/dev/stderr", "w"); fputs("by name\n", f); fclose(f);
  f = fopen("/dev/urandom", "r"); N(fread(b, 1, 9, f)); fclose(f);
  f = fopen("/dev/null", "r+"); N(getc(f)); fclose(f);
  N(fileno(stdin)); N(fileno(stderr)); N(getchar()); N(feof(stdin));
  N(setvbuf(stderr, NULL, _IOLBF, 0)); N(fclose(stdin));
}
