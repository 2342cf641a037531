/* What the models of terminals, the network, other processes and the user database share.
   What such a call learns of the world is an input of the run.

   The files system_*.c are also compiled natively, as part of a replay's harness, which then
   supplies what is declared here. So they use nothing else of the library but malloc and free,
   include only this file, and give each static name to one thing. */
#ifndef _LUTRA_SYSTEM_H
#define _LUTRA_SYSTEM_H 1
#ifndef LUTRA_NATIVE
#include <lutra/errors.h>
#include <lutra/model.h>
void __lutra_symbolic(void *, size_t, const char *);
void *malloc(size_t), free(void *);
#define CHILD_MAY_EXEC() (__lutra_observed() & EXEC_OBSERVED)
/* Starts the definition of a public function. */
#define DEFINE(type, name, ...) type name(__VA_ARGS__)
#endif

/* The system may behave otherwise than its model. */
#define NOTE_SYSTEM() __lutra_premise(SYSTEM_PREMISE)
#define SYSTEM_FAILS() (NOTE_SYSTEM(), CALL_FAILS())

/* A fresh input. Zero should stand for the most ordinary case, since a run tries that first. */
#define ANY(type, name) ({ type any_; __lutra_symbolic(&any_, sizeof any_, name); any_; })

enum { OWN_USER = 1000, OWN_GROUP = 2000 /* of processes */, ALL_DESCRIPTORS = 64 };

/* What is at the other end of a socket or a pipe. */
struct peer {
  enum peer_kind { NO_PEER, STREAM_PEER, DATAGRAM_PEER, OTHER_PROGRAM, OWN_CODE, EVENT_SET } kind;
  int family, type;
  int connected, listening, ended;
  int messages; /* or connections, that it has given so far */
};

/* A stream takes its text in messages of at most this size. */
enum { STREAM_MESSAGE = 64 };

ssize_t __lutra_receive(struct peer *, void *to, size_t size);
ssize_t __lutra_send(struct peer *, const void *from, size_t size);
int __lutra_is_terminal(int fd);

/* Those that fail set errno. flags may have those of open for not blocking and closing on exec. */
int __lutra_is_open(int fd);
int __lutra_is_standard(int fd);
int __lutra_open_peer(struct peer, int flags);
struct peer *__lutra_peer_of(int fd);
/* Whether a descriptor can be read or written without waiting. That may be up to the world. */
enum readiness { NOT_READY, IS_READY, MAY_BE_READY };
enum readiness __lutra_readiness(int fd, int for_writing);
int __lutra_set_blocking(int fd, int blocks), __lutra_set_inherited(int fd, int inherited);
void __lutra_make_terminal(void);
/* Gives each open pipe a peer, which holds its other ends. */
void __lutra_share_pipes(enum peer_kind);
int __lutra_new_process(void);
void __lutra_become_process(int number);
void *__lutra_peer_stream(int fd, int for_writing);
int __lutra_close_stream(void *);

int __lutra_strncmp(const char *, const char *, size_t);
/* As inet_pton and inet_ntop. */
int __lutra_parse_address(int family, const char *text, void *to);
const char *__lutra_format_address(int family, const void *address, char *to, unsigned room);
#endif
