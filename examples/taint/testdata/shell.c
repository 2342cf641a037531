// lutra: --sym-stdin 4
#include <stdio.h>
#include <string.h>

void run_command(const char *command) {}

void sanitise(char *text) {
  for (; *text; text++)
    if (*text == ';')
      *text = '_';
}

int main(void) {
  char line[8], command[16] = "ls ";
  run_command(command); // want no fault
  if (!fgets(line, sizeof line, stdin))
    return 0;
  if (line[0] != '!')
    sanitise(line);
  strcat(command, line);
  run_command(command); // want fault tainted
  if (line[0] != '!')
    run_command(command); // want no fault
  return 0;
}
