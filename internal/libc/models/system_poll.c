/* select, poll and epoll. Whether the standard input or a peer has something to read is an input. */
#include <lutra/system.h>

enum { READABLE = 1, WRITABLE = 4, NOT_OPEN = 0x20, MOST_SELECTED = 1024 };

/* With eager set, all that may be ready is. */
static int is_ready(int fd, int for_writing, int eager) {
  enum readiness readiness = __lutra_readiness(fd, for_writing);
  return readiness == IS_READY || readiness == MAY_BE_READY && (eager || !ANY(byte, "idle"));
}

static int ready_events(int fd, int wanted, int eager) {
  return (wanted & READABLE && is_ready(fd, 0, eager) ? READABLE : 0) | (wanted & WRITABLE && is_ready(fd, 1, eager) ? WRITABLE : 0);
}

/* Evaluates count, which uses the name eager, until it is not zero or the time is up. */
#define WAIT_FOR(count, has_limit)                             \
  ({                                                           \
    int eager = 0, found = count;                              \
    if (!found && !(has_limit) && !(eager = 1, found = count)) \
      __lutra_refuse("waiting for ever");                      \
    found;                                                     \
  })

#define IN_SET(set, fd) ((set) && (set)[(fd) / 8] >> (fd) % 8 & 1)

static int count_selected(int limit, byte *sets[2], byte ready[2][ALL_DESCRIPTORS / 8], int eager) {
  int count = 0;
  for (int fd = 0; fd < limit; fd++)
    for (int way = 0; way < 2; way++) {
      if (!IN_SET(sets[way], fd))
        continue;
      if (!__lutra_is_open(fd))
        return -1;
      if (fd < ALL_DESCRIPTORS && is_ready(fd, way, eager))
        ready[way][fd / 8] |= 1 << fd % 8, count++;
    }
  return count;
}

static int select_among(int limit, byte *reading, byte *writing, byte *failing, int has_limit) {
  if (limit < 0)
    return FAIL(EINVAL);
  if (SYSTEM_FAILS())
    return -1;
  limit = __lutra_split(MIN(limit, (int)MOST_SELECTED));
  byte *sets[] = {reading, writing, failing}, ready[3][ALL_DESCRIPTORS / 8] = {0};
  int count = WAIT_FOR(count_selected(limit, sets, ready, eager), has_limit);
  size_t size = (limit + 8 * sizeof(long) - 1) / (8 * sizeof(long)) * sizeof(long);
  for (int i = 0; i < 3 && count >= 0; i++)
    if (sets[i]) {
      __lutra_fill(sets[i], 0, size);
      __lutra_copy(sets[i], ready[i], MIN(size, sizeof ready[i]));
    }
  return count;
}

/* A limit is a struct timeval or a struct timespec. */
DEFINE(int, select, int count, void *reading, void *writing, void *failing, long *limit) {
  if (limit && (limit[0] | limit[1]) < 0)
    return FAIL(EINVAL);
  int ready = select_among(count, reading, writing, failing, limit != NULL);
  if (limit && ready == 0)
    limit[0] = limit[1] = 0;
  return ready;
}

DEFINE(int, pselect, int count, void *reading, void *writing, void *failing, const long *limit, const void *mask) {
  return limit && (limit[0] | limit[1]) < 0 ? FAIL(EINVAL) : select_among(count, reading, writing, failing, limit != NULL);
}

struct polled {
  int fd;
  short wanted, found;
};

static int count_polled(struct polled *list, unsigned long length, int eager) {
  int count = 0, error = __lutra_errno;
  for (struct polled *p = list; p < list + length; p++) {
    p->found = p->fd < 0 ? 0 : __lutra_is_open(p->fd) ? ready_events(p->fd, p->wanted, eager) : NOT_OPEN;
    count += p->found != 0;
  }
  __lutra_errno = error;
  return count;
}

static int poll_among(struct polled *list, unsigned long length, int has_limit) {
  return SYSTEM_FAILS() ? -1 : WAIT_FOR(count_polled(list, length, eager), has_limit);
}

DEFINE(int, poll, struct polled *list, unsigned long length, int limit) { return poll_among(list, length, limit >= 0); }
DEFINE(int, ppoll, struct polled *list, unsigned long length, const long *limit, const void *mask) { return poll_among(list, length, limit != NULL); }

struct
#ifdef __x86_64__
    __attribute__((packed))
#endif
    event {
  unsigned events;
  u64 data;
};

/* A descriptor is in one set at most, and only while it has the peer that it had. */
static struct watch {
  struct peer *set, *peer;
  struct event event;
} watches[ALL_DESCRIPTORS];

static int open_event_set(int flags) { return SYSTEM_FAILS() ? -1 : __lutra_open_peer((struct peer){EVENT_SET}, flags); }

static struct peer *event_set_at(int fd) {
  if (!__lutra_is_open(fd) || SYSTEM_FAILS())
    return NULL;
  struct peer *set = __lutra_peer_of(fd);
  return set && set->kind == EVENT_SET || !FAIL(EINVAL) ? set : NULL;
}

DEFINE(int, epoll_create, int size) { return size <= 0 ? FAIL(EINVAL) : open_event_set(0); }
DEFINE(int, epoll_create1, int flags) { return open_event_set(flags); }

DEFINE(int, epoll_ctl, int set_fd, int operation, int fd, struct event *event) {
  enum { ADD_WATCH = 1, REMOVE_WATCH, CHANGE_WATCH, ONE_SHOT = 1 << 30 };
  struct peer *set = event_set_at(set_fd);
  if (!set || !__lutra_is_open(fd) || !IN_RANGE(operation, ADD_WATCH, CHANGE_WATCH) && FAIL(EINVAL))
    return -1;
  struct watch *w = &watches[__lutra_split(fd) % ALL_DESCRIPTORS];
  struct peer *peer = __lutra_peer_of(fd);
  int is_watched = w->set && w->peer == peer;
  if (is_watched && w->set != set || operation != REMOVE_WATCH && (event->events & ONE_SHOT || (int)event->events < 0 && event->events & WRITABLE))
    __lutra_refuse("a descriptor in two sets of epoll, EPOLLONESHOT, or EPOLLET for writing");
  if (is_watched == (operation == ADD_WATCH))
    return FAIL(is_watched ? EEXIST : ENOENT);
  *w = operation == REMOVE_WATCH ? (struct watch){0} : (struct watch){set, peer, *event};
  return 0;
}

static int count_watched(struct peer *set, struct event *to, int room, int eager) {
  int count = 0, error = __lutra_errno;
  for (int fd = 0; fd < ALL_DESCRIPTORS && count < room; fd++) {
    struct watch *w = &watches[fd];
    if (w->set != set || !__lutra_is_open(fd) || __lutra_peer_of(fd) != w->peer)
      continue;
    int found = ready_events(fd, w->event.events, eager);
    if (found)
      to[count] = w->event, to[count++].events = found;
  }
  __lutra_errno = error;
  return count;
}

DEFINE(int, epoll_wait, int set_fd, struct event *to, int room, int limit) {
  struct peer *set = event_set_at(set_fd);
  return !set ? -1 : room <= 0 ? FAIL(EINVAL) : WAIT_FOR(count_watched(set, to, room, eager), limit >= 0);
}
