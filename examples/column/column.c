/* Adds up one column of its standard input:

       column [-d DELIMITER] [-f FIELD] [--mean]

   Nothing here was written for Lutra but the comments that say what it finds:

       lutra check column.c --sym-args 3,2 --sym-stdin 3 */
// lutra: --sym-args 3,2 --sym-stdin 3
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 8 };

static const struct option options[] = {
    {"delimiter", required_argument, NULL, 'd'},
    {"field", required_argument, NULL, 'f'},
    {"mean", no_argument, NULL, 'm'},
    {NULL},
};

static long value_of(char *line, char delimiter, int field) {
  char *fields[MOST_FIELDS] = {line};
  for (int n = 1; n < MOST_FIELDS && (line = strchr(line, delimiter)); n++)
    fields[n] = ++line;
  const char *text = fields[field - 1]; // want fault out-of-bounds
  return text ? atol(text) : 0;
}

int main(int argc, char **argv) {
  char delimiter = ',';
  int field = 1, mean = 0;
  for (int c; (c = getopt_long(argc, argv, "d:f:", options, NULL)) != -1;)
    switch (c) {
    case 'd':
      if (strlen(optarg) != 1)
        return 2;
      delimiter = *optarg;
      break;
    case 'f':
      field = atoi(optarg);
      break;
    case 'm':
      mean = 1;
      break;
    default:
      return 2;
    }
  if (field < 0 || field > MOST_FIELDS) {
    fprintf(stderr, "%s: no field %d\n", argv[0], field);
    return 2;
  }

  char line[64];
  long sum = 0, count = 0;
  for (; fgets(line, sizeof line, stdin); count++) // want no fault
    sum += value_of(line, delimiter, field);
  printf("%ld\n", mean ? sum / count : sum); // want fault division
  return 0;
}
