// lutra: triage --report triage_member_array.report
// Natively: gcc -w -g -fsanitize=address,undefined triage_member_array.c -o ./a && ./a
//   gives: index 9 out of bounds for char [8]
//
struct { char name[8]; int id; } s;
#define NAME s.name
int main(void) {
  int i = 9;
  NAME[i] = 1; // want not refuted
  return s.id;
}
