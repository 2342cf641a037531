#ifndef _ALLOCA_H
#define _ALLOCA_H 1
#include <lutra/base.h>
#undef alloca
#define alloca(size) __builtin_alloca(size)
#endif
