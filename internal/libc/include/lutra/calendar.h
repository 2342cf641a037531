/* Dates. The time zone is UTC. */
#ifndef _LUTRA_CALENDAR_H
#define _LUTRA_CALENDAR_H 1
#include <lutra/errors.h>
#include <lutra/model.h>
#include <time.h>

#define IS_LEAP(year) (((year) % 4 == 0) & (((year) % 100 != 0) | ((year) % 400 == 0)))

void __lutra_require_utc(void);
struct tm *__lutra_local_time(const time_t *, struct tm *);
long long __lutra_seconds_of(const struct tm *);

/* As nl_langinfo. These are the first items of each list. */
char *__lutra_langinfo(int item);
enum { SHORT_DAYS = 0x20000, DAYS = SHORT_DAYS + 7, SHORT_MONTHS = DAYS + 7, MONTHS = SHORT_MONTHS + 12 };
#endif
