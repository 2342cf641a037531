// Command device checks a C driver against a model, in Go, of the serial port that it reads.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// waiting is the port's state: the number of bytes in its queue. Each path has its own.
func waiting(c *symbolic.Call) symbolic.Pointer { return c.Static("waiting", 1) }

// poll models "unsigned uart_poll(void)". An empty queue receives up to 8 bytes.
func poll(c *symbolic.Call) error {
	if !c.Branch(c.Load(waiting(c), 8)) {
		arrived := c.Input("arrived", 8)
		c.Assume(term.Binary(term.OpUle, arrived, term.Const(8, 8)))
		c.Store(waiting(c), arrived)
	}
	c.ReturnTerm(c.Load(waiting(c), 8))
	return nil
}

// read models "void uart_read(unsigned char *to)", which takes a byte from the queue.
func read(c *symbolic.Call) error {
	count := c.Load(waiting(c), 8)
	c.Assert(count, "the queue is empty")
	c.Store(waiting(c), term.Binary(term.OpSub, count, term.Const(8, 1)))
	c.Store(c.Pointer(0), c.Input("byte", 8))
	return nil
}

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files []string, out io.Writer) error {
	program, err := lutra.Load(ctx, lutra.Files(files...), lutra.Native("uart_poll", poll), lutra.Native("uart_read", read))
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
