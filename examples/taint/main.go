// Command taint finds a buffer of input that reaches a shell command, or a format, unchecked.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/solve/term"
)

// taint keeps one bit for each object: whether some of its bytes have come from the input.
var taint = &checker.Checker{Kind: "tainted", Run: func(pass *checker.Pass) {
	tainted := pass.NewMap()
	for call := range pass.Calls("fgets") {
		c := call.After.If(call.Result())
		tainted.Set(c, c.Object(call.Args[0]), checker.Const(1))
	}
	for call := range pass.Calls("strcpy", "strncpy", "strcat", "strncat", "memcpy", "sprintf", "snprintf") {
		c := call.After
		some := checker.Const(0)
		for _, from := range call.Args[1:] {
			some = c.Op(term.OpOr, some, tainted.Get(c, c.Object(from)))
		}
		c = c.If(some)
		tainted.Set(c, c.Object(call.Args[0]), checker.Const(1))
	}
	for call := range pass.Calls("sanitise") {
		tainted.Set(call.After, call.After.Object(call.Args[0]), checker.Const(0))
	}
	for call := range pass.Calls("run_command", "system", "popen", "printf") {
		c := call.Before
		c.Report(tainted.Get(c, c.Object(call.Args[0])), "input reaches "+call.Callee.Name)
	}
}}

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files []string, out io.Writer) error {
	program, err := lutra.Load(ctx, lutra.Files(files...), lutra.Checkers(taint))
	if err != nil {
		return err
	}
	report, err := lutra.Check(ctx, program, lutra.Options{Inputs: lutra.Inputs{SymbolicStdin: 4}})
	if err != nil {
		return err
	}
	for _, r := range report.Results {
		fmt.Fprintf(out, "%s: %s, given %q\n", r.Fault, r.Fault.Detail, []byte(r.Witness.Stdin))
	}
	if !report.Complete {
		fmt.Fprintln(out, "there may be others:", report.Detail)
	}
	return nil
}
