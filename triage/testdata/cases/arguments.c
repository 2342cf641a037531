#include <string.h>

static int zeros[1];

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "-z") == 0)
    return 1 / zeros[0]; // Division by zero => confirmed
  if (argc == 2 && strcmp(argv[1], "--a-long-option") == 0)
    return 1 / zeros[0]; // Division by zero => confirmed
  if (argc > 99)
    return 1 / zeros[0]; // Division by zero => undecided: the arguments as declared
  if (argc != 0)
    return 1 / argc; // Division by zero => refuted: any call of main
  return 0;
}
