#ifndef _SYS_CDEFS_H
#define _SYS_CDEFS_H 1
#include <features.h>
#define __P(parameters) parameters
#define __CONCAT(a, b) a##b
#define __STRING(text) #text
#endif
