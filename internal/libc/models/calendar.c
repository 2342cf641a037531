/* Between seconds and dates. Symbolic operands are pinned. */
#include <lutra/calendar.h>
#include <lutra/string.h>

char *__lutra_getenv(const char *);

char *tzname[2] = {"GMT", "GMT"};
long timezone;
int daylight;

enum { DAY = 86400, ERA = 146097 }; /* an era is 400 years, in days */

void __lutra_require_utc(void) {
  const char *zone = __lutra_getenv("TZ");
  if (zone && __lutra_strncmp(zone, "UTC", 4) && __lutra_strncmp(zone, "UTC0", 5))
    __lutra_refuse("a time zone other than UTC");
  tzname[0] = tzname[1] = "UTC";
  timezone = daylight = 0;
}

static long long floor_divide(long long n, int by) { return n / by - (n % by < 0); }

static long long days_before_year(long long year) {
  year--;
  return 365 * year + floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400) - 719162;
}

static int days_before_month(long long year, int month) {
  static const short before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  return before[month] + (month > 1 && IS_LEAP(year));
}

static struct tm *to_date(long long seconds, struct tm *date, const char *zone) {
  seconds = __lutra_pin(seconds);
  long long days = floor_divide(seconds, DAY), year = 1971 + floor_divide(days * 400, ERA);
  while (days_before_year(year) > days)
    year--;
  if (year - 1900 != (int)(year - 1900)) {
    __lutra_errno = EOVERFLOW;
    return NULL;
  }
  int rest = seconds - days * DAY, day = days - days_before_year(year), month = 11;
  while (days_before_month(year, month) > day)
    month--;
  *date = (struct tm){rest % 60, rest / 60 % 60, rest / 3600, day - days_before_month(year, month) + 1, month,
                      year - 1900, (days % 7 + 11) % 7, day, 0, 0, zone};
  return date;
}

long long __lutra_seconds_of(const struct tm *date) {
  int month = __lutra_pin((unsigned)date->tm_mon);
  long long years = floor_divide(month, 12), year = 1900 + years + (int)__lutra_pin((unsigned)date->tm_year);
  long long days = days_before_year(year) + days_before_month(year, month - 12 * years) + date->tm_mday - 1;
  return ((days * 24 + date->tm_hour) * 60 + date->tm_min) * 60 + date->tm_sec;
}

static time_t normalise(struct tm *date, long long seconds, const char *zone) {
  if (seconds != (time_t)seconds)
    return FAIL(EOVERFLOW);
  return to_date(seconds, date, zone) ? seconds : -1;
}

struct tm *__lutra_local_time(const time_t *when, struct tm *date) {
  __lutra_require_utc();
  return to_date(*when, date, "UTC");
}

static struct tm shared_date;

struct tm *gmtime(const time_t *when) { return to_date(*when, &shared_date, "GMT"); }
struct tm *gmtime_r(const time_t *when, struct tm *date) { return to_date(*when, date, "GMT"); }
struct tm *localtime(const time_t *when) { return __lutra_local_time(when, &shared_date); }
struct tm *localtime_r(const time_t *when, struct tm *date) { return __lutra_local_time(when, date); }
time_t timegm(struct tm *date) { return normalise(date, __lutra_seconds_of(date), "GMT"); }
void tzset(void) { __lutra_require_utc(); }

/* A date that claims summer time is taken to be an hour ahead. */
time_t mktime(struct tm *date) {
  __lutra_require_utc();
  return normalise(date, __lutra_seconds_of(date) - 3600 * (date->tm_isdst > 0), "UTC");
}
