/* A real parser on INPUT_SIZE symbolic bytes: the validator of FreeRTOS's coreJSON. Pass its
   source with this file. Nothing faults. */
#include "inputs.h"
#include <core_json.h>
#ifndef INPUT_SIZE
#define INPUT_SIZE 6
#endif

int main(void) {
  char text[INPUT_SIZE];
  for (int i = 0; i < INPUT_SIZE; i++)
    text[i] = __VERIFIER_nondet_uchar();
  return JSON_Validate(text, INPUT_SIZE) != JSONSuccess;
}
