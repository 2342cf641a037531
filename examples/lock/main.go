// Command lock checks that a C program keeps to the rules of its own lock and unlock functions.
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

var lockOrder = &checker.Checker{Kind: "bad-locking", Run: func(pass *checker.Pass) {
	held := pass.NewMap() // by the address of the lock
	for call := range pass.Calls("lock") {
		call.Before.Report(held.Get(call.Before, call.Args[0]), "the lock is held already")
		held.Set(call.After, call.Args[0], checker.Const(1))
	}
	for call := range pass.Calls("unlock") {
		c := call.Before
		c.Report(c.Op(term.OpEq, held.Get(c, call.Args[0]), checker.Const(0)), "the lock is not held")
		held.Set(c, call.Args[0], checker.Const(0))
	}
}}

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files []string, out io.Writer) error {
	program, err := lutra.Load(ctx, lutra.Files(files...), lutra.Checkers(lockOrder))
	if err != nil {
		return err
	}
	report, err := lutra.Check(ctx, program, lutra.Options{})
	if err != nil {
		return err
	}
	for _, r := range report.Results {
		fmt.Fprintf(out, "%s: %s\n", r.Fault, r.Fault.Detail)
		for _, input := range r.Witness.Inputs {
			fmt.Fprintf(out, "  %s = %s\n", input.Name, input.Value())
		}
	}
	if report.Complete {
		fmt.Fprintln(out, "there are no other faults")
	} else {
		fmt.Fprintln(out, "there may be others:", report.Detail)
	}
	return nil
}
