/* Functions to call at exit. process.c reaches them through a hook, so that a
   program that registers none does not load this file. */
#include <lutra/errors.h>
#include <lutra/model.h>

extern void (*__lutra_exit_hook)(int);

/* glibc allocates room for more than FIRST_HANDLERS, of which its start-up takes some. */
enum { FIRST_HANDLERS = 28, MOST_HANDLERS = 64 };

/* Whether there is room for one more after count. glibc asserts that it is not null. */
static int has_room(int count, int is_null) {
  if (is_null)
    __lutra_fail();
  if (count == MOST_HANDLERS)
    __lutra_refuse("more than 64 exit handlers");
  if (__lutra_observed() & RESULT_OBSERVED)
    __lutra_premise(STATE_PREMISE); /* earlier code may have taken the room */
  return count < FIRST_HANDLERS || !ALLOCATION_FAILS();
}

/* One of the three functions is set. */
struct handler {
  void (*plain)(void);
  void (*with_status)(int, void *);
  void (*with_argument)(void *);
  void *argument;
};

static struct handler handlers[MOST_HANDLERS];
static int handler_count;

/* A handler may register others, or call exit again. */
static void run_handlers(int status) {
  while (handler_count > 0) {
    struct handler last = handlers[--handler_count];
    if (last.with_status)
      last.with_status(status, last.argument);
    else if (last.with_argument)
      last.with_argument(last.argument);
    else
      last.plain();
  }
}

static int add(struct handler handler) {
  if (!has_room(handler_count, !handler.plain && !handler.with_status && !handler.with_argument))
    return -1;
  __lutra_exit_hook = run_handlers;
  handlers[handler_count++] = handler;
  return 0;
}

int atexit(void (*f)(void)) { return add((struct handler){.plain = f}); }

int on_exit(void (*f)(int, void *), void *argument) {
  return add((struct handler){.with_status = f, .argument = argument});
}

int __cxa_atexit(void (*f)(void *), void *argument, void *library) {
  return add((struct handler){.with_argument = f, .argument = argument});
}

static void (*quick_handlers[MOST_HANDLERS])(void);
static int quick_count;

int at_quick_exit(void (*f)(void)) {
  if (!has_room(quick_count, !f))
    return -1;
  quick_handlers[quick_count++] = f;
  return 0;
}

void quick_exit(int status) {
  __lutra_premise(STATE_PREMISE);
  while (quick_count > 0)
    quick_handlers[--quick_count]();
  __lutra_exit(status);
}
