package symbolic

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/memlimit"
)

// exploration is what the workers and plans of one run share.
type exploration struct {
	questions
	engine  *Engine
	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	stopped atomic.Bool
	memory  *memlimit.Account
	// completed says that a plan has explored everything.
	completed atomic.Bool
	// shortages counts the times that memory has run short, and urgency those since
	// it last had room.
	shortages, urgency atomic.Int64
	// collecting is set while memory is collected at the limit, and closed afterwards.
	collecting atomic.Pointer[chan struct{}]
	// premises gathers, as a semantics.Premises, those of every path.
	premises atomic.Uint32
	// shrinking is the work that has gone into shrinking witnesses.
	shrinking atomic.Int64
	// prefix is set at the first plan's first fork, and inLongPrefix while the others should wait for that.
	prefix       atomic.Pointer[prefix]
	inLongPrefix atomic.Bool

	corpus  corpus
	plans   []*planRun
	workers []*worker

	mu           sync.Mutex // guards what follows, and orders the callbacks
	results      []Result   // by target
	faults       []Result
	answered     bool // the run stopped because nothing was left to ask
	contradicted bool // a witness has overturned a proof
	warnings     []string
	failure      error
}

// Explore searches until it has its answers, has explored everything, or ctx ends.
// In the last case it returns the results so far, and no error. After an error in
// the search itself, it returns those too.
func (e *Engine) Explore(ctx context.Context, options Options) (*Report, error) {
	if err := options.validate(e.program); err != nil {
		return nil, err
	}
	asked := options.Plans
	if e.mayStartThread {
		options.Plans = withoutReductions(asked)
	}
	run := newExploration(ctx, e, options)
	if e.mayStartThread && slices.ContainsFunc(asked, insistsOnReduction) {
		run.warn("pruning and chopping are left out, since the program may start a thread")
	}
	defer run.memory.Close()
	defer run.cancel()
	e.prepareForLeaks(run.ctx, &options.Semantics)
	run.work()
	return run.report(), run.failure
}

func newExploration(ctx context.Context, e *Engine, options Options) *exploration {
	run := &exploration{engine: e, options: options, results: make([]Result, len(options.Targets))}
	run.init(e.program, &run.options)
	run.corpus.reached = make([]atomic.Bool, len(e.program.Nodes))
	ctx, run.memory = memlimit.Open(ctx)
	run.ctx, run.cancel = context.WithCancel(ctx)
	run.stopped.Store(ctx.Err() != nil)
	context.AfterFunc(run.ctx, func() { run.stopped.Store(true) })
	return run
}

func (run *exploration) entry() *icfg.Function { return run.options.entryIn(run.engine.program) }

// finish stops the run because it has its answers. The caller holds the lock.
func (run *exploration) finish() {
	run.answered = run.answered || run.ctx.Err() == nil
	run.stopped.Store(true)
	run.cancel()
}

func (run *exploration) fail(err error) {
	run.mu.Lock()
	defer run.mu.Unlock()
	run.failure = cmp.Or(run.failure, err)
	run.stopped.Store(true)
	run.cancel()
}

func (run *exploration) warn(text string) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if !slices.Contains(run.warnings, text) {
		run.warnings = append(run.warnings, text)
	}
}
