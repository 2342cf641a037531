package cmdline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// Semantics change what a run of the program means.
type Semantics struct {
	Detect                                      []symbolic.FaultKind
	mallocMayFail, callsMayFail, havocExternals bool
}

// Register adds the flags to a set.
func (f *Semantics) Register(flags *pflag.FlagSet) {
	f.RegisterDetect(flags)
	flags.BoolVar(&f.mallocMayFail, "malloc-may-fail", false, "let any allocation fail")
	flags.BoolVar(&f.callsMayFail, "calls-may-fail", false, "let any system call fail or come short")
	flags.BoolVar(&f.havocExternals, "havoc-externals", false, "let a function with no body return anything")
}

// RegisterDetect adds only --detect.
func (f *Semantics) RegisterDetect(flags *pflag.FlagSet) {
	flags.Var(Value{Parse: f.addKinds}, "detect", "further `faults` to look for: "+optionalKinds()+"; all is each but abort and conversion")
}

func optionalKinds() string {
	var names []string
	for _, kind := range semantics.OptionalKinds() {
		names = append(names, string(kind))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func (f *Semantics) addKinds(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		kinds := []symbolic.FaultKind{symbolic.FaultKind(strings.Replace(strings.TrimSpace(name), "ized", "ised", 1))}
		if kinds[0] == "all" {
			kinds = lutra.AllKinds()
		} else if !slices.Contains(semantics.OptionalKinds(), semantics.Kind(kinds[0])) {
			return fmt.Errorf("choose from all, %s; the other faults are always looked for", optionalKinds())
		}
		for _, kind := range kinds {
			if !slices.Contains(f.Detect, kind) {
				f.Detect = append(f.Detect, kind)
			}
		}
	}
	return nil
}
