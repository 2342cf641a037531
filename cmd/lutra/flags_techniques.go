package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// techniqueFlags choose the strategy and the extensions.
type techniqueFlags struct {
	strategy string
}

func (f *techniqueFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.strategy, "strategy", "auto", "the search `order`: auto, dfs, bfs, random-state, random-path, covnew, klee, sage,\n"+
		"sdse, intra-sdse, ccbse(S), mix(S,S) or round-robin(S,...)")
}

func (f *techniqueFlags) apply(o *lutra.Options) (err error) {
	named := map[string]symbolic.Strategy{"auto": nil, "dfs": forward.DFS(), "bfs": forward.BFS(), "random-state": forward.RandomState(),
		"random-path": forward.RandomPath(), "covnew": forward.CovNew(), "klee": forward.KLEE(), "sage": forward.SAGE(), "sdse": sdse.New(), "intra-sdse": sdse.Intra()}
	var ok bool
	if o.Strategy, ok = named[f.strategy]; !ok {
		return fmt.Errorf("unknown strategy %q", f.strategy)
	}
	return nil
}
