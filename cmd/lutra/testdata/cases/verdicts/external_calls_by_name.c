// lutra: reach --line
// Natively: echo 'void yyerror(char*); int yyparse(void){yyerror("x");return 0;}' | gcc -w external_calls_by_name.c -xc - -o ./a && ./a
//   gives: exits with 77
#include <stdlib.h>
int yyparse(void); /* its source was not given */
void yyerror(char *message) {
  exit(77); // want not unreachable
}
int main(void) { return yyparse(); }
