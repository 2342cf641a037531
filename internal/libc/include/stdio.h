#ifndef _STDIO_H
#define _STDIO_H 1
#include <lutra/base.h>
#include <lutra/file.h>
typedef __builtin_va_list __gnuc_va_list;
typedef struct {
  __OFFSET __pos;
  int __state[2];
} fpos_t;
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define TMP_MAX 238328
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
extern FILE *stdin, *stdout, *stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr
#ifdef __USE_FILE_OFFSET64
#define fseeko fseeko64
#define ftello ftello64
#define fgetpos fgetpos64
#define fsetpos fsetpos64
#endif
FILE *fopen(const char *, const char *), *freopen(const char *, const char *, FILE *), *tmpfile(void);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *);
void clearerr(FILE *), rewind(FILE *), perror(const char *), setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);
int remove(const char *), rename(const char *, const char *);
char *tmpnam(char *);
int printf(const char *, ...), vprintf(const char *, __gnuc_va_list);
int fprintf(FILE *, const char *, ...), vfprintf(FILE *, const char *, __gnuc_va_list);
int sprintf(char *, const char *, ...), vsprintf(char *, const char *, __gnuc_va_list);
int snprintf(char *, size_t, const char *, ...), vsnprintf(char *, size_t, const char *, __gnuc_va_list);
int scanf(const char *, ...), vscanf(const char *, __gnuc_va_list);
int fscanf(FILE *, const char *, ...), vfscanf(FILE *, const char *, __gnuc_va_list);
int sscanf(const char *, const char *, ...), vsscanf(const char *, const char *, __gnuc_va_list);
int fgetc(FILE *), getc(FILE *), getchar(void), ungetc(int, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int), fputs(const char *, FILE *), puts(const char *);
char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
int fseek(FILE *, long, int), fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
long ftell(FILE *);
#ifdef __USE_POSIX
typedef __builtin_va_list va_list;
typedef __PTRDIFF_TYPE__ ssize_t;
typedef __OFFSET off_t;
#define P_tmpdir "/tmp"
FILE *fdopen(int, const char *), *fmemopen(void *, size_t, const char *), *open_memstream(char **, size_t *);
FILE *popen(const char *, const char *);
int renameat(int, const char *, int, const char *);
int pclose(FILE *), fileno(FILE *), fseeko(FILE *, off_t, int);
off_t ftello(FILE *);
ssize_t getline(char **, size_t *, FILE *), getdelim(char **, size_t *, int, FILE *);
int dprintf(int, const char *, ...), vdprintf(int, const char *, va_list);
int getc_unlocked(FILE *), getchar_unlocked(void), putc_unlocked(int, FILE *), putchar_unlocked(int);
void flockfile(FILE *), funlockfile(FILE *);
int ftrylockfile(FILE *);
#endif
#ifdef __USE_MISC
int fgetc_unlocked(FILE *), fputc_unlocked(int, FILE *), fflush_unlocked(FILE *);
int feof_unlocked(FILE *), ferror_unlocked(FILE *), fileno_unlocked(FILE *);
void clearerr_unlocked(FILE *), setlinebuf(FILE *), setbuffer(FILE *, char *, size_t);
size_t fread_unlocked(void *, size_t, size_t, FILE *), fwrite_unlocked(const void *, size_t, size_t, FILE *);
#endif
#ifdef __USE_GNU
int asprintf(char **, const char *, ...), vasprintf(char **, const char *, va_list);
char *fgets_unlocked(char *, int, FILE *);
int fputs_unlocked(const char *, FILE *);
FILE *fopen64(const char *, const char *);
#endif
#endif
