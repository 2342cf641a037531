/* Decodes sensor frames from a serial link.

   A frame is   START  type  length  payload...  checksum
   where the payload is run-length coded: REPEAT n b stands for n copies of b.
   The checksum makes the bytes after START sum to zero. */
#include <lutra.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { START = 0x7e, REPEAT = 0x7d };
enum { PING = 1, SAMPLES, LABEL };
enum { CAPACITY = 48 };

struct message {
  uint8_t type;
  uint8_t size;
  uint8_t *body;
};

static int checksum_holds(const uint8_t *bytes, size_t count) {
  uint8_t sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += bytes[i];
  return sum == 0;
}

/* Measures the payload first, so that an oversized one is never written. */
static int expanded_size(const uint8_t *payload, size_t length) {
  uint8_t size = 0;
  for (size_t i = 0; i < length; i++) {
    if (payload[i] != REPEAT) {
      size++;
    } else if (i + 2 < length) {
      size += payload[i + 1];
      i += 2;
    } else {
      return -1;
    }
  }
  return size;
}

static void expand(uint8_t *out, const uint8_t *payload, size_t length) {
  for (size_t i = 0; i < length; i++) {
    if (payload[i] == REPEAT) {
      memset(out, payload[i + 2], payload[i + 1]);
      out += payload[i + 1];
      i += 2;
    } else {
      *out++ = payload[i];
    }
  }
}

static int decode(struct message *m, const uint8_t *frame, size_t count) {
  if (count < 4 || frame[0] != START)
    return -1;
  size_t length = frame[2];
  if (length > count - 4 || !checksum_holds(frame + 1, length + 3))
    return -1;
  m->type = frame[1];
  if (m->type == PING)
    return length == 0 ? 0 : -1;
  if (m->type != SAMPLES && m->type != LABEL)
    return -1;

  int size = expanded_size(frame + 3, length);
  if (size < 0 || size > CAPACITY)
    return -1;
  m->size = size;
  m->body = malloc(CAPACITY);
  if (!m->body)
    return -1;
  expand(m->body, frame + 3, length);
  return 0;
}

int main(void) {
  uint8_t frame[8];
  lutra_symbolic(frame, sizeof frame, "frame");

  struct message m = {0};
  if (decode(&m, frame, sizeof frame) != 0) {
    puts("bad frame");
    return 1;
  }
  printf("type %d, %d bytes\n", m.type, m.size);
  free(m.body);
  return 0;
}
