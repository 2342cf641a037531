package sat

import (
	"cmp"
	"slices"
)

// clause is the offset in the arena of a learnt clause of three literals or
// more. Its first two literals are watched, and when it is a reason, the first
// is the one that it forced.
type clause uint32

// The words before a clause's literals.
const (
	wordSize = iota
	wordGlue // the number of decision levels that it spanned when learnt
	wordUsed // how many more reductions it survives for having been useful
	headerWords
)

const (
	firstReduction = 2000    // clauses learnt before the first reduction
	reductionStep  = 100     // how many more before each later one,
	maxInterval    = 20000   // up to this many
	maxArena       = 8 << 20 // words; beyond it, useful clauses go too
	goodGlue       = 6
)

type watcher struct {
	clause  clause
	blocker Lit // another literal of the clause; while it is true, there is nothing to do
}

// watchList has the clauses to visit when one literal becomes false.
type watchList struct {
	binary []Lit
	long   []watcher
}

// clauses holds the learnt clauses.
type clauses struct {
	arena         []Lit
	watches       []watchList // only for literals that have been in a clause
	count         int
	fresh         int // learnt since the last reduction
	interval      int
	dormantVisits int
}

func newClauses() clauses { return clauses{watches: make([]watchList, 1), interval: firstReduction} }

func (cs *clauses) literals(c clause) []Lit {
	start := c + headerWords
	return cs.arena[start : start+clause(cs.arena[c+wordSize])]
}

func (cs *clauses) next(c clause) clause { return c + headerWords + clause(cs.arena[c+wordSize]) }

func (cs *clauses) touch(c clause) {
	cs.arena[c+wordUsed] = 1
	if cs.arena[c+wordGlue] <= goodGlue {
		cs.arena[c+wordUsed] = 2
	}
}

// mostlyDormant reports whether stepping over dormant clauses has cost more
// than removing them would.
func (cs *clauses) mostlyDormant() bool {
	return cs.dormantVisits > 1<<14+16*(len(cs.arena)+len(cs.watches))
}

func (cs *clauses) isFull() bool {
	return cs.fresh >= cs.interval || len(cs.arena) > maxArena || cs.mostlyDormant()
}

// addClause stores a clause of two literals or more, and returns it as the
// reason for the first.
func (s *Solver) addClause(lits []Lit, glue int) reason {
	cs := &s.clauses
	cs.fresh++
	// Propagation holds a pointer into watches, so they must not grow then.
	for _, l := range lits {
		if s.watchOf[l] == 0 {
			s.watchOf[l] = uint32(len(cs.watches))
			cs.watches = append(cs.watches, watchList{})
		}
	}
	if len(lits) == 2 {
		for i, l := range lits {
			list := &cs.watches[s.watchOf[l]]
			list.binary = append(list.binary, lits[1-i])
		}
		return reason{kind: byBinary, index: uint32(lits[1])}
	}
	c := clause(len(cs.arena))
	cs.arena = append(append(cs.arena, Lit(len(lits)), Lit(glue), 0), lits...)
	cs.count++
	s.watch(c)
	return reason{kind: byClause, index: uint32(c)}
}

func (s *Solver) watch(c clause) {
	lits := s.clauses.literals(c)
	for i, l := range lits[:2] {
		list := &s.clauses.watches[s.watchOf[l]]
		list.long = append(list.long, watcher{c, lits[1-i]})
	}
}

// reduce deletes the less promising clauses, and compacts the rest.
func (s *Solver) reduce() {
	cs := &s.clauses
	s.work += int64(len(cs.arena)/4 + len(cs.watches) + 8*cs.count)
	purge, full := cs.mostlyDormant(), len(cs.arena) > maxArena/2
	isOutside := func(l Lit) bool { return s.values[l] == outside }

	var keep, doubtful []clause
	for c := clause(0); int(c) < len(cs.arena); c = cs.next(c) {
		switch used := &cs.arena[c+wordUsed]; {
		case s.isReason(c):
			keep = append(keep, c)
		case purge && slices.ContainsFunc(cs.literals(c), isOutside):
		case *used > 0 && !full:
			*used--
			keep = append(keep, c)
		default:
			doubtful = append(doubtful, c)
		}
	}
	slices.SortFunc(doubtful, func(a, b clause) int {
		return cmp.Or(
			cmp.Compare(cs.arena[a+wordGlue], cs.arena[b+wordGlue]),
			cmp.Compare(cs.arena[a+wordSize], cs.arena[b+wordSize]),
			cmp.Compare(b, a))
	})
	keep = append(keep, doubtful[:len(doubtful)/2]...)
	slices.Sort(keep)

	for i := range cs.watches {
		list := &cs.watches[i]
		list.long = list.long[:0]
		if purge {
			list.binary = slices.DeleteFunc(list.binary, isOutside)
		}
	}
	end := clause(0)
	for _, c := range keep {
		if s.isReason(c) {
			s.states[cs.literals(c)[0].node()].reason.index = uint32(end)
		}
		size := copy(cs.arena[end:], cs.arena[c:cs.next(c)])
		s.watch(end)
		end += clause(size)
	}
	cs.arena, cs.count, cs.fresh = cs.arena[:end], len(keep), 0
	if purge {
		cs.dormantVisits, cs.interval = 0, firstReduction
	} else {
		cs.interval = min(cs.interval+reductionStep, maxInterval)
	}
}

func (s *Solver) isReason(c clause) bool {
	first := s.clauses.literals(c)[0]
	return s.values[first] == isTrue && s.states[first.node()].reason == reason{kind: byClause, index: uint32(c)}
}
