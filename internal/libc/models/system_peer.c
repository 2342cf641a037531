/* What comes from a socket or from another program: a few messages of any bytes. */
#include <lutra/system.h>

enum { MOST_MESSAGES = 8, LONGEST_MESSAGE = 4096 };

ssize_t __lutra_receive(struct peer *peer, void *to, size_t size) {
  NOTE_SYSTEM();
  if (peer->kind == OWN_CODE)
    __lutra_refuse("reading what the other side of a fork writes");
  if (peer->kind == EVENT_SET)
    return FAIL(EINVAL);
  if (peer->kind == STREAM_PEER && !peer->connected)
    return FAIL(ENOTCONN);
  if (peer->messages == MOST_MESSAGES && peer->kind == DATAGRAM_PEER)
    __lutra_refuse("waiting for more than 8 datagrams");
  if (peer->ended || peer->messages == MOST_MESSAGES || size == 0)
    return 0;
  peer->messages++;
  size_t length = ANY(unsigned short, "message length");
  size = MIN(size, (size_t)LONGEST_MESSAGE);
  length = __lutra_split(MIN(length, size));
  if (length)
    __lutra_symbolic(to, length, "message");
  else
    peer->ended = peer->kind != DATAGRAM_PEER;
  return length;
}

ssize_t __lutra_send(struct peer *peer, const void *from, size_t size) {
  NOTE_SYSTEM();
  if (peer->kind == EVENT_SET)
    return FAIL(EINVAL);
  if (peer->kind == DATAGRAM_PEER && !peer->connected)
    return FAIL(EDESTADDRREQ);
  if (peer->kind == STREAM_PEER && !peer->connected)
    __lutra_refuse("writing to a socket that is not connected");
  REQUIRE_BYTES(from, size);
  return size;
}
