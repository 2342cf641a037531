package cmdline

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
)

// Techniques choose the strategy and the extensions.
type Techniques struct {
	strategy            string
	Chop                chop.Options
	prune, interpolants bool
	fold, merge         bool
	// ForCover leaves chop out of the extensions, since Cover adds to its options.
	ForCover bool
}

// Register adds the flags to a set.
func (f *Techniques) Register(flags *pflag.FlagSet) {
	flags.StringVar(&f.strategy, "strategy", "auto", "the search `order`: auto, dfs, bfs, random-state, random-path, covnew, klee, sage, random-finish, fuzz, concolic,\n"+
		"induction, prove, sdse, intra-sdse, ccbse(S), mix(S,S[,RATIO]), round-robin(S,...),\n"+
		"weighted(S,WEIGHT,...) or batch(S,WORK)")
	flags.Var(Value{Parse: f.addSkips}, "skip", "skip these `calls` until a path needs their effects: NAME, FILE:LINE, NAME:LINE or auto")
	flags.BoolVar(&f.Chop.Slice, "slice", false, "run only the part of a skipped call that a path needs; alone, it implies --skip auto")
	flags.BoolVar(&f.fold, "fold-conditions", false, "make one path of those that meet again with the same values, as after a || b")
	flags.BoolVar(&f.merge, "merge-paths", false, "fold conditions, and also merge paths whose numbers differ, unless later code needs those concrete")
	flags.BoolVar(&f.prune, "prune", false, "drop the paths that an interpolant or an earlier state shows to reach nothing new")
	flags.BoolVar(&f.interpolants, "interpolants", false, "prune, and print each interpolant to the standard error")
}

func (f *Techniques) addSkips(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		switch name = strings.TrimSpace(name); name {
		case "":
			return errors.New("want a function, a call's FILE:LINE, or auto")
		case "auto":
			f.Chop.Auto = true
		default:
			f.Chop.Skip = append(f.Chop.Skip, name)
		}
	}
	return nil
}

// Skips reports whether a flag asks for chopping.
func (f *Techniques) Skips() bool { return f.Chop.Auto || f.Chop.Slice || len(f.Chop.Skip) > 0 }

func (f *Techniques) apply(o *lutra.Options) (err error) {
	if c := f.Chop; !f.ForCover && f.Skips() {
		c.Auto = c.Auto || len(c.Skip) == 0
		o.Extensions = append(o.Extensions, chop.New(c))
	}
	if f.interpolants {
		show := func(i prune.Interpolant) { fmt.Fprintln(os.Stderr, describe.Printable(i.String())) }
		o.Extensions = append(o.Extensions, prune.With(prune.Options{OnInterpolant: show}))
	} else if f.prune {
		o.Extensions = append(o.Extensions, prune.New())
	}
	if f.merge {
		o.Extensions = append(o.Extensions, merge.New())
	} else if f.fold {
		o.Extensions = append(o.Extensions, merge.Fold())
	}
	o.Strategy, err = lutra.ParseStrategy(f.strategy)
	return err
}
