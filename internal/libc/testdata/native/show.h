/* Each program here must print the same in the engine as it does with glibc. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EACH(i, array) for (size_t i = 0; i < COUNT(array); i++)
#define SIGN(n) ({ int n_ = (n); (n_ > 0) - (n_ < 0); })

/* N shows a number and S a string; E shows errno as well. */
#define N(e) printf("%s = %lld\n", #e, (long long)(e))
#define S(e) ({ const char *s_ = (e); printf("%s = \"%s\"\n", #e, s_ ? s_ : "null"); })
#define E(e) ({ errno = 0; long long n_ = (e); printf("%s = %lld, errno %d\n", #e, n_, n_ < 0 ? errno : 0); })
#define AT(p, base) ({ const char *p_ = (const char *)(p); p_ ? (int)(p_ - (const char *)(base)) : -1; })
