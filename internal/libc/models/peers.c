/* The part of <lutra/system.h> that works on the table of descriptors. */
#include <lutra/files.h>
#include <lutra/system.h>

int __lutra_is_open(int fd) { return __lutra_description(fd) != NULL; }

int __lutra_is_standard(int fd) {
  struct description *d = __lutra_description(fd);
  __lutra_premise(DESCRIPTORS_PREMISE);
  return d && IN_RANGE(d->inode->medium, STANDARD_OUTPUT, STANDARD_INPUT);
}

static void attach(struct inode *file, struct peer peer) {
  file->peer = __lutra_alloc(sizeof peer);
  *file->peer = peer;
}

int __lutra_open_peer(struct peer peer, int flags) {
  struct inode *file = __lutra_new_inode(peer.kind == OTHER_PROGRAM ? FIFO | 0600 : SOCKET | 0777);
  file->medium = PIPE;
  attach(file, peer);
  return NUMBERED(__lutra_open_inode(file, READ_WRITE | __lutra_split(flags & (NO_BLOCK | CLOSE_ON_EXEC))));
}

struct peer *__lutra_peer_of(int fd) {
  struct description *d = __lutra_description(fd);
  return d ? d->inode->peer : NULL;
}

enum readiness __lutra_readiness(int fd, int for_writing) {
  struct description *d = __lutra_description(fd);
  struct inode *file = d->inode;
  NOTE_IF_STANDARD(file);
  if (file->medium > STANDARD_INPUT && file->medium != PIPE || file->medium == STORED)
    return IS_READY;
  if ((d->flags & ACCESS) == (for_writing ? READ_ONLY : WRITE_ONLY))
    return NOT_READY;
  if (for_writing)
    return file->peer && file->peer->listening ? NOT_READY : IS_READY;
  if (file->taken < file->size)
    return IS_READY;
  return file->peer || file->medium == STANDARD_INPUT ? MAY_BE_READY : file->writers ? NOT_READY : IS_READY;
}

void __lutra_make_terminal(void) {
  for (int fd = 0; fd < MOST_DESCRIPTORS; fd++) {
    struct description *d = __lutra_descriptors[fd];
    if (d && IN_RANGE(d->inode->medium, STANDARD_OUTPUT, STANDARD_INPUT))
      d->inode->mode = DEVICE | 0620;
  }
}

void __lutra_share_pipes(enum peer_kind kind) {
  for (int fd = 0; fd < MOST_DESCRIPTORS; fd++) {
    struct description *d = __lutra_descriptors[fd];
    if (d && d->inode->medium == PIPE && !d->inode->peer)
      attach(d->inode, (struct peer){kind});
  }
}

int __lutra_set_blocking(int fd, int blocks) {
  struct description *d = __lutra_description(fd);
  d->flags = blocks ? d->flags & ~NO_BLOCK : d->flags | NO_BLOCK;
  return 0;
}

int __lutra_set_inherited(int fd, int inherited) {
  __lutra_close_on_exec[fd] = !inherited;
  return 0;
}

/* Takes the next message into the pipe, for a stream. Gives whether it has any bytes. */
int __lutra_receive_ahead(struct inode *file) {
  __lutra_resize(file, STREAM_MESSAGE);
  ssize_t count = __lutra_receive(file->peer, file->data, STREAM_MESSAGE);
  file->taken = 0;
  return file->size = count < 0 ? 0 : count;
}
