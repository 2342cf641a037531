/* A real parser on INPUT_SIZE symbolic bytes: libyaml's, from text to events. Pass its source
   with this file. Nothing faults. */
#include "inputs.h"
#include <yaml.h>
#ifndef INPUT_SIZE
#define INPUT_SIZE 2
#endif

int main(void) {
  unsigned char text[INPUT_SIZE];
  yaml_parser_t parser;
  yaml_event_t event;
  int ended = 0;
  yaml_parser_initialize(&parser);
  for (int i = 0; i < INPUT_SIZE; i++)
    text[i] = __VERIFIER_nondet_uchar();
  yaml_parser_set_input_string(&parser, text, INPUT_SIZE);
  while (!ended && yaml_parser_parse(&parser, &event)) {
    ended = event.type == YAML_STREAM_END_EVENT;
    yaml_event_delete(&event);
  }
  yaml_parser_delete(&parser);
  return !ended;
}
