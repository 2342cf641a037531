/* What every model includes: the engine's primitives, which icfg.Primitive
   documents, and a few names for working without forks.

   "?:", "&&", "||", "if" and "switch" fork on a symbolic value. "&", "|",
   comparisons, SELECT and reads at a symbolic index do not. */
#ifndef _LUTRA_MODEL_H
#define _LUTRA_MODEL_H 1
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ssize_t;
typedef unsigned long long u64;
typedef unsigned char byte;
#undef NULL
#define NULL ((void *)0)
#define NO_LIMIT ((size_t)-1)

u64 __lutra_input(int, int), __lutra_split(u64), __lutra_pin(u64);
unsigned __lutra_arbitrary(void);
int __lutra_may(int), __lutra_is_concrete(u64);
void __lutra_assume(int), __lutra_refuse(const char *), __lutra_premise(int);
int __lutra_alloc_fails(void), __lutra_call_fails(void), __lutra_observed(void);
void __lutra_exit(int), __lutra_abort(void), __lutra_fail(void);
void *__lutra_alloc(size_t), *__lutra_alloc_aligned(size_t, int constant), __lutra_free(void *);
/* Makes an object that only a static function of the models may free. */
void *__lutra_alloc_reserved(size_t, int constant);
void __lutra_copy(void *, const void *, size_t), __lutra_fill(void *, int, size_t);
/* A constant: whether the program itself names a function. Code behind a zero is not linked. */
int __lutra_links(const char *literal);
/* An optional fault of the user's call, where holds is not zero. The strings are literals. */
void __lutra_check(int holds, const char *cause, const char *detail);
#define SELECT __lutra_select

/* The arguments of __lutra_input and __lutra_premise, and the bits of __lutra_observed. */
enum { BOOL_INPUT = 1, SIGNED_INPUT, UNSIGNED_INPUT, FLOAT_INPUT };
enum { FILES_PREMISE = 2, ENVIRONMENT_PREMISE, ALLOCATIONS_PREMISE, CALLS_PREMISE, DESCRIPTORS_PREMISE,
       SIGNALS_PREMISE, CLOCK_PREMISE, STATE_PREMISE, CHOICES_PREMISE, WEAK_NAMES_PREMISE, STACK_PREMISE,
       FIRST_CALL_PREMISE, SYSTEM_PREMISE };
enum { RESULT_OBSERVED = 1, ERRNO_OBSERVED, EXEC_OBSERVED = 4 };

/* Only code that ran before the entry can have set another locale. */
#define IN_C_LOCALE() __lutra_premise(STATE_PREMISE)

/* The byte at p where live holds, and zero, with p unchecked, where it does
   not. A scan that reads this way while __lutra_may(live) never forks. */
#define BYTE_IF(live, p) (*SELECT(live, (const byte *)(p), (const byte *)""))
/* Faults unless size bytes at p may be read. */
#define REQUIRE_BYTES(p, size)                                  \
  do {                                                          \
    volatile byte __checked = BYTE_IF((size) > 0, p);           \
    __checked = BYTE_IF((size) > 0, (const byte *)(p) + (size) - 1); \
  } while (0)
#define IN_RANGE(c, low, high) ((unsigned)(c) - (low) <= (unsigned)(high) - (low))
#define IS_DIGIT(c) IN_RANGE(c, '0', '9')
#define IS_SPACE(c) (((c) == ' ') | IN_RANGE(c, '\t', '\r'))
#define TO_LOWER(c) SELECT(IN_RANGE(c, 'A', 'Z'), (c) + 32, (c) + 0)
#define MIN(a, b) SELECT((a) < (b), a, b)

#ifndef __lutra_errno /* as a native build has it */
extern _Thread_local int __lutra_errno;
#endif
size_t __lutra_strlen(const char *);
#endif
