/* What nearly every standard header declares. */
#ifndef _LUTRA_BASE_H
#define _LUTRA_BASE_H 1
#include <features.h>
typedef __SIZE_TYPE__ size_t;
#undef NULL
#define NULL ((void *)0)
#endif
