/* What the models of _FORTIFY_SOURCE share. */
#ifndef _LUTRA_FORTIFIED_H
#define _LUTRA_FORTIFIED_H 1
#include <lutra/model.h>

/* glibc aborts when a call needs, or is promised, more bytes than there is room for. */
#define REQUIRE_ROOM(needed, room) ((size_t)(needed) > (room) ? __lutra_fail() : (void)0)
#endif
