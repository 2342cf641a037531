/* No guard: each inclusion reads NDEBUG anew. */
#include <features.h>
void __assert_fail(const char *, const char *, unsigned, const char *) __NORETURN;
#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, 0))
#endif
#undef static_assert
#define static_assert _Static_assert
