/* The words and formats of the C locale. */
#include <langinfo.h>
#include <lutra/model.h>

static const char *const calendar[] = {
    "Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat",
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December", "AM", "PM", "%a %b %e %H:%M:%S %Y", "%m/%d/%y", "%H:%M:%S", "%I:%M:%S %p",
};

char *__lutra_langinfo(int item) {
  IN_C_LOCALE();
  if (IN_RANGE(item, ABDAY_1, T_FMT_AMPM))
    return (char *)calendar[item - ABDAY_1];
  switch (item) {
  case CODESET: return "ANSI_X3.4-1968";
  case RADIXCHAR: return ".";
  case THOUSEP: return "";
  case YESEXPR: return "^[yY]";
  case NOEXPR: return "^[nN]";
  }
  __lutra_refuse("this item of nl_langinfo");
}

char *nl_langinfo(int item) { return __lutra_langinfo(item); }
