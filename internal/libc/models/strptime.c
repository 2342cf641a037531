/* Reading a date. */
#include <lutra/calendar.h>
#include <lutra/string.h>

struct reading {
  const char *at;
  struct tm *date;
  int sets_day, has_weekday, is_twelve_hours, is_afternoon;
};

static void skip_spaces(struct reading *r) {
  while (IS_SPACE(*r->at))
    r->at++;
}

static int read_number(struct reading *r, int least, int most, int digits, int offset, int *to) {
  int value = 0;
  skip_spaces(r);
  if (!IS_DIGIT(*r->at))
    return 0;
  do
    value = 10 * value + *r->at++ - '0';
  while (--digits && 10 * value <= most && IS_DIGIT(*r->at));
  return IN_RANGE(value, least, most) && (*to = value + offset, 1);
}

static int read_word(struct reading *r, const char *word) {
  size_t n = 0;
  for (; word[n]; n++)
    if (TO_LOWER(r->at[n]) != TO_LOWER(word[n]))
      return 0;
  r->at += n;
  return 1;
}

static int read_name(struct reading *r, int first, int first_short, int count, int *to) {
  for (int i = 0; i < count; i++)
    if (read_word(r, __lutra_langinfo(first + i)) || read_word(r, __lutra_langinfo(first_short + i)))
      return *to = i, 1;
  return 0;
}

static int read_format(struct reading *r, const char *format);

static int read_conversion(struct reading *r, int letter) {
  struct tm *date = r->date;
  int value;
  switch (letter) {
  case '%': return *r->at++ == '%';
  case 'n': case 't': return skip_spaces(r), 1;
  case 'a': case 'A': return r->has_weekday = read_name(r, DAYS, SHORT_DAYS, 7, &date->tm_wday);
  case 'b': case 'B': case 'h': return r->sets_day = read_name(r, MONTHS, SHORT_MONTHS, 12, &date->tm_mon);
  case 'd': case 'e': return r->sets_day = read_number(r, 1, 31, 2, 0, &date->tm_mday);
  case 'm': return r->sets_day = read_number(r, 1, 12, 2, -1, &date->tm_mon);
  case 'Y': return r->sets_day = read_number(r, 0, 9999, 4, -1900, &date->tm_year);
  case 'y': return r->sets_day = read_number(r, 0, 99, 2, 0, &value) && (date->tm_year = value + 100 * (value < 69), 1);
  case 'H': case 'k': return r->is_twelve_hours = 0, read_number(r, 0, 23, 2, 0, &date->tm_hour);
  case 'I': case 'l': return r->is_twelve_hours = read_number(r, 1, 12, 2, 0, &value) && (date->tm_hour = value % 12, 1);
  case 'M': return read_number(r, 0, 59, 2, 0, &date->tm_min);
  case 'S': return read_number(r, 0, 61, 2, 0, &date->tm_sec);
  case 'p': return (r->is_afternoon = read_word(r, "PM")) || read_word(r, "AM");
  case 'D': case 'x': return read_format(r, "%m/%d/%y");
  case 'F': return read_format(r, "%Y-%m-%d");
  case 'R': return read_format(r, "%H:%M");
  case 'T': case 'X': return read_format(r, "%H:%M:%S");
  }
  __lutra_refuse("this conversion of strptime");
}

static int read_format(struct reading *r, const char *format) {
  for (; *format; format++)
    if (IS_SPACE(*format))
      skip_spaces(r);
    else if (*format == '%' ? !read_conversion(r, *++format) : *r->at++ != *format)
      return 0;
  return 1;
}

char *strptime(const char *text, const char *format, struct tm *date) {
  struct reading r = {text, date};
  IN_C_LOCALE();
  if (!read_format(&r, format))
    return NULL;
  if (r.is_twelve_hours && r.is_afternoon)
    date->tm_hour += 12;
  if (r.sets_day && (unsigned)date->tm_mon < 12) {
    enum { DAY = 86400, THURSDAY = 4 };
    long long day = __lutra_seconds_of(&(struct tm){.tm_mday = date->tm_mday, .tm_mon = date->tm_mon, .tm_year = date->tm_year}) / DAY;
    date->tm_yday = day - __lutra_seconds_of(&(struct tm){.tm_mday = 1, .tm_year = date->tm_year}) / DAY;
    if (!r.has_weekday)
      date->tm_wday = ((day + THURSDAY) % 7 + 7) % 7;
  }
  return (char *)r.at;
}
