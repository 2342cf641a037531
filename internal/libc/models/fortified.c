/* What _FORTIFY_SOURCE turns calls into. The engine checks every access against
   its object, so the sizes that these are given add nothing. */
#include <lutra/model.h>

char *strcpy(char *, const char *), *stpcpy(char *, const char *), *strcat(char *, const char *);
char *strncpy(char *, const char *, size_t), *strncat(char *, const char *, size_t);

void *__memcpy_chk(void *to, const void *from, size_t n, size_t room) { return __lutra_copy(to, from, n), to; }
void *__memmove_chk(void *to, const void *from, size_t n, size_t room) { return __lutra_copy(to, from, n), to; }
void *__mempcpy_chk(void *to, const void *from, size_t n, size_t room) { return __lutra_copy(to, from, n), (char *)to + n; }
void *__memset_chk(void *to, int c, size_t n, size_t room) { return __lutra_fill(to, c, n), to; }
void __explicit_bzero_chk(void *to, size_t n, size_t room) { __lutra_fill(to, 0, n); }
char *__strcpy_chk(char *to, const char *from, size_t room) { return strcpy(to, from); }
char *__stpcpy_chk(char *to, const char *from, size_t room) { return stpcpy(to, from); }
char *__strcat_chk(char *to, const char *from, size_t room) { return strcat(to, from); }
char *__strncpy_chk(char *to, const char *from, size_t n, size_t room) { return strncpy(to, from, n); }
char *__strncat_chk(char *to, const char *from, size_t n, size_t room) { return strncat(to, from, n); }
