// Package induction decides targets and faults in programs with unbounded loops, by model checking.
//
// It translates the whole program into a transition system, whose steps lead from the head of one
// loop to the next, and runs four methods on that side by side: bounded model checking,
// k-induction with invariants, property-directed reachability, and an exploration over intervals.
// Products of unknowns are reasoned about as polynomials. A counterexample is only a list of inputs
// until a concrete run has confirmed it.
//
// It runs no states, and has nothing to offer where the program is large, may start a thread, or is
// started at a function other than main. So it belongs beside a plan that does:
//
//	Plans: []symbolic.Plan{{Strategy: forward.KLEE()}, {Strategy: induction.New()}}
package induction

import (
	"context"
	"slices"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/induction/internal/check"
	"github.com/lutra/lutra/strategy/induction/internal/system"
	"github.com/lutra/lutra/strategy/induction/internal/translate"
	"github.com/lutra/lutra/symbolic"
)

// New returns the strategy.
func New() symbolic.Strategy { return With(Options{}) }

// Options are for those who study the strategy.
type Options struct {
	// OnHardQuery is given each query that has taken the SAT solver about a tenth of a second, as the
	// truth values whose conjunction it asks about. It must not keep the slice.
	OnHardQuery func(constraints []*term.Term)
}

// With is [New] with options.
func With(options Options) symbolic.Strategy { return induction{options} }

type induction struct{ options Options }

func (i induction) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	r := &run{x: x, options: i.options}
	x.Hook(symbolic.Hooks{Closed: r.tasks.stop})
	return x.Deciding(forward.DFS().NewSearcher(x), r.turn)
}

const (
	// A program with a loop that was unrolled past manyTurns is also tried with that loop whole, after
	// so much work: what is hard for each of fifty turns may be easy for any one. So it is with recursion.
	manyTurns, secondTryWork = 8, 30_000_000
	// instructionsPerStep bounds the concrete run of a counterexample.
	instructionsPerStep = 4 * translate.MostUnrolled
)

// run is the strategy's part in one search.
type run struct {
	x       *symbolic.Search
	options Options
	decider *symbolic.Decider
	tasks   tasks
	// why says what stands in the way of a proof.
	why string
}

func (r *run) turn(d *symbolic.Decider) {
	if r.decider == nil {
		r.decider, r.tasks.charge = d, r.x.Charge
		if r.why = r.refusal(); r.why == "" {
			r.why = "no method has found a proof, or a counterexample that a concrete run confirms"
			r.tasks.start(1, func() { r.decide(0) })
		}
	}
	if !r.tasks.runOne() {
		d.GiveUp("induction cannot decide this: " + r.why)
	}
}

func (r *run) refusal() string {
	program, options := r.x.Engine().Program(), r.x.Options()
	isTranslated := func(kind symbolic.FaultKind) bool {
		// All that a user's checker does is in the program's code.
		isUsers := slices.Contains(program.Checked, string(kind)) && !slices.Contains(semantics.OptionalKinds(), semantics.Kind(kind))
		return isUsers || kind == symbolic.SignedOverflow || kind == symbolic.Abort || kind == symbolic.Leak
	}
	switch i := slices.IndexFunc(options.Detect, func(kind symbolic.FaultKind) bool { return !isTranslated(kind) }); {
	case options.Entry != nil:
		return "it starts at main only"
	case program.MayStartThread():
		return "the program may start a thread"
	case len(program.Devices) > 0:
		return "the program has devices"
	case i >= 0:
		return "it does not detect " + string(options.Detect[i])
	}
	return ""
}

// decide translates the program, and starts the methods.
func (r *run) decide(turns int) {
	translated, err := translate.Translate(translate.Options{
		Program: r.x.Engine().Program(), Search: r.x.Options(), Turns: turns,
		Wants: r.Wants, Matters: r.decider.MayLeadOn, Spend: r.tasks.spend, Solve: check.Solver(&client{run: r}),
	})
	if err != nil {
		r.why = err.Error()
		return
	}
	c := &client{run: r, translated: translated}
	c.problem = check.NewProblem(translated.System, c)
	for _, method := range []struct {
		share float64
		run   func()
	}{{2, c.problem.Bounded}, {3, c.problem.Induct}, {24, c.problem.Boxes}, {2, c.problem.PDR}, {1, c.problem.Leap}, {1.5, c.problem.InductWithBounds}} {
		r.tasks.start(method.share, func() {
			if method.run(); !c.problem.MayProve() {
				r.why = "it does not follow " + translated.Omission
			}
		})
	}
	if turns == 0 && (translated.MostTurns > manyTurns || translated.HasSummaries) {
		r.tasks.sleep(secondTryWork)
		if c.problem.MayProve() {
			r.decide(manyTurns)
		}
	}
}

func (r *run) Wants(e system.Event) bool { return r.decider.Wants(eventOf(e)) }

func eventOf(e system.Event) symbolic.Event {
	return symbolic.Event{Node: e.Node, Fault: symbolic.FaultKind(e.Kind)}
}

// client is the [check.Client] of one translation.
type client struct {
	*run
	translated *translate.Result
	problem    *check.Problem
}

func (c *client) Context() context.Context { return c.x.Context() }
func (c *client) Spend(work int64)         { c.tasks.spend(work) }
func (c *client) Wait() bool               { return c.tasks.wait() }
func (c *client) Advanced()                { c.x.Advanced() }
func (c *client) Count(name string)        { *c.x.Counter(name)++ }

func (c *client) NoteHard(constraints []*term.Term) {
	if c.options.OnHardQuery != nil {
		c.options.OnHardQuery(constraints)
	}
}

func (c *client) Try(w *symbolic.Witness, steps int) {
	c.decider.Try(w, int64(steps)*instructionsPerStep)
}

func (c *client) Conclude(possible []system.Event) {
	events := make([]symbolic.Event, len(possible))
	for i, e := range possible {
		events[i] = eventOf(e)
	}
	var premises []string
	for p := range c.translated.Premises.All {
		premises = append(premises, p.String())
	}
	c.decider.Conclude(events, premises)
}
