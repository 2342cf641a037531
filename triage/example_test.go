package triage_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

func Example() {
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("ratio.c", `#include <stdio.h>
int main(void) {
  int c = getchar();
  int a = 100 / (c | 1);
  return a / (c - 'x');
}`))
	if err != nil {
		log.Fatal(err)
	}
	report, err := triage.Read([]byte("ratio.c:4:15: warning: Division by zero\nratio.c:5:12: warning: Division by zero\n"))
	if err != nil {
		log.Fatal(err)
	}
	findings, err := triage.Judge(ctx, program, report.Warnings, triage.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range findings.Results {
		if fmt.Println(f.Target, f.Word()); f.Witness != nil {
			fmt.Printf("  stdin: %q\n", []byte(f.Witness.Stdin))
		}
	}
	// Output:
	// ratio.c:4 refuted
	// ratio.c:5 confirmed
	//   stdin: "x"
}
