/* Patterns, addresses and dates as text. */
#include "show.h"
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <netdb.h>
#include <regex.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#ifndef ROUNDS
#define ROUNDS 400
#endif

static unsigned below(unsigned limit) {
  static unsigned state = 1;
  state = state * 1103515245 + 12345;
  return (state >> 16) % limit;
}

#define RANDOM_TEXT(to, pieces, most)             \
  for (int n = (*(to) = 0, below(most + 1)); n--;) \
  strcat(to, pieces[below(COUNT(pieces))])

static void expression(const char *pattern, int flags, const char *text, int groups) {
  regex_t compiled;
  regmatch_t spans[4];
  char message[40];
  int error = regcomp(&compiled, pattern, flags);
  if (!error) {
    error = regexec(&compiled, text, groups, spans, 0);
    printf("%zu groups: ", compiled.re_nsub);
    for (int i = 0; i < groups && !error; i++)
      printf("%d-%d ", spans[i].rm_so, spans[i].rm_eo);
    regfree(&compiled);
  }
  regerror(error, NULL, message, sizeof message);
  printf("/%s/%d in \"%s\": %s\n", pattern, flags, text, message);
}

static void expressions(void) {
  static const char *const basic[] = {"a", "b", "a*", ".", ".*", "[ab]", "[^a]\\{1,2\\}", "\\(", "\\)", "\\|", "^", "$", "b\\+", "+", "(", "[[:upper:]]", "\\<"};
  static const char *const extended[] = {"a", "b", "*", ".", "+", "?", "[a-b]", "[^b]", "(", ")", "|", "a{2}", "b{0,1}", "\\w", "\\."};
  static const char *const letters[] = {"a", "b", "a", "b", "A", " ", "+"};
  for (int i = 0; i < ROUNDS; i++) {
    char pattern[100], text[10];
    RANDOM_TEXT(text, letters, 6);
    RANDOM_TEXT(pattern, basic, 5);
    expression(pattern, below(4) ? 0 : REG_ICASE, text, 1);
    RANDOM_TEXT(pattern, extended, 6);
    expression(pattern, REG_EXTENDED, text, 1);
  }
  expression("\\(a*\\)b\\1", 0, "xaabaaa", 3);
  expression("^([a-z]+)=([0-9]*)(;)?$", REG_EXTENDED, "key=12", 4);
  expression("(a|ab)(c|bcd)", REG_EXTENDED, "abcd", 3);
  expression("(a|b)*", REG_EXTENDED, "abb", 2);
  expression("^b$", REG_NEWLINE, "a\nb\nc", 1);
  const char *malformed[] = {"[", "[a", "[b-a]", "a\\", "\\1", "\\(a", "\\{1\\}", "[]", "*a"};
  EACH(i, malformed) expression(malformed[i], 0, "*a", 1);
}

static void wildcards(void) {
  static const char *const pieces[] = {"a", "b", "*", "?", "/", ".", "[ab]", "[!a]", "[a-c]", "\\a", "[[:upper:]]", "[]a]", "]"};
  static const char *const letters[] = {"a", "b", "/", ".", "A"};
  for (int i = 0; i < 4 * ROUNDS; i++) {
    char pattern[100], text[10];
    RANDOM_TEXT(pattern, pieces, 4);
    RANDOM_TEXT(text, letters, 3);
    int flags = below(32);
    printf("%s, %s, %d: %d\n", pattern, text, flags, fnmatch(pattern, text, flags));
  }
}

static void addresses(void) {
  const char *texts[] = {"1.2.3.4", "255.0.0.256", "01.2.3.4", "1.2.3", "0x7f.1", "017", "1.2.3.4 x", "1..2", "", "4294967296", "::", "::1", "1::", ":1", "1:",
                         "1:2:3:4:5:6:7:8", "1:2:3:4:5:6:7::8", "1:0:0:2:0:0:0:3", "1:0:2:3:4:5:6:7", "::ffff:1.2.3.4", "::1.2.3.4", "1::2::3", "12345::", "FE80::aB"};
  EACH(i, texts) {
    unsigned char bytes[16];
    char text[INET6_ADDRSTRLEN];
    struct in_addr old;
    printf("%s: %x %s", texts[i], inet_addr(texts[i]), inet_aton(texts[i], &old) ? inet_ntoa(old) : "-");
    printf(" %s", inet_pton(AF_INET, texts[i], bytes) ? inet_ntop(AF_INET, bytes, text, sizeof text) : "-");
    printf(" %s\n", inet_pton(AF_INET6, texts[i], bytes) ? inet_ntop(AF_INET6, bytes, text, sizeof text) : "-");
  }
  for (int code = -11; code <= 0; code++)
    S(gai_strerror(code));
}

static int is_shown(const struct dirent *entry) { return entry->d_name[0] != 'b'; }

static void listings(void) {
  mkdir("d", 0700);
  const char *files[] = {"b.c", "a.c", ".h.c", "d/x.c", "d/y.h"}, *patterns[] = {"*.c", "*", "*/*.c", "d/?.h", "none*", ".*", "d", "*/"};
  EACH(i, files) close(creat(files[i], 0600));
  EACH(i, patterns) {
    glob_t found;
    N(glob(patterns[i], i % 2 ? GLOB_MARK : GLOB_NOCHECK, NULL, &found));
    for (size_t j = 0; j < found.gl_pathc; j++)
      S(found.gl_pathv[j]);
    globfree(&found);
  }
  struct dirent **list;
  for (int i = 0, count = scandir(".", &list, is_shown, alphasort); i < count; i++)
    S(list[i]->d_name);
  E(scandir("a.c", &list, NULL, NULL));
  char name[] = "tXXXXXX.s", first[2], second[9] = "";
  int fd = mkstemps(name, 2);
  E(writev(fd, (struct iovec[]){{"abc", 3}, {"de", 2}}, 2));
  lseek(fd, 0, SEEK_SET);
  E(readv(fd, (struct iovec[]){{first, 2}, {second, 8}}, 2));
  S(second), S(name + 7);
  E(tcgetattr(fd, &(struct termios){0}));
}

static void dates(void) {
  const char *cases[][2] = {{"2024-02-29 23:05:09x", "%F %T"}, {"Tue, 3 March 98", "%a, %e %b %y"}, {"12:30 am", "%I:%M %p"}, {"7 PM", "%I %p"}, {"13", "%m"}, {"x", "%d"}, {"20240131", "%Y%m%d"}};
  EACH(i, cases) {
    struct tm t = {0};
    S(strptime(cases[i][0], cases[i][1], &t));
    printf("%d %d %d %d:%d:%d %d %d\n", t.tm_year, t.tm_mon, t.tm_mday, t.tm_hour, t.tm_min, t.tm_sec, t.tm_wday, t.tm_yday);
  }
}

int main(void) {
  expressions(), wildcards(), addresses(), listings(), dates();
  for (int number = 0; number < 32; number++)
    S(strsignal(number));
  struct termios t;
  memset(&t, 0x7f, sizeof t);
  cfmakeraw(&t);
  E(cfsetispeed(&t, B9600)), E(cfsetospeed(&t, 12345)), E(cfsetspeed(&t, B115200));
  printf("%x %x %x %x %d %d %o %o\n", t.c_iflag, t.c_oflag, t.c_cflag, t.c_lflag, t.c_cc[VMIN], t.c_cc[VTIME], cfgetispeed(&t), cfgetospeed(&t));
  return 0;
}
