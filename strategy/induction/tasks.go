package induction

import (
	"cmp"
	"fmt"
	"iter"
	"runtime/debug"
	"slices"
)

// turnWork is how long a task runs before the search gets control back.
const turnWork = 20_000

// A task that has done eagerWork without ending keeps at most lastingShare.
const eagerWork, lastingShare = 600_000_000, 8

// tasks are coroutines that share the work of one search. Only counted work decides which runs, so
// a seed fixes their order.
type tasks struct {
	charge  func(work int64)
	all     []*task
	current *task
	spent   int64 // in this turn
}

type task struct {
	share   float64
	clock   float64
	work    int64
	waiting bool // for what another task may find
	resume  func() (struct{}, bool)
	stop    func()
	yield   func(struct{}) bool
}

// stopped unwinds a task that is not to go on.
type stopped struct{}

// start adds a task, whose part of the work is in proportion to share.
func (ts *tasks) start(share float64, body func()) {
	t := &task{share: share}
	if ts.current != nil {
		t.clock = ts.current.clock
	}
	t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (stopped{}) {
				panic(fmt.Sprintf("%v\n%s", cause, debug.Stack())) // iter.Pull would lose this stack
			}
		}()
		t.yield = yield
		body()
	})
	ts.all = append(ts.all, t)
}

// runOne gives a turn to the task that is furthest behind, and reports whether there is any.
func (ts *tasks) runOne() bool {
	if len(ts.all) == 0 {
		return false
	}
	t := slices.MinFunc(ts.all, func(a, b *task) int { return cmp.Compare(a.clock, b.clock) })
	ts.current, ts.spent = t, 0
	if _, more := t.resume(); !more {
		ts.all = slices.DeleteFunc(ts.all, func(other *task) bool { return other == t })
	}
	return true
}

func (ts *tasks) stop() {
	for _, t := range ts.all {
		t.stop()
	}
	ts.all = nil
}

// spend counts the work of the current task, and may end its turn.
func (ts *tasks) spend(work int64) {
	ts.charge(work)
	t := ts.current
	t.clock, t.work = t.clock+float64(work)/t.share, t.work+work
	if t.work > eagerWork {
		t.share = min(t.share, lastingShare)
	}
	if ts.spent += work; ts.spent >= turnWork {
		ts.sleep(0)
	}
}

// sleep ends the turn of the current task. The others may do about so much work before its next.
func (ts *tasks) sleep(work int64) {
	ts.current.clock += float64(work) / float64(len(ts.all))
	if !ts.current.yield(struct{}{}) {
		panic(stopped{})
	}
}

// wait lets the other tasks run for a while, and reports whether any does more than wait.
func (ts *tasks) wait() bool {
	t := ts.current
	t.waiting = true
	defer func() { t.waiting = false }()
	if !slices.ContainsFunc(ts.all, func(other *task) bool { return !other.waiting }) {
		return false
	}
	ts.sleep(turnWork * int64(len(ts.all)))
	return true
}
