package z3

import (
	"context"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

const (
	whyBudget      = "the query is over Z3's budget"
	whyInterrupted = "the query was interrupted"
)

// Backend decides queries with Z3. It is not safe for concurrent use, but
// several may work at once. Its memory is not Go's, and is freed only by Close.
type Backend struct {
	names   func() []string // of the library
	lib     *library
	loadErr error
	session *session // nil before the first query, and after Close
}

var _ solve.Backend = (*Backend)(nil)

// Open loads Z3 and returns a back end, or says why Z3 cannot be used.
func Open() (*Backend, error) {
	b := Lazy()
	if err := b.load(); err != nil {
		return nil, err
	}
	return b, nil
}

// Lazy returns a back end that loads Z3 at its first query. If that fails, it
// answers every query Unknown, and gives the cause.
func Lazy() *Backend { return &Backend{names: libraryNames} }

func (b *Backend) load() error {
	if b.lib == nil && b.loadErr == nil {
		b.lib, b.loadErr = loadLibrary(b.names())
	}
	return b.loadErr
}

// Name returns "z3".
func (b *Backend) Name() string { return "z3" }

// Close frees what Z3 holds for the back end. A later query starts afresh.
func (b *Backend) Close() {
	if b.session != nil {
		b.session.close()
		b.session = nil
		b.lib.trim()
	}
}

// Check decides the conjunction of one-bit terms. The core of a query that has
// floats, or that is large or hard, is all of it.
func (b *Backend) Check(ctx context.Context, constraints []*term.Term, budget int64) solve.Answer {
	if ctx.Err() != nil {
		return solve.Answer{Why: whyInterrupted}
	}
	if err := b.load(); err != nil {
		return solve.Answer{Why: err.Error()}
	}
	if b.session != nil && b.session.worn() {
		b.Close()
	}
	if b.session == nil {
		b.session = newSession(b.lib)
	}
	s := b.session
	answer, abandoned := s.checkOrAbandon(ctx, constraints, budget)
	if abandoned {
		b.session, b.lib = nil, nil // the old session still uses the table of functions
		return answer
	}
	// Nothing is trusted of a context that was interrupted or has failed.
	switch {
	case ctx.Err() != nil:
		answer = solve.Answer{Work: answer.Work, Why: whyInterrupted}
		b.Close()
	case s.err != nil:
		answer = solve.Answer{Work: answer.Work, Why: "Z3 failed in " + s.err.Error()}
		b.Close()
	}
	return answer
}
