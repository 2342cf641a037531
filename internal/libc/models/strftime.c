/* Dates as text. */
#include <lutra/calendar.h>
#include <lutra/format.h>

static int print(char *to, size_t size, const char *format, ...) {
  WITH_ARGUMENTS(format, __lutra_vsnprintf(to, size, format, arguments));
}

static const char *name_of(int first, int index, int count) {
  return IN_RANGE(index, 0, count - 1) ? __lutra_langinfo(first + __lutra_split(index)) : "?";
}

static void emit_text(struct sink *out, const char *text) { __lutra_emit(out, text, __lutra_strlen(text)); }

/* flag is the format's '-', '_' or '0', if it has one. */
static void emit_number(struct sink *out, int flag, int pad, int width, long long n) {
  char text[24];
  pad = flag ? flag : pad;
  __lutra_emit(out, text, print(text, sizeof text, pad == '0' ? "%0*lld" : "%*lld", pad == '-' ? 0 : width, n));
}

/* The week in ISO 8601's calendar, which belongs to the year that holds its Thursday. */
static int iso_week(const struct tm *date, long long *year) {
  int thursday = date->tm_yday - (date->tm_wday + 6) % 7 + 3;
  *year = date->tm_year + 1900LL;
  if (thursday < 0) {
    --*year;
    thursday += 365 + IS_LEAP(*year);
  } else if (thursday >= 365 + IS_LEAP(*year)) {
    thursday = 0;
    ++*year;
  }
  return thursday / 7 + 1;
}

static void format_date(struct sink *out, const char *at, const struct tm *date) {
  for (; *at; at++) {
    if (*at != '%') {
      __lutra_emit(out, at, 1);
      continue;
    }
    at++;
    int flag = *at == '-' || *at == '_' || *at == '0' ? *at++ : 0;
    long long year = date->tm_year + 1900LL;
#define NUMBER(pad, width, n) emit_number(out, flag, pad, width, n); break
#define TEXT(text) emit_text(out, text); break
#define AS(format) format_date(out, format, date); break
    switch (*at) {
    case 'a': TEXT(name_of(SHORT_DAYS, date->tm_wday, 7));
    case 'A': TEXT(name_of(DAYS, date->tm_wday, 7));
    case 'b': case 'h': TEXT(name_of(SHORT_MONTHS, date->tm_mon, 12));
    case 'B': TEXT(name_of(MONTHS, date->tm_mon, 12));
    case 'c': AS("%a %b %e %H:%M:%S %Y");
    case 'C': NUMBER('0', 1, year / 100 - (year % 100 < 0));
    case 'd': NUMBER('0', 2, date->tm_mday);
    case 'D': case 'x': AS("%m/%d/%y");
    case 'e': NUMBER('_', 2, date->tm_mday);
    case 'F': AS("%Y-%m-%d");
    case 'g': iso_week(date, &year); NUMBER('0', 2, (year % 100 + 100) % 100);
    case 'G': iso_week(date, &year); NUMBER('0', 1, year);
    case 'H': NUMBER('0', 2, date->tm_hour);
    case 'I': NUMBER('0', 2, (date->tm_hour + 11) % 12 + 1);
    case 'j': NUMBER('0', 3, date->tm_yday + 1);
    case 'k': NUMBER('_', 2, date->tm_hour);
    case 'l': NUMBER('_', 2, (date->tm_hour + 11) % 12 + 1);
    case 'm': NUMBER('0', 2, date->tm_mon + 1);
    case 'M': NUMBER('0', 2, date->tm_min);
    case 'n': TEXT("\n");
    case 'p': TEXT(date->tm_hour < 12 ? "AM" : "PM");
    case 'P': TEXT(date->tm_hour < 12 ? "am" : "pm");
    case 'r': AS("%I:%M:%S %p");
    case 'R': AS("%H:%M");
    case 's': __lutra_require_utc(); NUMBER('0', 1, __lutra_seconds_of(date));
    case 'S': NUMBER('0', 2, date->tm_sec);
    case 't': TEXT("\t");
    case 'T': case 'X': AS("%H:%M:%S");
    case 'u': NUMBER('0', 1, (date->tm_wday + 6) % 7 + 1);
    case 'U': NUMBER('0', 2, (date->tm_yday + 7 - date->tm_wday) / 7);
    case 'V': NUMBER('0', 2, iso_week(date, &year));
    case 'w': NUMBER('0', 1, date->tm_wday);
    case 'W': NUMBER('0', 2, (date->tm_yday + 7 - (date->tm_wday + 6) % 7) / 7);
    case 'y': NUMBER('0', 2, (year % 100 + 100) % 100);
    case 'Y': NUMBER('0', 1, year);
    case 'z': {
      if (date->tm_isdst < 0)
        break;
      long minutes = (date->tm_gmtoff < 0 ? -date->tm_gmtoff : date->tm_gmtoff) / 60;
      emit_text(out, date->tm_gmtoff < 0 ? "-" : "+");
      NUMBER('0', 4, minutes / 60 * 100 + minutes % 60);
    }
    case 'Z':
      if (!date->tm_zone)
        __lutra_require_utc();
      TEXT(date->tm_zone ? date->tm_zone : date->tm_isdst < 0 ? "" : "UTC");
    case '%': TEXT("%");
    default: __lutra_refuse("a strftime conversion that has a width or a modifier, or is unknown");
    }
  }
}

size_t strftime(char *to, size_t size, const char *format, const struct tm *date) {
  if (size == 0)
    return 0;
  struct sink out = {.buffer = to, .room = size - 1};
  IN_C_LOCALE();
  format_date(&out, format, date);
  if (out.count >= size)
    return 0;
  to[out.count] = 0;
  return out.count;
}

static char *describe(const struct tm *date, char *to, size_t size) {
  if (!date) {
    __lutra_errno = EINVAL;
    return NULL;
  }
  const char *day = name_of(SHORT_DAYS, date->tm_wday, 7), *month = name_of(SHORT_MONTHS, date->tm_mon, 12);
  if (print(to, size, "%s %s%3d %.2d:%.2d:%.2d %d\n", *day == '?' ? "???" : day, *month == '?' ? "???" : month,
            date->tm_mday, date->tm_hour, date->tm_min, date->tm_sec, date->tm_year + 1900) < size)
    return to;
  __lutra_errno = EOVERFLOW;
  return NULL;
}

static char shared_text[72];

char *asctime(const struct tm *date) { return describe(date, shared_text, sizeof shared_text); }
char *asctime_r(const struct tm *date, char *to) { return describe(date, to, 26); }
char *ctime(const time_t *when) { return describe(__lutra_local_time(when, &(struct tm){0}), shared_text, sizeof shared_text); }
char *ctime_r(const time_t *when, char *to) { return describe(__lutra_local_time(when, &(struct tm){0}), to, 26); }
