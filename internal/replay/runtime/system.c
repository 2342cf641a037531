/* <lutra/system.h> for a native run. The models of the system then run as they did in the
   engine, on the witness's inputs, so that a replay opens no socket and starts no process. A
   peer's descriptor is one on an empty file, which reading and writing pass over. */
#undef MIN
#undef ALLOCATION_FAILS
#undef CALL_FAILS
#define __lutra_select(condition, a, b) ((condition) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define ALLOCATION_FAILS() 0
#define CALL_FAILS() 0
#define __lutra_errno (*__errno_location())
#define __lutra_premise(part) ((void)0)
#define __lutra_split(x) (x)
#define __lutra_links(name) 1
#define CHILD_MAY_EXEC() 1
#define __lutra_symbolic(at, size, name) __VERIFIER_nondet_memory(at, size)
#define __lutra_copy memmove
#define __lutra_fill memset
#define __lutra_strlen strlen
#define __lutra_strncmp strncmp
#define __lutra_parse_address inet_pton
#define __lutra_format_address inet_ntop
/* The harness gives a model its public name only if the program has no definition of its own. */
#define DEFINE(type, name, ...) type lutra_##name(__VA_ARGS__)

void __VERIFIER_nondet_memory(void *, size_t), __gcov_dump(void) __attribute__((weak));
int inet_pton(int, const char *, void *);
const char *inet_ntop(int, const void *, char *, unsigned);
FILE *_IO_fdopen(int, const char *);

/* The witness has ended before this. */
void __lutra_refuse(const char *what) {
  if (__gcov_dump)
    __gcov_dump();
  _exit(0);
}

enum { MOST_PEERS = 256 };

static struct native_peer {
  struct stat file;
  struct peer peer;
} native_peers[MOST_PEERS];
static int native_peer_count;

int __lutra_is_open(int fd) { return fcntl(fd, F_GETFD) >= 0; }
int __lutra_is_standard(int fd) { return fd <= 2; }
void __lutra_make_terminal(void) {}
int __lutra_set_blocking(int fd, int blocks) { return fcntl(fd, F_SETFL, blocks ? 0 : O_NONBLOCK); }
int __lutra_set_inherited(int fd, int inherited) { return fcntl(fd, F_SETFD, inherited ? 0 : FD_CLOEXEC); }
int __lutra_close_stream(void *stream) { return fclose(stream); }
void __lutra_become_process(int number) {}

/* No process has such a number, so that a signal to it reaches none. */
int __lutra_new_process(void) {
  static int next = 1 << 22;
  return next++;
}

static void add_peer(int fd, struct peer peer) {
  if (native_peer_count == MOST_PEERS)
    __lutra_refuse("so many peers");
  fstat(fd, &native_peers[native_peer_count].file);
  native_peers[native_peer_count++].peer = peer;
}

int __lutra_open_peer(struct peer peer, int flags) {
  int fd = syscall(SYS_memfd_create, "peer", 0);
  add_peer(fd, peer);
  return fd;
}

struct peer *__lutra_peer_of(int fd) {
  struct stat file;
  for (int i = native_peer_count && fstat(fd, &file) == 0 ? native_peer_count : 0; i-- > 0;)
    if (native_peers[i].file.st_dev == file.st_dev && native_peers[i].file.st_ino == file.st_ino)
      return &native_peers[i].peer;
  return NULL;
}

void __lutra_share_pipes(enum peer_kind kind) {
  struct stat file;
  for (int fd = 3; fd < ALL_DESCRIPTORS; fd++)
    if (fstat(fd, &file) == 0 && S_ISFIFO(file.st_mode) && !__lutra_peer_of(fd))
      add_peer(fd, (struct peer){kind});
}

static int has_bytes(int fd) {
  enum { BYTES_TO_READ = 0x541b };
  int count = 0;
  return syscall(SYS_ioctl, fd, BYTES_TO_READ, &count) == 0 && count > 0;
}

enum readiness __lutra_readiness(int fd, int for_writing) {
  if (__lutra_is_standard(fd))
    return (fd == 0) == for_writing ? NOT_READY : for_writing ? IS_READY : MAY_BE_READY;
  struct peer *peer = __lutra_peer_of(fd);
  if (peer && (fcntl(fd, F_GETFL) & O_ACCMODE) != (for_writing ? O_RDONLY : O_WRONLY))
    return for_writing ? !peer->listening : has_bytes(fd) ? IS_READY : MAY_BE_READY;
  struct { int fd; short wanted, found; } asked = {fd, for_writing ? 4 : 1};
  return syscall(SYS_poll, &asked, 1, 0) > 0;
}

/* The sanitizer does not see a system call, so the bytes are copied where it does. */
ssize_t lutra_read(int fd, void *to, size_t size) {
  static char buffer[1 << 16];
  struct peer *peer = __lutra_peer_of(fd);
  if (peer && !has_bytes(fd))
    return __lutra_receive(peer, to, size);
  ssize_t count = syscall(SYS_read, fd, size > sizeof buffer ? to : buffer, size);
  if (count > 0)
    memmove(to, size > sizeof buffer ? to : buffer, count);
  return count;
}

ssize_t lutra_write(int fd, const void *from, size_t size) {
  struct peer *peer = __lutra_peer_of(fd);
  REQUIRE_BYTES(from, size);
  return peer ? __lutra_send(peer, from, size) : syscall(SYS_write, fd, from, size);
}

static ssize_t read_stream(void *fd, char *to, size_t size) { return lutra_read((long)fd, to, MIN(size, (size_t)STREAM_MESSAGE)); }
static ssize_t write_stream(void *fd, const char *from, size_t size) { return size; }
static int close_stream(void *fd) { return close((long)fd); }

FILE *lutra_fdopen(int fd, const char *mode) {
  if (!__lutra_peer_of(fd))
    return _IO_fdopen(fd, mode);
  return fopencookie((void *)(long)fd, mode, (cookie_io_functions_t){read_stream, write_stream, NULL, close_stream});
}

void *__lutra_peer_stream(int fd, int for_writing) { return lutra_fdopen(fd, for_writing ? "w" : "r"); }

int __lutra_wait(int process, int *status, int options);
int lutra_wait(int *status) { return __lutra_wait(-1, status, 0); }
int lutra_waitpid(int process, int *status, int options) { return __lutra_wait(process, status, options); }
int lutra_wait4(int process, int *status, int options, void *usage) { return __lutra_wait(process, status, options); }
int lutra_isatty(int fd) { return __lutra_is_terminal(fd); }
