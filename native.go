package lutra

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/libc"
	"github.com/lutra/lutra/internal/playback"
)

// unusedNatives returns a warning for each Go function that stands in for nothing, where
// that may be a slip. One for a function that is declared and never called is not.
func (p *Program) unusedNatives() (warnings []string) {
	for _, name := range slices.Sorted(maps.Keys(p.functions)) {
		var why string
		switch functions := p.ir.FunctionsNamed(name); {
		case slices.ContainsFunc(functions, (*icfg.Function).IsExternal):
			continue
		case len(functions) > 0:
			why = fmt.Sprintf("the program defines it, at %s", functions[0].Pos)
		case slices.Contains(p.ir.Declared, name):
			continue
		default:
			why = "the program declares no such function" + p.suggestFunction(name)
		}
		warnings = append(warnings, fmt.Sprintf("the Go function for %s is not used: %s", name, why))
	}
	return warnings
}

// playbackOf returns C that repeats the calls of the Go functions, or "" if none is needed. The
// sanitizers use the C library too, so a native run keeps its functions.
func (p *Program) playbackOf(calls *playback.Log) (string, error) {
	var played []*icfg.Function
	for _, f := range p.ir.Functions {
		switch {
		case !f.IsExternal() || p.functions[f.Name] == nil:
		case !libc.Exports(f.Name):
			played = append(played, f)
		case calls.MakesInputs(f.Name):
			return "", fmt.Errorf("the Go function for %s makes inputs, and a native run would call the C library's; use Run", f.Name)
		}
	}
	if len(played) == 0 {
		return "", nil
	}
	return calls.Source(played)
}
