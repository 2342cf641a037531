package z3

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// interruptGrace is how long Z3 may take to heed an interruption.
const interruptGrace = 100 * time.Millisecond

// checkOrAbandon is check, but returns soon after ctx ends. On a large query Z3 can take
// seconds to notice, and to free what it has built. The session is then abandoned to
// another goroutine, which closes it.
//
// A query that was stopped for memory is waited for, since the search needs that back.
func (s *session) checkOrAbandon(ctx context.Context, constraints []*term.Term, budget int64) (_ solve.Answer, abandoned bool) {
	if ctx.Done() == nil {
		return s.check(ctx, constraints, budget), false
	}
	constraints = slices.Clone(constraints)
	var answer solve.Answer
	var failure error
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				failure = fmt.Errorf("%v\n%s", cause, debug.Stack())
			}
		}()
		answer = s.check(ctx, constraints, budget)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	if ctx.Err() != nil && !errors.Is(context.Cause(ctx), memlimit.ErrExceeded) {
		closed := make(chan struct{})
		go func() {
			defer close(closed)
			<-done
			s.close()
			s.trim()
		}()
		select {
		case <-closed:
		case <-time.After(interruptGrace):
		}
		return solve.Answer{Why: whyInterrupted}, true
	}
	<-done
	if failure != nil {
		panic(failure) // in the caller's goroutine, which may recover
	}
	return answer, false
}
