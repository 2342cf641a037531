package main

import (
	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
)

// techniqueFlags choose the strategy and the extensions.
type techniqueFlags struct {
	strategy string
}

func (f *techniqueFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.strategy, "strategy", "auto", "the search `order`: auto, dfs, bfs, random-state, random-path, covnew, klee, sage,\n"+
		"sdse, intra-sdse, ccbse(S), mix(S,S[,RATIO]), round-robin(S,...),\n"+
		"weighted(S,WEIGHT,...) or batch(S,WORK)")
}

func (f *techniqueFlags) apply(o *lutra.Options) (err error) {
	o.Strategy, err = lutra.ParseStrategy(f.strategy)
	return err
}
