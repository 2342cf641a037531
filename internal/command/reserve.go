package command

import (
	"context"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/page"
)

// leaveTime returns the context for a search. If there are witnesses' paths to show, it ends
// early enough for those to keep to the time limit.
func (f *outputFlags) leaveTime(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok || f.html == "" && f.sarif == "" {
		return context.WithCancel(ctx)
	}
	const part = 20
	return context.WithDeadline(ctx, deadline.Add(-min(time.Until(deadline)/part, page.MostTime)))
}

// The costs of writing a witness. Encoding it for a document takes some times as long as
// for itself, since each level of the document scans the text again.
const (
	encodingsPerCopy = 7
	timePerFile      = 200 * time.Microsecond
)

// leaveTimeToWrite ends a search early if its witnesses are so many or so large that
// writing them would overrun the time limit. --out has filesEach files for each. It wraps
// o.OnResult, which must be set.
func (f *outputFlags) leaveTimeToWrite(ctx context.Context, o *lutra.Options, filesEach int) (context.Context, context.CancelFunc) {
	copies := 0
	for _, wanted := range []bool{f.json, f.sarif != "", f.dir != ""} {
		if wanted {
			copies++
		}
	}
	if f.dir == "" {
		filesEach = 0
	}
	deadline, ok := ctx.Deadline()
	if !ok || copies == 0 {
		return context.WithCancel(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(time.Until(deadline), func() { cancel(context.DeadlineExceeded) })
	// Writing may overrun by this much, so a small report never shortens its search.
	const allowed = 200 * time.Millisecond
	needed, seen, onResult := -allowed, map[*lutra.Witness]bool{}, o.OnResult
	o.OnResult = func(r lutra.Result) {
		onResult(r)
		if r.Witness == nil || seen[r.Witness] {
			return
		}
		seen[r.Witness] = true
		start := time.Now()
		_, _ = r.Witness.MarshalJSON() // only the time matters
		needed += time.Since(start)*time.Duration(encodingsPerCopy*(copies+filesEach)) + timePerFile*time.Duration(filesEach)
		timer.Reset(time.Until(deadline) - max(needed, 0))
	}
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}
