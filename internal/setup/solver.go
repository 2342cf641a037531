package setup

import (
	"fmt"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/z3"
)

// The names of the solvers, as lutra.Solver has them.
const (
	autoSolver    = "auto"
	builtinSolver = "builtin"
	z3Solver      = "z3"
)

// Solver returns a function that makes the solver of a name, for one goroutine. The
// empty name is "auto".
func Solver[Name ~string](name Name) (func() *solve.Solver, error) {
	var backends func() []solve.Backend
	switch name {
	case "", autoSolver:
		backends = func() []solve.Backend { return []solve.Backend{bitblast.New(), z3.Lazy()} }
	case builtinSolver:
		backends = func() []solve.Backend { return []solve.Backend{bitblast.New()} }
	case z3Solver:
		probe, err := z3.Open()
		if err != nil {
			return nil, err
		}
		probe.Close()
		backends = func() []solve.Backend { return []solve.Backend{z3.Lazy()} }
	default:
		return nil, fmt.Errorf("unknown solver %q; choose from %s, %s and %s", name, autoSolver, builtinSolver, z3Solver)
	}
	return func() *solve.Solver {
		all := backends()
		for i, b := range all {
			all[i] = memlimit.Backend(b)
		}
		return solve.New(solve.Options{Backends: all})
	}, nil
}
