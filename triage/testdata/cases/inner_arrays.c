/* An index may leave its array and stay in the object. */
#include <stdio.h>
#include <string.h>

struct record { char name[8]; int id; };
static struct record s, *held = &s;
static struct packet { int size, data[1]; } packet, *last = &packet;
static int grid[2][2], plain[4], at[1] = {9};
#define NAME s.name

static void set(char *text, int i) { text[i] = 1; }

int main(void) {
  char *t = s.name, b[8] = "";
  int i = at[0], *end;
  NAME[i] = 1; // out-of-bounds access [CWE-119] => confirmed
  NAME[i & 7] = 1; // out-of-bounds access [CWE-119] => refuted
  (held)->name[9] = 1; // array subscript 9 is above array bounds of 'char[8]' [-Warray-bounds] => confirmed
  t[i] = 1; // out-of-bounds access [CWE-119] => undecided: inner array
  set(s.name, i); // out-of-bounds access [CWE-119] => undecided: inner array
  memset(s.name, 0, i); // buffer overflow [CWE-787] => undecided: inner array
  (grid[0])[i - 7] = 1; // out-of-bounds access [CWE-119] => confirmed
  last->data[8 - i] = 1; // out-of-bounds access [CWE-119] => undecided: inner array
  t = (char *)packet.data;
  t[8 - i] = 1; // out-of-bounds access [CWE-119] => undecided: inner array
  plain[at[0] - 9] = 1; // out-of-bounds access [CWE-119] => refuted
  end = &plain[at[0]]; // array subscript 9 is above array bounds of 'int[4]' [-Warray-bounds] => undecided: until it is used
  strncat(b, "x", 16); // out-of-bounds access [CWE-119] => undecided: a limit that exceeds
  snprintf(b, 16, "x"); // buffer overflow [CWE-120] => undecided: a limit that exceeds
  return end == plain;
}
