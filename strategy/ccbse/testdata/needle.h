int __VERIFIER_nondet_int(void);
#define coin() (__VERIFIER_nondet_int() & 1)

static int astray;

/* Forks into 2^n paths, and all but one set astray. */
#define NEEDLE(n)                                                                                  \
  for (int toss = 0; toss < (n); toss++)                                                           \
    if (coin() == toss % 2)                                                                        \
      astray = 1
