package solve

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/internal/presolve"
	"github.com/lutra/lutra/solve/term"
)

// firstShare divides the budget that a back end gets while another is
// still to be tried.
const firstShare = 2

const whyInterrupted = "the query was interrupted"

// askBackends decides the goals on the DAG.
func (s *Solver) askBackends(ctx context.Context, asked claim, backends []Backend, budget int64) Status {
	t := &s.dag
	// Oldest first, so that a query begins like the one before it.
	s.goals = append(s.goals[:0], t.Goals...)
	slices.SortStableFunc(s.goals, func(a, b presolve.Goal) int { return cmp.Compare(a.Age, b.Age) })
	claimAt := func(i int) claim { return claim{t.Term(s.goals[i].Slot), s.goals[i].Set} }
	s.query = s.query[:0]
	for i := range s.goals {
		s.query = append(s.query, s.membershipOf(claimAt(i)))
	}
	if t.LongestTable() > longTable {
		backends = refiningAll(backends)
	}
	answer := s.consult(ctx, s.query, backends, budget, func(model map[uint64]uint64) bool {
		return t.Try(func(i int) uint64 { return model[t.Term(t.Vars[i]).Value()] })
	})
	switch answer.Status {
	case Sat:
		s.rememberModel(asked)
		return s.found()
	case Unsat:
		if len(answer.Core) == 0 {
			break // the back end gives no cores
		}
		var core []claim
		for _, i := range answer.Core {
			if i < len(s.goals)-1 {
				core = append(core, claimAt(i))
			}
		}
		s.rememberCore(asked, core)
	}
	return answer.Status
}

// consult asks the back ends in turn. Each but the last gets a share of the
// budget; what is left after the last goes to those that used theirs up.
func (s *Solver) consult(ctx context.Context, query []*term.Term, backends []Backend, budget int64, satisfies func(model map[uint64]uint64) bool) Answer {
	hash := uint64(budget)
	for _, c := range query {
		hash = valueset.Mix(hash, c.Hash())
	}
	if before := s.unknowns.at(hash); before.hash == hash && before.why != "" {
		s.why = before.why
		return Answer{}
	}
	left := budget
	var causes []string
	turns := append(make([]Backend, 0, 4), backends...)
	for i := 0; i < len(turns) && left > 0 && ctx.Err() == nil; i++ {
		b, share := turns[i], left
		early := i < len(backends)-1
		if early {
			share = max(left/firstShare, 1)
		}
		answer := b.Check(ctx, query, share)
		s.stats.BackendCalls++
		s.stats.Work += answer.Work
		left -= answer.Work
		if answer.Status == Sat && !satisfies(answer.Model) {
			answer = Answer{Why: "the " + b.Name() + " solver gave a model that does not satisfy the query"}
		}
		if answer.Status != Unknown {
			return answer
		}
		if early && answer.Work >= share {
			turns = append(turns, b)
		}
		if answer.Why != "" && !slices.Contains(causes, answer.Why) {
			causes = append(causes, answer.Why)
		}
	}
	if ctx.Err() != nil {
		s.why = whyInterrupted
		return Answer{}
	}
	s.why = cmp.Or(strings.Join(causes, "; "), "no back end could decide the query")
	*s.unknowns.at(hash) = cachedUnknown{hash, s.why}
	return Answer{}
}
