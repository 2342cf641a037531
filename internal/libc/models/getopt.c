/* Command-line options, with glibc's reordering of operands. A short option
   forks only on the kind of argument that it takes, and a long one only on
   which option it names. */
#include <getopt.h>
#include <lutra/format.h>
#include <lutra/stream.h>
#include <lutra/string.h>

char *__lutra_getenv(const char *);

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

static enum { UNSTARTED, PERMUTE, STOP_AT_OPERAND, RETURN_OPERANDS } order;
static char *cluster;                  /* the short options that are left in argv[optind] */
static int first_operand, end_operand; /* the operands passed over, which must move behind the options */
static int rejected;

struct call {
  int argc;
  char **argv;
  const char *letters;
  const struct option *options;
  int *index;
  int long_only, keeps_order;
  int complains, missing; /* missing is the result when an argument is */
};

#define COMPLAIN(call, format, ...) \
  ((call)->complains ? __lutra_fprintf(stderr, "%s: " format, (call)->argv[0], __VA_ARGS__) : 0)

enum { NOT_LONG = -2 };

static void move_operands_behind(char **argv) {
  if (first_operand == end_operand)
    first_operand = end_operand = optind;
  for (; end_operand < optind; first_operand++, end_operand++) {
    char *option = argv[end_operand];
    for (int i = end_operand; i > first_operand; i--)
      argv[i] = argv[i - 1];
    argv[first_operand] = option;
  }
}

static int is_operand(const char *word) {
  int dash = word[0] == '-';
  return BYTE_IF(dash, word + 1) == 0;
}

static int starts_with(const char *name, const char *prefix, size_t n) {
  int same = 1;
  for (size_t i = 0; i < n; i++) {
    if (!name[i])
      return 0;
    same &= name[i] == prefix[i];
  }
  return same;
}

static void complain_of_ambiguity(struct call *call, const char *dashes, const char *text, size_t n, int first) {
  COMPLAIN(call, "option '%s%s' is ambiguous; possibilities:", dashes, text);
  if (!call->complains || __lutra_discards(stderr))
    return;
  const struct option *chosen = &call->options[first];
  for (const struct option *o = call->options; o->name; o++)
    if (starts_with(o->name, text, n) && (o == chosen || call->long_only || o->has_arg != chosen->has_arg ||
                                          o->flag != chosen->flag || o->val != chosen->val))
      __lutra_fprintf(stderr, " '%s%s'", dashes, o->name);
  __lutra_fprintf(stderr, "\n");
}

/* The index of the option that the n characters name or abbreviate, or -1. */
static int match(struct call *call, const char *text, size_t n, int *ambiguous) {
  int exact = -1, first = -1, has_arg = 0, val = 0, *flag = NULL, rivals = 0;
  for (int i = 0; call->options[i].name; i++) {
    const struct option *o = &call->options[i];
    int fits = starts_with(o->name, text, n);
    if (!__lutra_may(fits))
      continue;
    if (!o->name[n])
      exact = SELECT(fits & (exact < 0), i, exact);
    int is_first = fits & (first < 0);
    rivals |= fits & !is_first & (call->long_only | (o->has_arg != has_arg) | (o->flag != flag) | (o->val != val));
    first = SELECT(is_first, i, first);
    has_arg = SELECT(is_first, o->has_arg, has_arg);
    flag = SELECT(is_first, o->flag, flag);
    val = SELECT(is_first, o->val, val);
  }
  *ambiguous = rivals & (exact < 0);
  return SELECT(exact < 0, first, exact);
}

static int long_option(struct call *call, const char *dashes, char *text) {
  size_t n = 0;
  while ((text[n] != 0) & (text[n] != '='))
    n++;
  int ambiguous, index = match(call, text, n, &ambiguous);
  if (call->long_only && !dashes[1] && index < 0 && __lutra_strchr(call->letters, *text))
    return NOT_LONG;
  optind++;
  if (ambiguous) {
    complain_of_ambiguity(call, dashes, text, n, index);
    rejected = 0;
    return '?';
  }
  if (index < 0) {
    COMPLAIN(call, "unrecognized option '%s%s'\n", dashes, text);
    rejected = 0;
    return '?';
  }
  index = __lutra_split(index);
  const struct option *o = &call->options[index];
  if (text[n]) {
    if (o->has_arg == no_argument) {
      COMPLAIN(call, "option '%s%s' doesn't allow an argument\n", dashes, o->name);
      rejected = o->val;
      return '?';
    }
    optarg = text + n + 1;
  } else if (o->has_arg == required_argument) {
    if (optind >= call->argc) {
      COMPLAIN(call, "option '%s%s' requires an argument\n", dashes, o->name);
      rejected = o->val;
      return call->missing;
    }
    optarg = call->argv[optind++];
  }
  if (call->index)
    *call->index = index;
  if (!o->flag)
    return o->val;
  *o->flag = o->val;
  return 0;
}

enum kind { UNKNOWN, PLAIN, REQUIRED, OPTIONAL, LONG_NAME };

static enum kind kind_of(struct call *call, char c) {
  int kind = UNKNOWN;
  for (const char *at = call->letters; *at; at++)
    if (*at != ':' && *at != ';') {
      int own = at[1] == ':' ? REQUIRED + (at[2] == ':') : *at == 'W' && at[1] == ';' && call->options ? LONG_NAME : PLAIN;
      kind = SELECT((c == *at) & (kind == UNKNOWN), own, kind);
    }
  return __lutra_split(kind);
}

static int short_option(struct call *call) {
  char c = *cluster++;
  enum kind kind = kind_of(call, c);
  char *rest = *cluster ? cluster : NULL;
  if (!rest || kind > PLAIN) {
    optind++;
    cluster = NULL;
  }
  if (kind == UNKNOWN) {
    COMPLAIN(call, "invalid option -- '%c'\n", c);
    rejected = c;
    return '?';
  }
  if (kind == PLAIN)
    return c;
  if (!rest && kind != OPTIONAL) {
    if (optind >= call->argc) {
      COMPLAIN(call, "option requires an argument -- '%c'\n", c);
      rejected = c;
      return call->missing;
    }
    rest = call->argv[optind++];
  }
  if (kind == LONG_NAME) {
    optind--;
    call->long_only = 0;
    return long_option(call, "-W ", rest);
  }
  optarg = rest;
  return c;
}

/* Moves optind to the next word to look at, and gives 0 if there is none. */
static int advance(struct call *call) {
  if (end_operand > optind)
    end_operand = optind;
  if (first_operand > optind)
    first_operand = optind;
  if (order == PERMUTE) {
    move_operands_behind(call->argv);
    while (optind < call->argc && is_operand(call->argv[optind]))
      optind++;
    end_operand = optind;
  }
  if (optind < call->argc && __lutra_strncmp(call->argv[optind], "--", 3) == 0) {
    optind++;
    move_operands_behind(call->argv);
    optind = end_operand = call->argc;
  }
  if (optind < call->argc)
    return 1;
  if (first_operand != end_operand)
    optind = first_operand;
  return 0;
}

static int next_option(struct call *call) {
  char mode = *call->letters;
  __lutra_premise(STATE_PREMISE);
  if (optind == 0 || order == UNSTARTED) {
    first_operand = end_operand = optind += !optind;
    cluster = NULL;
    order = mode == '-' ? RETURN_OPERANDS : mode == '+' || call->keeps_order || __lutra_getenv("POSIXLY_CORRECT") ? STOP_AT_OPERAND : PERMUTE;
  }
  call->letters += mode == '-' || mode == '+';
  call->missing = *call->letters == ':' ? ':' : '?';
  call->complains = opterr && call->missing == '?';
  if (cluster)
    return short_option(call);
  if (!advance(call))
    return -1;
  char *word = call->argv[optind];
  if (is_operand(word)) {
    if (order == STOP_AT_OPERAND)
      return -1;
    optarg = call->argv[optind++];
    return 1;
  }
  if (call->options && word[1] == '-')
    return long_option(call, "--", word + 2);
  if (call->options && call->long_only && (word[2] || !__lutra_strchr(call->letters, word[1]))) {
    int result = long_option(call, "-", word + 1);
    if (result != NOT_LONG)
      return result;
  }
  cluster = word + 1;
  return short_option(call);
}

static int parse(struct call call) {
  optarg = NULL;
  int result = call.argc < 1 ? -1 : next_option(&call);
  optopt = rejected;
  return result;
}

int getopt(int argc, char *const *argv, const char *letters) { return parse((struct call){argc, (char **)argv, letters}); }

/* What <unistd.h> makes of getopt for a program that asks for POSIX. */
int __posix_getopt(int argc, char *const *argv, const char *letters) {
  return parse((struct call){argc, (char **)argv, letters, .keeps_order = 1});
}

int getopt_long(int argc, char *const *argv, const char *letters, const struct option *options, int *index) {
  return parse((struct call){argc, (char **)argv, letters, options, index});
}

int getopt_long_only(int argc, char *const *argv, const char *letters, const struct option *options, int *index) {
  return parse((struct call){argc, (char **)argv, letters, options, index, 1});
}
