// Command strategy defines a search order of its own, and uses it to find an input
// on which a C file calls reach_error.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/sdse"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files []string, out io.Writer) error {
	program, err := lutra.Load(ctx, lutra.Files(files...))
	if err != nil {
		return err
	}
	report, err := lutra.Reach(ctx, program, lutra.Options{
		Targets:  []lutra.Target{lutra.Call("reach_error")},
		Strategy: strategy.RoundRobin(leastVisited{}, sdse.New()),
	})
	if err != nil {
		return err
	}
	result := report.Results[0]
	fmt.Fprintln(out, result.Verdict)
	if result.Witness != nil {
		for _, input := range result.Witness.Inputs {
			fmt.Fprintln(out, input.Name, "=", input.Value())
		}
	}
	return nil
}
