#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>
#include <wchar.h>
#ifdef __arm__
#include <arm_acle.h>
#endif

static char text[64];

static int twice(const char *format, ...) {
  va_list list, copy;
  va_start(list, format);
  va_copy(copy, list);
  int length = vsnprintf(NULL, 0, format, list);
  vsnprintf(text, length + 1, format, copy);
  va_end(copy);
  va_end(list);
  return length;
}

int main(void) {
  assert(twice("%" PRId32 " %" PRIu64 " %s %.1f", INT32_MIN, UINT64_MAX, "\xe9", 0.5) == 38);
  assert(!strcmp(text, "-2147483648 18446744073709551615 \xe9 0.5"));
  int_fast8_t fast = -1;
  int32_t exact;
  assert(sscanf("5 6", "%" SCNdFAST8 " %" SCNd32, &fast, &exact) == 2 && fast == 5 && exact == 6);
  assert(strchr(text, '\xe9') == text + 33 && strcmp("\xe9", "e") > 0 && !isalpha('\xe9'));
  assert((char)CHAR_MAX == CHAR_MAX && (char)(CHAR_MAX + 1) == CHAR_MIN && localeconv()->frac_digits == CHAR_MAX);
  assert(wcslen(L"ab") == 2 && (wcscmp(L"\xffffffff", L"a") > 0) == (WCHAR_MIN == 0));
  struct stat status;
  assert(!stat(".", &status) && S_ISDIR(status.st_mode));
  time_t day = 86400;
  assert(gmtime(&day)->tm_mday == 2);
  jmp_buf back;
  if (!setjmp(back))
    longjmp(back, 1);
#ifdef __arm__
  assert(__ssat(-300, 8) == -128 && __usat(300, 8) == 255 && __usat(-1, 8) == 0 && __qadd(INT32_MAX, 1) == INT32_MAX);
#endif
#ifndef __linux__
  extern const char _ctype_[];
  for (int c = -1; c < 256; c++) {
    int class = _ctype_[1 + c];
    assert(!(class & 3) == !isalpha(c) && !(class & 0x44) == !isxdigit(c) && !(class & 8) == !isspace(c));
    assert(!(class & 16) == !ispunct(c) && !(class & 32) == !iscntrl(c) && !(class & 0x97) == !isprint(c));
  }
#endif
#ifdef __SIZEOF_INT128__
  volatile __int128 wide = (__int128)3 << 70;
  assert((double)wide == 0x3p70 && (__int128)(double)wide == wide);
#endif
#if LDBL_MANT_DIG != 113
  long double x = strtold("-2.5", NULL), y;
  assert(floorl(x) == -3 && fabsl(x) == 2.5 && signbit(x) && isnormal(x) && ldexpl(x, 1) == -5 && 1 + LDBL_EPSILON > 1);
  assert(sscanf("0.25", "%Lf", &y) == 1 && twice("%.2Lf", x + y) == 5 && !strcmp(text, "-2.25"));
#endif
}
