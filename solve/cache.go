package solve

// This file keeps the cores and the models of earlier queries. Their use is that of KLEE's
// counterexample cache.

import "github.com/lutra/lutra/solve/term"

const (
	cacheSize   = 1 << 12
	coresKept   = 4   // for one claim
	maxRemember = 256 // the most claims of a core, or variables of a model
)

// cache is a table of fixed size in which a new entry replaces an old one, so a
// long run has flat memory. Users check that an entry is the one that they want.
type cache[T any] struct{ entries *[cacheSize]T }

func (c *cache[T]) at(hash uint64) *T {
	if c.entries == nil {
		c.entries = new([cacheSize]T)
	}
	return &c.entries[hash%cacheSize]
}

type cachedFact struct {
	cond *term.Term
	fact fact
}

type cachedMembership struct {
	claim claim
	cond  *term.Term
}

// history is what costly searches have found of one claim, on any path.
type history struct {
	claim    claim
	cores    [coresKept][]claim // each contradicts the claim
	numCores int
	model    []assignment // the last that satisfied it
}

// cachedUnknown is a query that no back end could decide. A wrong match would
// only give Unknown, so its hash is enough.
type cachedUnknown struct {
	hash uint64
	why  string
}

// historyOf returns the history of c. If there is none it starts one, or
// returns nil, as start says.
func (s *Solver) historyOf(c claim, start bool) *history {
	if s.histories.entries == nil && !start {
		return nil
	}
	h := s.histories.at(c.hash())
	if *h == nil || !c.equal((*h).claim) {
		if !start {
			return nil
		}
		*h = &history{claim: c}
	}
	return *h
}

// refutedBefore reports whether p implies some core that contradicts asked.
func (s *Solver) refutedBefore(p *Path, asked claim) bool {
	h := s.historyOf(asked, false)
	if h == nil {
		return false
	}
cores:
	for _, core := range h.cores[:min(h.numCores, coresKept)] {
		for _, c := range core {
			s.stats.Work += workQuestion
			if e := p.find(c.subject); e == nil || !e.set.Within(c.set) {
				continue cores
			}
		}
		return true
	}
	return false
}

func (s *Solver) rememberCore(asked claim, core []claim) {
	if len(core) <= maxRemember {
		h := s.historyOf(asked, true)
		h.cores[h.numCores%coresKept] = core
		h.numCores++
	}
}

// remember keeps the outcome of a costly search of the DAG, and returns it. The
// core is all that the path says there.
func (s *Solver) remember(asked claim, status Status) Status {
	switch goals := s.dag.Goals; status {
	case Sat:
		s.rememberModel(asked)
	case Unsat:
		core := make([]claim, len(goals)-1)
		for i := range core {
			core[i] = claim{s.dag.Term(goals[i].Slot), goals[i].Set}
		}
		s.rememberCore(asked, core)
	}
	return status
}

// satisfiedBefore tries on the DAG the last model of asked.
func (s *Solver) satisfiedBefore(asked claim) bool {
	h, t := s.historyOf(asked, false), &s.dag
	if h == nil || h.model == nil {
		return false
	}
	return t.Try(func(i int) uint64 {
		id := t.Term(t.Vars[i]).Value()
		// The variables mostly come in the same order as they did then.
		for j := range h.model {
			if a := h.model[(i+j)%len(h.model)]; a.variable.Value() == id {
				return a.value
			}
		}
		return t.Initial(i)
	})
}

func (s *Solver) rememberModel(asked claim) {
	if t := &s.dag; len(t.Vars) <= maxRemember {
		h := s.historyOf(asked, true)
		h.model = h.model[:0]
		for _, v := range t.Vars {
			h.model = append(h.model, assignment{t.Term(v), t.Value(v)})
		}
	}
}

// membershipOf is membership with a cache, which also lets a back end know a
// constraint again by its address.
func (s *Solver) membershipOf(c claim) *term.Term {
	cached := s.memberships.at(c.hash())
	if !c.equal(cached.claim) {
		*cached = cachedMembership{c, membership(c.subject, c.set)}
	}
	return cached.cond
}
