package symbolic

import "github.com/lutra/lutra/solve"

// meter counts one search's part of the work of a solver that the searches of a
// worker share. They ask much the same questions, so what one has paid
// for is in the solver's caches for the rest.
type meter struct {
	running bool
	// counted is the search's part or, while running, the others' part.
	counted solve.Stats
}

func (m *meter) read(s *solve.Solver) solve.Stats {
	if !m.running {
		return m.counted
	}
	return m.rest(s)
}

// toggle starts or stops the meter.
func (m *meter) toggle(s *solve.Solver) { m.running, m.counted = !m.running, m.rest(s) }

// rest returns the solver's counts less those in counted.
func (m *meter) rest(s *solve.Solver) solve.Stats {
	all := s.Stats()
	return solve.Stats{
		Queries: all.Queries - m.counted.Queries, Searches: all.Searches - m.counted.Searches,
		BackendCalls: all.BackendCalls - m.counted.BackendCalls, Work: all.Work - m.counted.Work,
	}
}
