package symbolic

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/playback"
)

// RunOptions says how to make one concrete run.
type RunOptions struct {
	// Semantics need not repeat what the witness assumes: its entry, a failed
	// allocation, or the result of a function with no body.
	Semantics
	// Witness is the input. If it is nil there is none.
	Witness *Witness
	// Stdin, if set, follows the witness's standard input. It is read only when the
	// program asks for more.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Visit, if set, is called before each node executes.
	Visit func(*State)
	// Covered, if set, is called when a node first executes. Unlike Visit, it does
	// not slow the run.
	Covered func(*icfg.Node)
	// Supply, if set, fills in the bytes of each input past those of the witness,
	// which are otherwise zero. An error gives the run up.
	Supply func(Input) error
	// MaxInstructions, unless it is zero, gives the run up after about as many.
	MaxInstructions int64
	// OnFault, if set, is called as each of Outcome.Faults happens.
	OnFault func(Fault)
	// Monitor, if set, is called before the run begins, to say what is watched. Variables then
	// keep their values even where the program has no more use for them.
	Monitor func(*Monitor)
}

// Outcome is what a concrete run did.
type Outcome struct {
	// Status is the exit status, and 134 after abort or a fault that ends the run.
	Status int
	// Faults are in order. All but the last end nothing.
	Faults []Result
	// Infeasible says that the run ended at an assumption which did not hold.
	Infeasible bool
	// RanOut says that it read more inputs than the witness has, and got zeros.
	RanOut bool
	// Inputs are those that it read, with the program's names and types.
	Inputs       []Input
	Instructions int64
}

const abortStatus = 134

// Run executes the program once, concretely. It returns an error, with the outcome
// so far, if the run meets something that Lutra cannot execute or ctx ends.
func (e *Engine) Run(ctx context.Context, options RunOptions) (*Outcome, error) {
	w := options.Witness
	if w == nil {
		w = &Witness{}
	}
	settings, err := e.settingsFor(options.Semantics, w)
	if err != nil {
		return nil, err
	}
	e.prepareForLeaks(ctx, &settings.Semantics)
	var q questions
	q.init(e.program, &settings)
	o, r := newReplayDriver(&settings), newRunner(e, &settings.Semantics, &q, func() bool { return ctx.Err() != nil })
	o.given, o.stdout, o.stderr, o.visit = w, options.Stdout, options.Stderr, options.Visit
	o.stdin, o.onFault, o.supply, o.playback = options.Stdin, options.OnFault, options.Supply, playback.FromContext(ctx)
	o.assumeGiven(w.Assumes)
	if options.Covered != nil {
		r.tracksCoverage = true
		r.hooks.add(Hooks{Covered: func(_ *State, n *icfg.Node) { options.Covered(n) }})
	}
	if options.Monitor != nil {
		r.dropsDead = false
		options.Monitor(&Monitor{r, o})
	}
	failure := guarded(func() {
		s := r.begin(o, &settings.Inputs)
		for s.status == queued {
			r.advance(s, quantum)
			switch limit := options.MaxInstructions; {
			case o.stuck != nil && ctx.Err() != nil:
				o.stuck = fmt.Errorf("%w: %w", o.stuck, context.Cause(ctx))
			case s.status != queued:
			case ctx.Err() != nil:
				o.stuck = fmt.Errorf("%s: stopped: %w", s.UserNode().Pos, context.Cause(ctx))
				return
			case limit > 0 && s.steps >= limit:
				r.giveUp(s, Bound, fmt.Sprintf("still running after %d instructions", limit))
			}
		}
	})
	outcome := &Outcome{Status: o.status, Infeasible: o.infeasible, RanOut: o.exhausted, Inputs: o.taken.Inputs, Instructions: r.instructions}
	for _, h := range o.hits {
		h.result.Target = h.result.Fault.Node.Pos.String()
		outcome.Faults = append(outcome.Faults, h.result)
	}
	return outcome, cmp.Or(failure, o.stuck)
}

// settingsFor returns options under which the world is as a witness has it.
func (e *Engine) settingsFor(given Semantics, w *Witness) (Options, error) {
	settings := Options{Semantics: given, AllFaults: true, Inputs: w.world()}
	for _, a := range w.Assumes {
		switch a.Kind {
		case AssumesFailedAllocation:
			settings.MallocMayFail = true
		case AssumesFailedCall:
			settings.CallsMayFail = true
		case AssumesExternal:
			settings.HavocExternals = true
		case AssumesHarmlessFault:
			settings.PassHarmlessFaults = true
		case AssumesEntry:
			settings.InitialGlobals = slices.Equal(a.Bytes, Bytes{0})
			if settings.Entry != nil && settings.Entry.Name == a.Site {
				continue
			}
			found := e.program.FunctionsNamed(a.Site)
			if len(found) != 1 {
				return settings, fmt.Errorf("the witness starts at %s, and the program has %d functions of that name", a.Site, len(found))
			}
			settings.Entry = found[0]
		}
	}
	if err := cmp.Or(settings.Inputs.validate(), validateSchedule(w.Schedule)); err != nil {
		return settings, err
	}
	return settings, settings.Semantics.validate(e.program)
}
