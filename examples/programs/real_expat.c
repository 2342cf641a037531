/* A real parser on INPUT_SIZE symbolic bytes: the XML parser expat. Pass its source with this
   file. Nothing faults. */
#include "inputs.h"
#include <expat.h>
#ifndef INPUT_SIZE
#define INPUT_SIZE 4
#endif

int main(void) {
  char text[INPUT_SIZE];
  XML_Parser parser = XML_ParserCreate("UTF-8");
  XML_SetHashSalt(parser, 1); /* or it would ask the system for one */
  for (int i = 0; i < INPUT_SIZE; i++)
    text[i] = __VERIFIER_nondet_uchar();
  int status = XML_Parse(parser, text, INPUT_SIZE, 1);
  XML_ParserFree(parser);
  return status != XML_STATUS_OK;
}
