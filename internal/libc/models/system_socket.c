/* Sockets. Each connection succeeds, and its peer is on this host. */
#include <lutra/system.h>

enum { LOCAL_FAMILY = 1, IPV4_FAMILY, IPV6_FAMILY = 10, STREAM_TYPE = 1, DATAGRAM_TYPE, TYPE_BITS = 15, MOST_CONNECTIONS = 2 };
enum { PEEKS = 2, TRUNCATES = 0x20, WAITS_FOR_ALL = 0x100 };

static int open_socket(int family, int type, int connected) {
  int plain = type & TYPE_BITS;
  if (family != LOCAL_FAMILY && family != IPV4_FAMILY && family != IPV6_FAMILY || plain != STREAM_TYPE && plain != DATAGRAM_TYPE)
    __lutra_refuse("this family or type of socket");
  return __lutra_open_peer((struct peer){plain == STREAM_TYPE ? STREAM_PEER : DATAGRAM_PEER, family, plain, connected}, type);
}

/* The peer of a call that is to succeed, or null. */
static struct peer *socket_at(int fd) {
  if (!__lutra_is_open(fd) || SYSTEM_FAILS())
    return NULL;
  struct peer *peer = __lutra_peer_of(fd);
  return peer && peer->family || !FAIL(ENOTSOCK) ? peer : NULL;
}

/* Gives as much of a value as there is room for, and its whole size. */
static int give_sized(void *to, unsigned *room, const void *value, unsigned size) {
  __lutra_copy(to, value, MIN(*room, size));
  *room = size;
  return 0;
}

static int give_address(struct peer *peer, void *to, unsigned *room) {
  byte address[28] = {peer->family, 0, 0xc0};
  if (peer->family == IPV4_FAMILY)
    address[4] = 127, address[7] = 1;
  else
    address[23] = 1;
  return give_sized(to, room, address, peer->family == LOCAL_FAMILY ? 2 : peer->family == IPV4_FAMILY ? 16 : 28);
}

static struct peer *socket_given(int fd, const void *bytes, size_t size) {
  struct peer *peer = socket_at(fd);
  if (peer)
    REQUIRE_BYTES(bytes, size);
  return peer;
}

DEFINE(int, socket, int family, int type, int protocol) { return SYSTEM_FAILS() ? -1 : open_socket(family, type, 0); }
DEFINE(int, bind, int fd, const void *address, unsigned size) { return socket_given(fd, address, size) ? 0 : -1; }
DEFINE(int, setsockopt, int fd, int level, int name, const void *value, unsigned size) { return socket_given(fd, value, size) ? 0 : -1; }

DEFINE(int, connect, int fd, const void *address, unsigned size) {
  struct peer *peer = socket_given(fd, address, size);
  if (!peer || peer->kind == STREAM_PEER && (peer->connected || peer->listening) && FAIL(EISCONN))
    return -1;
  peer->connected = 1;
  return 0;
}

DEFINE(int, listen, int fd, int backlog) {
  struct peer *peer = socket_at(fd);
  if (!peer || peer->kind != STREAM_PEER && FAIL(ENOTSUP) || peer->connected && FAIL(EINVAL))
    return -1;
  peer->listening = 1;
  return 0;
}

static int take_connection(int fd, void *address, unsigned *room, int flags) {
  struct peer *peer = socket_at(fd);
  if (!peer || peer->kind != STREAM_PEER && FAIL(ENOTSUP) || !peer->listening && FAIL(EINVAL))
    return -1;
  if (peer->messages++ == MOST_CONNECTIONS)
    __lutra_refuse("waiting for more than 2 connections");
  if (address)
    give_address(peer, address, room);
  return open_socket(peer->family, STREAM_TYPE | flags, 1);
}

DEFINE(int, accept, int fd, void *address, unsigned *room) { return take_connection(fd, address, room, 0); }
DEFINE(int, accept4, int fd, void *address, unsigned *room, int flags) { return take_connection(fd, address, room, flags); }

DEFINE(int, shutdown, int fd, int how) {
  enum { ONLY_WRITING = 1, BOTH_WAYS };
  struct peer *peer = socket_at(fd);
  if (!peer || !IN_RANGE(how, 0, BOTH_WAYS) && FAIL(EINVAL) || !peer->connected && !peer->listening && FAIL(ENOTCONN))
    return -1;
  if (how != ONLY_WRITING)
    peer->ended = 1;
  return 0;
}

DEFINE(int, getsockname, int fd, void *address, unsigned *room) {
  struct peer *peer = socket_at(fd);
  return peer ? give_address(peer, address, room) : -1;
}

DEFINE(int, getpeername, int fd, void *address, unsigned *room) {
  struct peer *peer = socket_at(fd);
  return !peer ? -1 : peer->connected ? give_address(peer, address, room) : FAIL(ENOTCONN);
}

DEFINE(int, getsockopt, int fd, int level, int name, void *to, unsigned *room) {
  enum { SOCKET_LEVEL = 1, TYPE_OPTION = 3, ERROR_OPTION, SEND_BUFFER = 7, RECEIVE_BUFFER, USUAL_BUFFER = 212992 };
  struct peer *peer = socket_at(fd);
  if (!peer)
    return -1;
  if (level != SOCKET_LEVEL || name != TYPE_OPTION && name != ERROR_OPTION && name != SEND_BUFFER && name != RECEIVE_BUFFER)
    __lutra_refuse("this option of getsockopt");
  int value = name == TYPE_OPTION ? peer->type : name == ERROR_OPTION ? 0 : USUAL_BUFFER;
  return give_sized(to, room, &value, MIN(*room, (unsigned)sizeof value));
}

static ssize_t receive_from(int fd, void *to, size_t size, int flags, void *address, unsigned *room) {
  struct peer *peer = socket_at(fd);
  if (!peer)
    return -1;
  if (flags & (PEEKS | TRUNCATES))
    __lutra_refuse("receiving with MSG_PEEK or MSG_TRUNC");
  ssize_t count = __lutra_receive(peer, to, size);
  if (flags & WAITS_FOR_ALL && peer->kind == STREAM_PEER && (size_t)count < size)
    peer->ended = 1;
  if (count >= 0 && address && peer->kind == DATAGRAM_PEER)
    give_address(peer, address, room);
  else if (count >= 0 && address)
    *room = 0;
  return count;
}

DEFINE(ssize_t, recv, int fd, void *to, size_t size, int flags) { return receive_from(fd, to, size, flags, NULL, NULL); }
DEFINE(ssize_t, __recv_chk, int fd, void *to, size_t size, size_t has, int flags) { return receive_from(fd, to, size, flags, NULL, NULL); }
DEFINE(ssize_t, recvfrom, int fd, void *to, size_t size, int flags, void *address, unsigned *room) {
  return receive_from(fd, to, size, flags, address, room);
}

static ssize_t send_to(int fd, const void *from, size_t size, const void *address, unsigned address_size) {
  struct peer *peer = socket_given(fd, address, address ? address_size : 0);
  if (!peer)
    return -1;
  struct peer addressed = *peer;
  addressed.connected |= address && peer->kind == DATAGRAM_PEER;
  return __lutra_send(&addressed, from, size);
}

DEFINE(ssize_t, send, int fd, const void *from, size_t size, int flags) { return send_to(fd, from, size, NULL, 0); }
DEFINE(ssize_t, sendto, int fd, const void *from, size_t size, int flags, const void *address, unsigned address_size) {
  return send_to(fd, from, size, address, address_size);
}

/* struct iovec and struct msghdr. */
struct message_part {
  void *bytes;
  size_t size;
};

struct message {
  void *address;
  unsigned address_size;
  struct message_part *parts;
  size_t count;
  void *control;
  size_t control_size;
  int flags;
};

/* The message fits in the first part that has room. */
DEFINE(ssize_t, recvmsg, int fd, struct message *m, int flags) {
  size_t i = 0;
  while (i + 1 < m->count && m->parts[i].size == 0)
    i++;
  struct message_part part = m->count ? m->parts[i] : (struct message_part){0};
  ssize_t count = receive_from(fd, part.bytes, part.size, flags, m->address, &m->address_size);
  if (count >= 0)
    m->control_size = m->flags = 0;
  return count;
}

DEFINE(ssize_t, sendmsg, int fd, const struct message *m, int flags) {
  ssize_t count = send_to(fd, m->control, m->control_size, m->address, m->address_size);
  if (count < 0)
    return -1;
  count = 0;
  for (size_t i = 0; i < m->count; i++) {
    REQUIRE_BYTES(m->parts[i].bytes, m->parts[i].size);
    count += m->parts[i].size;
  }
  return count;
}
