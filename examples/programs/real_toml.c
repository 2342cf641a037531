/* A real parser on INPUT_SIZE symbolic bytes: tomlc99. Pass its source with this file.
   Nothing faults. */
#include "inputs.h"
#include <toml.h>
#ifndef INPUT_SIZE
#define INPUT_SIZE 4
#endif

int main(void) {
  char text[INPUT_SIZE + 1] = "", error[100];
  for (int i = 0; i < INPUT_SIZE; i++)
    text[i] = __VERIFIER_nondet_uchar();
  toml_table_t *table = toml_parse(text, error, sizeof error);
  if (!table)
    return 1;
  toml_free(table);
  return 0;
}
