/* What <unistd.h> and <getopt.h> both declare. */
#ifndef _LUTRA_GETOPT_H
#define _LUTRA_GETOPT_H 1
extern char *optarg;
extern int optind, opterr, optopt;
int getopt(int, char *const *, const char *);
#endif
