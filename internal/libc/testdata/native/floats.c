#include "show.h"

static const char *const texts[] = {
    "", ".", "-", "e5", "0", "-0", "1", " +1.5x", ".5", "5.", "1e", "1e+", "1e-2", "1E22", "1e23", "0.1", "123456789012345678901234567890",
    "9007199254740993", "9007199254740993.0000000000000000001", "9007199254740995", "16777217", "16777219", "18446744073709551617",
    "3.4028235e38", "3.4028236e38", "1.4e-45", "7e-46", "7.1e-46", "1.17549435e-38", "1.7976931348623157e308", "1.797693134862315808e308",
    "2.2250738585072011e-308", "2.2250738585072013e-308", "4.9e-324", "2.47e-324", "2.48e-324", "1e400", "1e-400", "1e99999999999", "1e-9999", "0e999999",
    "0x", "0x.", "0x1", "0X1.8p1", "0x.8P-1", "0x1p", "0xfffffffffffffffff", "0x1p-1074", "0x1.8p-1074", "0x1p-16445", "0x1.fffffffffffffffffp16383", "\x10x1",
    "inf", "-INFINITY", "infinit", "nan", "-nan(12)", "nan(x)", "nan(", "in"};

#define PARSE(type, f, size) ({ char *end; errno = 0; type x = f(text, &end); int code = errno; \
  for (int k = size; k--;) printf("%02x", ((unsigned char *)&x)[k]); printf(" %d %d ", AT(end, text), code); })

static void parse(const char *text) {
  PARSE(float, strtof, 4); PARSE(double, strtod, 8); PARSE(long double, strtold, 10);
  puts(text);
}

int main(void) {
  EACH(i, texts) parse(texts[i]);
  for (int i = 0; i < 100; i++) {
    char text[64];
    int whole = rand() >> i % 31, fraction = rand() >> i % 29, exponent = rand() % 90 - 50;
    sprintf(text, "%d.%de%d", whole, fraction, exponent);
    parse(text);
  }
  N(atof("2.5e3"));
}
