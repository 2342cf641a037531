package main

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/chop"
)

// techniqueFlags choose the strategy and the extensions.
type techniqueFlags struct {
	strategy string
	chop     chop.Options
	// forCover leaves chop out of the extensions, since Cover adds to its options.
	forCover bool
}

func (f *techniqueFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.strategy, "strategy", "auto", "the search `order`: auto, dfs, bfs, random-state, random-path, covnew, klee, sage,\n"+
		"sdse, intra-sdse, ccbse(S), mix(S,S[,RATIO]), round-robin(S,...),\n"+
		"weighted(S,WEIGHT,...) or batch(S,WORK)")
	flags.Var(parsed{set: f.addSkips}, "skip", "skip these `calls` until a path needs their effects: NAME, FILE:LINE, NAME:LINE or auto")
	flags.BoolVar(&f.chop.Slice, "slice", false, "run only the part of a skipped call that a path needs; alone, it implies --skip auto")
}

func (f *techniqueFlags) addSkips(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		switch name = strings.TrimSpace(name); name {
		case "":
			return errors.New("want a function, a call's FILE:LINE, or auto")
		case "auto":
			f.chop.Auto = true
		default:
			f.chop.Skip = append(f.chop.Skip, name)
		}
	}
	return nil
}

func (f *techniqueFlags) apply(o *lutra.Options) (err error) {
	if c := f.chop; !f.forCover && (c.Auto || c.Slice || len(c.Skip) > 0) {
		c.Auto = c.Auto || len(c.Skip) == 0
		o.Extensions = append(o.Extensions, chop.New(c))
	}
	o.Strategy, err = lutra.ParseStrategy(f.strategy)
	return err
}
