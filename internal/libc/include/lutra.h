/* Inputs and assumptions for a harness. */
#ifndef _LUTRA_H
#define _LUTRA_H 1

/* Makes the size bytes at the address an input, shown as name in a witness. */
void lutra_symbolic(void *, __SIZE_TYPE__, const char *);

/* Drops the executions in which the condition is false. */
void lutra_assume(int);
#endif
