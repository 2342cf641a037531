package symbolic

import (
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// wish is a list of what a path leaves open, but a concrete run cannot do in every way.
type wish struct {
	// One of these is set.
	length *term.Term // of a transfer, which the run makes byte by byte
	zero   *term.Term // a variable of the layout

	earlier *wish
}

// runnable narrows a path of s to inputs that suit a concrete run, as far as it can.
func (m *machine) runnable(s *State, path *solve.Path) *solve.Path {
	grant := func(of func(*wish) *term.Term, most uint64) bool {
		all := term.Bool(true)
		for w := s.wishes; w != nil; w = w.earlier {
			if t := of(w); t != nil {
				all = term.And(all, inRange(t, 0, most))
			}
		}
		side := m.brancher.narrowed(path, all)
		if side.Status == solve.Sat {
			path = side.Path
		}
		return side.Status == solve.Sat
	}
	if s.wishes == nil {
		return path
	}
	grant(func(w *wish) *term.Term { return w.zero }, 0)
	for _, most := range [...]uint64{1 << 8, 1 << 12, 1 << 16, 1 << 20, maxTransfer} {
		if grant(func(w *wish) *term.Term { return w.length }, most) {
			break
		}
	}
	return path
}
