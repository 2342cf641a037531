/* POSIX's regular expressions, with GNU's operators, by recursive descent and backtracking. Of
   the longest matches, that which a greedy matcher meets first gives the groups. Forms on
   which POSIX is silent are refused, unless they are common. */
#include <lutra/classes.h>

void *malloc(size_t), free(void *);

enum { EXTENDED = 1, ANY_CASE = 2, BY_LINE = 4, NO_GROUPS = 8 };
enum { NOT_FIRST = 1, NOT_LAST = 2, BOUNDED = 4 };
enum { NO_MATCH = 1, BAD_PATTERN, BAD_ESCAPE = 5, BAD_REFERENCE, BAD_BRACKET, BAD_PARENTHESIS, BAD_RANGE = 11, NO_SPACE, BAD_REPETITION };
enum { MOST_GROUPS = 32, ENDLESS = 1 << 15 };

struct node {
  enum { EMPTY, CHARACTER, SET, ANCHOR, GROUP, REFERENCE, REPEAT, SEQUENCE, CHOICE } kind;
  int value, most; /* the character, anchor, group, or least count; for a set, whether it is negated */
  struct node *left, *right;
  const byte *ranges; /* of a set: most pairs of bounds */
};

struct compiled {
  int flags;
  struct node *root, nodes[];
};

/* regex_t. */
struct expression {
  struct compiled *compiled;
  size_t private[5], groups;
  unsigned bits;
};

struct parser {
  const char *at;
  int flags, error, groups, closed, depth;
  struct node *free_node;
  byte *free_range;
};

#define FOLDED(flags, c) ((flags) & ANY_CASE ? TO_LOWER((byte)(c)) : (byte)(c))
#define IS_EXTENDED(p) ((p)->flags & EXTENDED)

static struct node *make(struct parser *p, struct node node) {
  *p->free_node = node;
  return p->free_node++;
}

static struct node *reject(struct parser *p, int error) {
  p->error = p->error ? p->error : error;
  p->at = "";
  return make(p, (struct node){EMPTY});
}

/* The length of an operator that is next, which a basic expression writes with a backslash, or 0. */
static int sees(struct parser *p, int operator) { return IS_EXTENDED(p) ? *p->at == operator : 2 * (*p->at == '\\' && p->at[1] == operator); }

static int takes(struct parser *p, int operator) {
  int length = sees(p, operator);
  return length && (p->at += length);
}

static struct node *set_of(struct parser *p, const char *ranges, int negated) {
  return make(p, (struct node){SET, negated, __lutra_strlen(ranges) / 2, .ranges = (const byte *)ranges});
}

static struct node *bracket(struct parser *p) {
  int negated = *p->at == '^';
  const char *at = p->at + negated;
  byte *first = p->free_range, *next = first;
  if (!*at)
    return reject(p, BAD_PATTERN);
  for (const char *start = at; *at != ']' || at == start;) {
    if (!*at)
      return reject(p, BAD_BRACKET);
    if (*at == '[' && (at[1] == ':' || at[1] == '=' || at[1] == '.')) {
      size_t length;
      const char *ranges = at[1] == ':' ? class_ranges(at + 2, &length) : NULL;
      if (!ranges || at[2 + length] == '-' && at[3 + length] != ']')
        __lutra_refuse("this class in a regular expression");
      for (at += 2 + length; *ranges;)
        *next++ = *ranges++;
      continue;
    }
    byte low = *at++, high = low;
    if (*at == '-' && at[1] != ']') {
      if (!at[1] || at[1] == '[' || at[2] == '-' && at[3] != ']')
        __lutra_refuse("this range in a regular expression");
      high = at[1], at += 2;
      if (p->flags & ANY_CASE && low != high && !(IN_RANGE(low, 'a', high) && high <= 'z' || IN_RANGE(low, 'A', high) && high <= 'Z' || low < high && high < 'A'))
        __lutra_refuse("this range in a regular expression");
      if (high < low)
        return reject(p, BAD_RANGE);
    }
    *next++ = low, *next++ = high;
  }
  if (negated && p->flags & BY_LINE)
    *next++ = '\n', *next++ = '\n';
  p->at = at + 1, p->free_range = next;
  return make(p, (struct node){SET, negated, (next - first) / 2, .ranges = first});
}

static struct node *escape(struct parser *p) {
  int c = (byte)*p->at;
  if (!c)
    return reject(p, BAD_ESCAPE);
  p->at++;
  if (IN_RANGE(c, '1', '9'))
    return p->closed >> (c - '0') & 1 ? make(p, (struct node){REFERENCE, c - '0'}) : reject(p, BAD_REFERENCE);
  switch (c) {
  case 'w': case 'W': return set_of(p, "09AZaz__", c == 'W');
  case 's': case 'S': return set_of(p, "\t\r  ", c == 'S');
  case '<': case '>': case 'b': case 'B': case '`': case '\'': return make(p, (struct node){ANCHOR, c});
  }
  if (p->flags & ANY_CASE && IN_RANGE(c | 32, 'a', 'z'))
    __lutra_refuse("an escaped letter in a regular expression that ignores case");
  return make(p, (struct node){CHARACTER, c});
}

static struct node *choice(struct parser *p);

static int ends_branch(struct parser *p) { return !*p->at || sees(p, '|') || sees(p, ')') && p->depth; }

static struct node *atom(struct parser *p, int is_first) {
  if (takes(p, '(')) {
    int group = ++p->groups;
    if (group == MOST_GROUPS)
      __lutra_refuse("more than 31 groups in a regular expression");
    p->depth++;
    struct node *inner = choice(p);
    p->depth--, p->closed |= 1u << group;
    return takes(p, ')') ? make(p, (struct node){GROUP, group, .left = inner}) : reject(p, BAD_PARENTHESIS);
  }
  if (sees(p, '{') || IS_EXTENDED(p) && (*p->at == '*' || *p->at == '+' || *p->at == '?'))
    return reject(p, BAD_REPETITION);
  if (!IS_EXTENDED(p) && sees(p, ')'))
    return reject(p, BAD_PARENTHESIS);
  int c = (byte)*p->at++;
  if (c == '^' && (IS_EXTENDED(p) || is_first) || c == '$' && (IS_EXTENDED(p) || ends_branch(p)))
    return make(p, (struct node){ANCHOR, c});
  if (c == '.')
    return set_of(p, p->flags & BY_LINE ? "\n\n" : "", 1);
  return c == '[' ? bracket(p) : c == '\\' ? escape(p) : make(p, (struct node){CHARACTER, FOLDED(p->flags, c)});
}

static int number(struct parser *p, int missing) {
  int value = 0;
  if (!IS_DIGIT(*p->at))
    return missing;
  while (IS_DIGIT(*p->at) && value < ENDLESS)
    value = 10 * value + *p->at++ - '0';
  return value < ENDLESS ? __lutra_split(value) : -1;
}

/* Reads the operator of a repetition, if one is next. */
static int bounds(struct parser *p, int *least, int *most) {
  *least = 0, *most = ENDLESS;
  if (*p->at == '*')
    return p->at++, 1;
  if (takes(p, '+'))
    return *least = 1;
  if (takes(p, '?'))
    return *most = 1;
  if (!takes(p, '{'))
    return 0;
  *least = number(p, *p->at == ',' ? 0 : -1);
  *most = *p->at == ',' ? (p->at++, number(p, ENDLESS)) : *least;
  if (*least < 0 || *most < *least || !takes(p, '}'))
    __lutra_refuse("a malformed interval in a regular expression");
  return 1;
}

static struct node *branch(struct parser *p) {
  struct node *whole = NULL;
  while (!ends_branch(p)) {
    struct node *piece = atom(p, !whole);
    for (int least, most; piece->kind != ANCHOR && bounds(p, &least, &most);) {
      if (piece->kind == REPEAT && !IS_EXTENDED(p))
        __lutra_refuse("two repetitions in a row in a basic regular expression");
      piece = make(p, (struct node){REPEAT, least, most, piece});
    }
    whole = whole ? make(p, (struct node){SEQUENCE, .left = whole, .right = piece}) : piece;
  }
  return whole ? whole : make(p, (struct node){EMPTY});
}

/* A branch cannot refer to the groups of another. */
static struct node *choice(struct parser *p) {
  int before = p->closed;
  struct node *whole = branch(p);
  while (takes(p, '|')) {
    int closed = p->closed;
    p->closed = before;
    struct node *next = branch(p);
    p->closed |= closed;
    whole = make(p, (struct node){CHOICE, .left = whole, .right = next});
  }
  return whole;
}

int regcomp(struct expression *to, const char *pattern, int flags) {
  IN_C_LOCALE();
  size_t length = __lutra_strlen(pattern), nodes = 3 * length + 2;
  struct compiled *compiled = malloc(sizeof *compiled + nodes * sizeof *compiled->nodes + 2 * length);
  *to = (struct expression){0};
  if (!compiled)
    return NO_SPACE;
  struct parser p = {pattern, flags, .free_node = compiled->nodes, .free_range = (byte *)(compiled->nodes + nodes)};
  compiled->flags = flags, compiled->root = choice(&p);
  if (p.error)
    return free(compiled), p.error;
  *to = (struct expression){compiled, .groups = p.groups};
  return 0;
}

void regfree(struct expression *expression) {
  free(expression->compiled);
  expression->compiled = NULL;
}

/* regmatch_t. */
struct span { int start, end; };

struct matcher {
  const byte *text;
  int length, flags, options, longest;
  struct span groups[MOST_GROUPS], best[MOST_GROUPS];
};

/* What is left to do once a part of node has matched. That part began at start. */
struct rest {
  const struct node *node;
  int start, count;
  const struct rest *next;
};

static int is_word_at(struct matcher *m, int at) { return at >= 0 && at < m->length && in_ranges("09AZaz__", m->text[at]); }

static int is_anchored(struct matcher *m, int anchor, int at) {
  switch (anchor) {
  case '^': return at == 0 ? !(m->options & NOT_FIRST) : m->flags & BY_LINE && m->text[at - 1] == '\n';
  case '$': return at == m->length ? !(m->options & NOT_LAST) : m->flags & BY_LINE && m->text[at] == '\n';
  case '`': return at == 0;
  case '\'': return at == m->length;
  }
  int before = is_word_at(m, at - 1), after = is_word_at(m, at);
  return anchor == '<' ? !before && after : anchor == '>' ? before && !after : (before != after) == (anchor == 'b');
}

static int in_set(const struct node *set, int c, int flags) {
  int other = flags & ANY_CASE ? SELECT(IN_RANGE(c | 32, 'a', 'z'), c ^ 32, c) : c, found = 0;
  for (const byte *range = set->ranges; range < set->ranges + 2 * set->most; range += 2)
    found |= IN_RANGE(c, range[0], range[1]) | IN_RANGE(other, range[0], range[1]);
  return found != set->value;
}

static void match(struct matcher *m, const struct node *n, int at, const struct rest *rest);
static void go_on(struct matcher *m, int at, const struct rest *rest);

static void repeat(struct matcher *m, const struct node *n, int at, int count, const struct rest *rest) {
  if (count < n->most)
    match(m, n->left, at, &(struct rest){n, at, count + 1, rest});
  if (count >= n->value)
    go_on(m, at, rest);
}

static void go_on(struct matcher *m, int at, const struct rest *rest) {
  if (!rest) {
    if (at > m->longest)
      m->longest = at, __lutra_copy(m->best, m->groups, sizeof m->best);
    return;
  }
  const struct node *n = rest->node;
  if (n->kind == SEQUENCE) {
    match(m, n->right, at, rest->next);
  } else if (n->kind == GROUP) {
    struct span before = m->groups[n->value];
    m->groups[n->value] = (struct span){rest->start, at};
    go_on(m, at, rest->next);
    m->groups[n->value] = before;
  } else if (at > rest->start || rest->count < n->value) {
    repeat(m, n, at, rest->count, rest->next);
  } else if (rest->count <= 1 || rest->count == n->value) {
    go_on(m, at, rest->next); /* an empty turn is the last, and only where it is needed */
  }
}

static void match(struct matcher *m, const struct node *n, int at, const struct rest *rest) {
  if (m->longest == m->length)
    return;
  switch (n->kind) {
  case EMPTY: return go_on(m, at, rest);
  case ANCHOR: return is_anchored(m, n->value, at) ? go_on(m, at, rest) : (void)0;
  case CHARACTER: return at < m->length && FOLDED(m->flags, m->text[at]) == n->value ? go_on(m, at + 1, rest) : (void)0;
  case SET: return at < m->length && in_set(n, m->text[at], m->flags) ? go_on(m, at + 1, rest) : (void)0;
  case GROUP: case SEQUENCE: return match(m, n->left, at, &(struct rest){n, at, 0, rest});
  case REPEAT: return repeat(m, n, at, 0, rest);
  case CHOICE: return match(m, n->left, at, rest), match(m, n->right, at, rest);
  case REFERENCE: break;
  }
  struct span group = m->groups[__lutra_split(n->value)];
  for (int i = group.start; i < group.end; i++, at++)
    if (at == m->length || FOLDED(m->flags, m->text[at]) != FOLDED(m->flags, m->text[i]))
      return;
  if (group.start >= 0)
    go_on(m, at, rest);
}

int regexec(const struct expression *expression, const char *text, size_t count, struct span *spans, int options) {
  IN_C_LOCALE();
  __lutra_premise(CHOICES_PREMISE); /* for the groups of an ambiguous match, and the memory that glibc needs */
  const struct compiled *compiled = expression->compiled;
  int start = options & BOUNDED ? spans->start : 0;
  struct matcher m = {(const byte *)text, options & BOUNDED ? spans->end : __lutra_strlen(text), compiled->flags, options, -1};
  __lutra_fill(m.groups, -1, sizeof m.groups);
  for (; start <= m.length && (match(&m, compiled->root, start, NULL), m.longest < 0);)
    start++;
  if (m.longest < 0)
    return NO_MATCH;
  m.best[0] = (struct span){start, m.longest};
  for (size_t i = 0; i < count && !(m.flags & NO_GROUPS); i++)
    spans[i] = i < MOST_GROUPS ? m.best[i] : (struct span){-1, -1};
  return 0;
}

size_t regerror(int code, const struct expression *expression, char *to, size_t room) {
  static const char *const messages[] = {
      "Success", "No match", "Invalid regular expression", "Invalid collation character", "Invalid character class name",
      "Trailing backslash", "Invalid back reference", "Unmatched [, [^, [:, [., or [=", "Unmatched ( or \\(", "Unmatched \\{",
      "Invalid content of \\{\\}", "Invalid range end", "Memory exhausted", "Invalid preceding regular expression",
  };
  IN_C_LOCALE();
  if ((unsigned)code > BAD_REPETITION)
    __lutra_refuse("this code in regerror");
  const char *message = messages[__lutra_split(code)];
  size_t length = __lutra_strlen(message);
  if (room) {
    __lutra_copy(to, message, MIN(length, room - 1));
    to[MIN(length, room - 1)] = 0;
  }
  return length + 1;
}
