// lutra: triage --report triage_volatile.report
// Natively: gcc -w -g -fsanitize=address,undefined triage_volatile.c -o ./a && ./a
//   gives: a store to a null pointer, after one second

#include <signal.h>
#include <unistd.h>
static volatile sig_atomic_t stop;
static void on_alarm(int s) { stop = 1; }
int main(void) {
  int *p = 0;
  signal(SIGALRM, on_alarm);
  alarm(1);
  stop = 0;
  while (!stop) {}
  *p = 1; // want not refuted
}
