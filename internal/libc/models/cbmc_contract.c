/* What CBMC's contracts need at run time: write sets, and the check of __CPROVER_is_fresh.

   The enforced function and each loop with a contract have a write set while they run. It
   holds the targets of the contract, and the objects that have been made since it was opened.
   A write must lie within every open set. */
#include <lutra/model.h>

int __lutra_same_object(const void *, const void *), __lutra_is_readable(const void *, size_t);
size_t __lutra_offset(const void *);
void __CPROVER_assert(int, const char *);

enum { MOST_SETS = 32, MOST_TARGETS = 256, MOST_OBJECTS = 1024, MOST_FRESH = 256 };

static struct target {
  const void *at;
  size_t size;
  int is_for_free;
} targets[MOST_TARGETS];
static const void *objects[MOST_OBJECTS];
/* Where the entries of each set start. Its objects run to the end, and its targets to the next set's. */
static struct set {
  int first_target, first_object, has_clause, is_of_loop;
  int errno_before, errno_is_any; /* at the start of a loop's turn */
} sets[MOST_SETS];
static int set_count, target_count, object_count;

void __lutra_open_write_set(int has_clause, int is_of_loop) {
  if (set_count == MOST_SETS)
    __lutra_refuse("a nest of more than 32 contracts");
  sets[set_count++] = (struct set){target_count, object_count, has_clause, is_of_loop};
}

void __lutra_close_write_set(void) {
  target_count = sets[--set_count].first_target;
  if (set_count == 0)
    object_count = 0;
}

void __lutra_add_target(const void *at, size_t size, int is_for_free) {
  if (target_count == MOST_TARGETS)
    __lutra_refuse("a nest of contracts with more than 256 targets");
  targets[target_count++] = (struct target){at, size, is_for_free};
}

void __lutra_note_object(const void *start) {
  if (set_count == 0)
    return;
  while (object_count > sets[set_count - 1].first_object && !__lutra_is_readable(objects[object_count - 1], 0))
    object_count--;
  if (object_count == MOST_OBJECTS)
    __lutra_refuse("a contract under which more than 1,024 objects are made");
  objects[object_count++] = start;
}

static int is_made_under(int set, const void *at) {
  int is_made = 0;
  for (int i = sets[set].first_object; i < object_count; i++)
    is_made |= __lutra_same_object(at, objects[i]);
  return is_made;
}

static int allows(int set, const void *at, size_t size, int is_for_free) {
  int allowed = is_made_under(set, at), end = set + 1 < set_count ? sets[set + 1].first_target : target_count;
  for (int i = sets[set].first_target; i < end; i++) {
    struct target *t = &targets[i];
    size_t offset = __lutra_offset(at) - __lutra_offset(t->at);
    allowed |= (t->is_for_free == is_for_free) & __lutra_same_object(at, t->at) & (size <= t->size) & (offset <= t->size - size);
  }
  return allowed;
}

/* A write that has a fault of its own is left to show that. A size of NO_LIMIT is unknown. */
void __lutra_check_write(const char *pointer, size_t offset, size_t size, size_t may_be_own) {
  for (int set = set_count; set-- > 0;) {
    const char *at = pointer + offset;
    if (allows(set, at, size, 0) | (size == 0) || (size != NO_LIMIT) & !__lutra_is_readable(at, size))
      continue;
    if (may_be_own)
      __lutra_refuse("a write by the C library that no assigns clause lists");
    if (!sets[set].has_clause)
      __lutra_refuse("a write to memory in a loop whose contract has no assigns clause");
    __CPROVER_assert(0, "the assigns clause allows this write");
  }
}

/* No clause can list the library's variables, so the induction would leave them as after one turn. */
void __lutra_check_own_write(void) {
  for (int set = 0; set < set_count; set++)
    if (sets[set].is_of_loop)
      __lutra_refuse("a change of the C library's state in a loop with a contract");
}

void __lutra_begin_turn(void) { sets[set_count - 1].errno_before = __lutra_errno; }

/* No clause need list errno. If a turn changes it, it gets any value, and the turn must be taken again. */
int __lutra_turn_changed_errno(void) {
  struct set *set = &sets[set_count - 1];
  if (set->errno_is_any || __lutra_errno == set->errno_before)
    return 0;
  set->errno_is_any = 1;
  __lutra_errno = __lutra_input(sizeof(int), SIGNED_INPUT);
  return 1;
}

void __lutra_check_free(const void *at) {
  for (int set = set_count; set-- > 0;)
    __CPROVER_assert(allows(set, at, 0, 1) || !__lutra_is_readable(at, 0), "the frees clause allows this");
}

/* A recursive call would have its precondition assumed, where it must be checked. */
void __lutra_begin_enforcing(void) {
  static int has_begun;
  if (has_begun++)
    __lutra_refuse("a second call of the function whose contract is enforced");
}

/* The objects that the clauses which are being checked have found fresh. */
static const void *fresh[MOST_FRESH];
static int fresh_count, is_checking, is_after_call;

void __lutra_checking_clauses(int begins, int are_postconditions) {
  is_checking = begins;
  is_after_call = are_postconditions;
  fresh_count = 0;
}

_Bool __lutra_is_fresh(const void *at, size_t size) {
  if (!is_checking)
    __lutra_refuse("__CPROVER_is_fresh outside the contract of a function");
  if (fresh_count == MOST_FRESH)
    __lutra_refuse("a contract with more than 256 fresh objects");
  if (!__lutra_is_readable(at, size))
    return 0;
  /* Where the contract replaces a call, a postcondition allocates. So the body must have made the object. */
  int is_new = !is_after_call || is_made_under(set_count - 1, at);
  for (int i = 0; i < fresh_count; i++)
    is_new &= !__lutra_same_object(at, fresh[i]);
  fresh[fresh_count++] = at;
  return is_new;
}
