package bitblast

import (
	"context"
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/sat"
	"github.com/lutra/lutra/solve/term"
)

// Sizes of an encoder, in gates of about 80 bytes or their like in terms.
const (
	rebuildSize = 250_000   // the least at which dead gates are worth dropping
	maxSize     = 4_000_000 // the most that one query may need
)

// OverBudget is the Why of a query that has spent its budget. Asked again at once, it goes on
// from where it was.
const OverBudget = "the query is over the solver's budget"

const (
	whyFloat       = "symbolic floating point needs Z3"
	whyInterrupted = "the query was interrupted"
	whyTooLarge    = "the query is too large for the built-in solver"
)

// Backend decides queries by bit-blasting. It is not safe for concurrent use.
type Backend struct {
	encoder *encoder // nil before the first query, and after Close

	// The constraints of the last query, as far as they were encoded.
	constraints []*term.Term
	assumptions []sat.Lit

	// unfinished is the last query if it ran out of budget, and added what all its tries have encoded.
	unfinished []*term.Term
	added      int

	largestQuery         int // the most that one query has added to the encoder
	rebuildSize, maxSize int
}

var _ solve.Backend = (*Backend)(nil)

// New returns a back end. It allocates nothing until its first query.
func New() *Backend { return &Backend{rebuildSize: rebuildSize, maxSize: maxSize} }

// Name returns "builtin".
func (b *Backend) Name() string { return "builtin" }

// Close drops the circuit. A later query starts a new one.
func (b *Backend) Close() { *b = Backend{rebuildSize: b.rebuildSize, maxSize: b.maxSize} }

// Check decides the conjunction of one-bit terms. Encoding them counts against
// the budget, and what was encoded is kept for another try.
func (b *Backend) Check(ctx context.Context, constraints []*term.Term, budget int64) solve.Answer {
	if slices.ContainsFunc(constraints, (*term.Term).HasFloat) {
		return solve.Answer{Why: whyFloat}
	}
	if !slices.Equal(constraints, b.unfinished) {
		b.unfinished, b.added = nil, 0
	}
	if b.encoder != nil && b.unfinished == nil && b.mostlyDead() {
		b.Close()
	}
	fresh := b.encoder == nil || b.encoder.size() == b.added
	answer := b.attempt(ctx, constraints, budget)
	if answer.Why == whyTooLarge && !fresh {
		// Earlier queries took some of the room.
		spent := answer.Work
		answer = b.attempt(ctx, constraints, budget-spent)
		answer.Work += spent
	}
	if b.unfinished = nil; answer.Why == OverBudget {
		b.unfinished = slices.Clone(constraints)
	}
	return answer
}

func (b *Backend) mostlyDead() bool {
	return b.encoder.size() > max(b.rebuildSize, 4*b.largestQuery, 8*b.encoder.ConeSize())
}

func (b *Backend) attempt(ctx context.Context, constraints []*term.Term, budget int64) solve.Answer {
	if b.encoder == nil {
		b.encoder = newEncoder(b.maxSize)
	}
	e := b.encoder
	start := e.work()
	e.begin(ctx, budget)
	b.encode(constraints)
	answer := solve.Answer{Why: e.stopped}
	switch e.stopped {
	case "":
		answer = b.solve(ctx, budget-(e.work()-start))
	case whyTooLarge:
		b.Close()
	}
	answer.Work = e.work() - start
	return answer
}

// encode brings the assumptions in line with constraints, unless the encoder stops.
func (b *Backend) encode(constraints []*term.Term) {
	e := b.encoder
	shared := 0
	for shared < min(len(constraints), len(b.constraints)) && constraints[shared] == b.constraints[shared] {
		shared++
	}
	e.ownWork += workQuery + int64(shared)/4
	b.constraints, b.assumptions = b.constraints[:shared], b.assumptions[:shared]
	before := e.size()
	for _, c := range constraints[shared:] {
		bits := e.encode(c)
		if e.stopped != "" {
			break
		}
		b.constraints, b.assumptions = append(b.constraints, c), append(b.assumptions, bits[0])
	}
	b.added += e.size() - before
	b.largestQuery = max(b.largestQuery, b.added)
}

func (b *Backend) solve(ctx context.Context, budget int64) solve.Answer {
	switch b.encoder.Solve(ctx, b.assumptions, budget) {
	case sat.Sat:
		return solve.Answer{Status: solve.Sat, Model: b.encoder.model()}
	case sat.Unsat:
		return solve.Answer{Status: solve.Unsat, Core: slices.Clone(b.encoder.Core())}
	}
	if ctx.Err() != nil {
		return solve.Answer{Why: whyInterrupted}
	}
	return solve.Answer{Why: OverBudget}
}
