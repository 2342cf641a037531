package lutra

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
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
