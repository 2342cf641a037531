package memlimit

import (
	"context"
	"sync"
	"time"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// WhyInterrupted is the [solve.Answer.Why] of a query that ran short of memory.
const WhyInterrupted = "the query needs more memory than the limit allows; raise Options.MaxMemory"

// A query that is younger than this cannot have taken much memory.
const youngQuery = 50 * time.Millisecond

// queries are those that a task's back ends are working on.
type queries struct {
	mu      sync.Mutex
	running map[*backend]query
	// shortages counts the calls of Squeeze.
	shortages int64
}

type query struct {
	start  time.Time
	cancel context.CancelCauseFunc
}

// Squeeze makes the task's back ends give up their long queries, and release what they
// keep from one query to the next.
func (a *Account) Squeeze() {
	q := &a.queries
	q.mu.Lock()
	defer q.mu.Unlock()
	q.shortages++
	for _, running := range q.running {
		if time.Since(running.start) > youngQuery {
			running.cancel(ErrExceeded)
		}
	}
}

// estimate guesses from their age what the long queries hold.
func (q *queries) estimate() (bytes int64) {
	const bytesPerSecond = 128 << 20
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, running := range q.running {
		bytes += int64(max(time.Since(running.start)-youngQuery, 0).Seconds() * bytesPerSecond)
	}
	return bytes
}

func (q *queries) begin(b *backend, cancel context.CancelCauseFunc) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.running == nil {
		q.running = map[*backend]query{}
	}
	q.running[b] = query{time.Now(), cancel}
}

func (q *queries) end(b *backend) (shortages int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.running, b)
	return q.shortages
}

// Backend returns a back end that heeds the account of each query's context. A search can
// drop states only between queries, and one query can take gigabytes.
func Backend(inner solve.Backend) solve.Backend { return &backend{Backend: inner} }

type backend struct {
	solve.Backend
	shortages int64 // of the account, at the end of the last query
}

func (b *backend) Check(ctx context.Context, constraints []*term.Term, budget int64) solve.Answer {
	account, ok := ctx.Value(accountKey{}).(*Account)
	if !ok {
		return b.Backend.Check(ctx, constraints, budget)
	}
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	account.queries.begin(b, cancel)
	answer := b.Backend.Check(limited, constraints, budget)
	if shortages := account.queries.end(b); shortages != b.shortages {
		b.shortages = shortages
		b.Close()
	}
	if answer.Status == solve.Unknown && limited.Err() != nil && ctx.Err() == nil {
		answer.Why = WhyInterrupted
	}
	return answer
}
