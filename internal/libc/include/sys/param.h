#ifndef _SYS_PARAM_H
#define _SYS_PARAM_H 1
#include <endian.h>
#include <limits.h>
#include <signal.h>
#include <sys/types.h>
#define NBBY 8
#define MAXPATHLEN 4096
#define MAXSYMLINKS 20
#define MAXHOSTNAMELEN 64
#define DEV_BSIZE 512
#define NOFILE 256
#define HZ 100
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define howmany(n, each) (((n) + (each) - 1) / (each))
#define roundup(n, each) (howmany(n, each) * (each))
#define powerof2(n) (((n) & ((n) - 1)) == 0)
#endif
