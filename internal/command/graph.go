package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cmdline"
)

type graphCommand struct {
	*Process
	program cmdline.Program
	timeout cmdline.TimeLimit
	dot     bool
	models  bool
	names   []string
}

func (p *Process) graphCommand() *cobra.Command {
	c := &graphCommand{Process: p}
	cmd := &cobra.Command{
		Use:     "graph FILE... [flags]",
		Short:   "Print the control-flow graph as text or DOT",
		Example: "  lutra graph parse.c --function parse_header --format dot | dot -Tsvg > graph.svg",
		Args:    arguments(&c.program), RunE: c.run,
	}
	flags := cmd.Flags()
	flags.Var(cmdline.Into(&c.dot, "text", parseIsDOT), "format", "the `format`: text, or dot for Graphviz")
	flags.BoolVar(&c.dot, "dot", false, "short for --format dot")
	flags.StringArrayVar(&c.names, "function", nil, "print only the function `NAME`; repeatable")
	flags.BoolVar(&c.models, "models", false, "print the models of the C library too")
	c.program.Register(flags)
	c.timeout.Register(flags)
	new(cmdline.MemoryLimit).Register(flags)
	return cmd
}

func parseIsDOT(text string) (bool, error) {
	if text != "text" && text != "dot" {
		return false, errors.New("choose text or dot")
	}
	return text == "dot", nil
}

func (c *graphCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, cancel := c.timeout.Apply(cmd.Context())
	defer cancel()
	program, err := c.load(ctx, &c.program)
	if err != nil {
		return err
	}
	functions, err := c.choose(program.IR())
	if err != nil {
		return err
	}
	if !c.dot && c.program.Entry == "" {
		return icfg.Print(c.stdout, functions)
	}
	graph, err := program.Graph(ctx, c.program.Entry)
	if err != nil {
		return err
	}
	if c.dot {
		return graph.WriteDOT(c.stdout, functions)
	}
	return icfg.Print(c.stdout, functions)
}

func (c *graphCommand) choose(p *icfg.Program) ([]*icfg.Function, error) {
	switch {
	case len(c.names) > 0:
	case c.models:
		return p.Functions, nil
	default:
		return p.UserFunctions(), nil
	}
	var chosen []*icfg.Function
	for _, name := range slices.Compact(slices.Sorted(slices.Values(c.names))) {
		found := p.FunctionsNamed(name)
		if len(found) == 0 {
			return nil, fmt.Errorf("--function %s: the program has no such function", name)
		}
		chosen = append(chosen, found...)
	}
	return chosen, nil
}
