package symtest

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/google/shlex"
	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/strategy/forward"
)

// settings are what the "lutra:" comments of a file ask for.
type settings struct {
	flags       *pflag.FlagSet
	search      cmdline.Search
	targetsOnly bool
}

func parseSettings(shared []string, path, text string) (*settings, error) {
	s := &settings{flags: pflag.NewFlagSet("lutra", pflag.ContinueOnError)}
	s.flags.SetOutput(io.Discard)
	s.search.Register(s.flags)
	s.flags.BoolVar(&s.targetsOnly, "targets-only", false, "")
	// Unlike the command, a test may write --loop-bound 0 for no bound.
	s.flags.Lookup("loop-bound").Value = cmdline.Into(&s.search.Rest.LoopBound, "", cmdline.ParseCount)
	dir := cmdline.Dir(filepath.Dir(path))
	s.search.Program.Dir, s.search.Inputs.Dir = dir, dir
	if err := s.parse(shared); err != nil {
		return nil, fmt.Errorf("the options' Args: %w", err)
	}
	for _, d := range directives(text, "lutra:") {
		args, err := shlex.Split(d.text)
		if err == nil {
			err = s.parse(args)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, d.line, err)
		}
	}
	return s, nil
}

// parse adds to the settings so far.
func (s *settings) parse(args []string) error {
	s.flags.Init("lutra", pflag.ContinueOnError) // forgets where the last "--" was
	// Within one comment, a repeated --sym-args adds to the lengths.
	symArgs, lengths := s.flags.Lookup("sym-args"), &s.search.Inputs.SymbolicArgs
	replace, given := symArgs.Value, []int{}
	defer func() { symArgs.Value = replace }()
	symArgs.Value = cmdline.Value{Parse: func(text string) error {
		err := replace.Set(text)
		given = append(given, *lengths...)
		*lengths = given
		return err
	}}
	if err := s.flags.Parse(ccflags.Divert(args, s.flags)); err != nil {
		return err
	}
	return s.search.Program.TakeArguments(s.flags)
}

// options joins the settings with o. A comment's --strategy is the more specific, and wins.
func (s *settings) options(o Options) (lutra.Options, error) {
	options, err := s.search.Options()
	if !s.flags.Changed("strategy") {
		options.Strategy = cmp.Or(o.Strategy, forward.BFS())
	}
	options.Extensions = slices.Concat(o.Extensions, options.Extensions)
	options.Adjust = o.Adjust
	return options, err
}
