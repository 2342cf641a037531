package symbolic

import (
	"fmt"
	"io"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/playback"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// replayDriver drives a concrete run, from a path's model or from a witness, and writes
// down what the run consumed. Inputs are plain. Other unknowns stay variables
// until a decision needs them, so that a witness lists only those it relies on.
type replayDriver struct {
	assumptions
	model   *solve.Path
	blanks  map[uint64]uint64 // by variable, what overrides the model; see [memory.Heap.BlankValues]
	given   *Witness          // in place of the model
	feed    *feed             // likewise
	taken   Witness
	settled settledValues
	// schedule is for a run from a model to follow, and threads are the run's own, once it has any.
	schedule []Turn
	threads  *threads
	// undisturbed keeps volatile objects from changing, whatever the model says, and
	// disturbed says that one has.
	undisturbed, disturbed bool
	chose                  bool                // the run has taken one of several ways that the program may go
	premises               []semantics.Premise // of the prologue

	stdin          io.Reader
	stdout, stderr io.Writer
	supply         func(Input) error
	onFault        func(Fault)
	visit          func(*State)
	playback       *playback.Log
	// failureWatchers are those of a [Monitor].
	failureWatchers []func(*State, Assumption, bool)

	hits    []hit
	targets map[int]bool
	faults  map[faultAt]bool

	steps      int64 // at least the instructions that it has run
	cutOff     int64 // the instructions after which it was left unfinished
	status     int
	infeasible bool  // it ended at an assumption that did not hold
	stuck      error // why the run was given up
	stuckBy    Reason
	exhausted  bool // it asked for more inputs than were given
}

type hit struct {
	targets []int
	result  Result
}

type faultAt struct {
	kind FaultKind
	node *icfg.Node
}

func newReplayDriver(options *Options) *replayDriver {
	o := &replayDriver{assumptions: newAssumptions(), targets: map[int]bool{}, faults: map[faultAt]bool{}}
	for _, arg := range options.Inputs.Args {
		o.taken.Args = append(o.taken.Args, Bytes(arg))
	}
	if entry := options.Entry; entry != nil {
		unknownGlobals := truth(!options.InitialGlobals).Bits()
		o.relied = append(o.relied, reliance{assumedByte{kind: AssumesEntry, site: entry.Name}, Bytes{byte(unknownGlobals)}})
	}
	return o
}

// peek returns the value of a variable that is not an input.
func (o *replayDriver) peek(v *term.Term) uint64 {
	if o.given == nil {
		return o.choose(v)
	}
	return o.assumed(v)
}

// choose returns the value that the model gives to what could have been otherwise.
func (o *replayDriver) choose(t *term.Term) uint64 {
	o.chose = true
	if o.feed != nil {
		return term.Eval(t, o.feed.unknown)
	}
	if value, ok := o.blanks[t.Value()]; ok && t.Op() == term.OpVar {
		return value
	}
	return o.model.Eval(t)
}

// mayDisturb reports whether interference may ever find a change.
func (o *replayDriver) mayDisturb() bool {
	return o.feed == nil && (o.given == nil || o.givesVolatile)
}

// interference returns what a read of a volatile object at n finds, if not what the
// program left there. In the model, changed says whether that is so, and fresh gives it.
func (o *replayDriver) interference(n *icfg.Node, name string, changed, fresh *term.Term) (bits uint64, ok bool) {
	if o.feed != nil {
		return 0, false
	}
	at := o.pass(AssumesVolatile, n, name)
	if o.given != nil {
		_, ok = o.fromGiven[at]
		bits = o.givenAt(at, fresh.Width())
	} else {
		ok, bits = !o.undisturbed && o.choose(changed) != 0, o.choose(fresh)
	}
	if ok {
		o.disturbed = true
		o.relied = append(o.relied, reliance{at, appendLittleEndian(nil, bits, uint64(fresh.Width()/8))})
	}
	return bits, ok
}

// eval returns the value of t, and makes the run rely on its variables.
func (o *replayDriver) eval(t *term.Term) uint64 {
	return term.Eval(t, func(v *term.Term) uint64 {
		value := o.peek(v)
		o.rely(v, value)
		o.settled.settle(v, value)
		return value
	})
}

// input returns the next input, whose bytes the model gives through fill.
func (o *replayDriver) input(name, kind string, size uint64, fill func() Bytes) (Bytes, error) {
	var bytes Bytes
	switch next := len(o.taken.Inputs); {
	case o.feed != nil:
		if bytes = o.feed.value(int(size)); kind == typeName(icfg.Bool) && littleEndian(bytes) > 1 {
			bytes = appendLittleEndian(nil, 1, size)
		}
	case o.given == nil:
		bytes = fill()
	case next >= len(o.given.Inputs):
		bytes, o.exhausted = make(Bytes, size), true
		if o.supply != nil {
			if err := o.supply(Input{Name: name, Bytes: bytes, Type: kind}); err != nil {
				return nil, err
			}
		}
	default:
		in := o.given.Inputs[next]
		bytes = in.Bytes
		if uint64(len(bytes)) != size {
			return nil, fmt.Errorf("the program reads an input of %d bytes, but input %d of the witness (%q) has %d", size, next+1, in.Name, len(bytes))
		}
	}
	o.taken.Inputs = append(o.taken.Inputs, Input{Name: name, Bytes: bytes, Type: kind})
	return bytes, nil
}

// witness returns what the run has consumed so far.
func (o *replayDriver) witness() *Witness {
	w := o.taken
	w.Version, w.Assumes, w.Schedule = witnessVersion, o.list(), o.threads.schedule()
	w.Inputs, w.Args, w.Stdin, w.Files = slices.Clip(w.Inputs), slices.Clip(w.Args), slices.Clip(w.Stdin), slices.Clip(w.Files)
	return &w
}

func (o *replayDriver) hitTargets(targets []int, fault *Fault, stack icfg.CallStack) {
	targets = slices.DeleteFunc(targets, func(i int) bool { return o.targets[i] })
	if len(targets) == 0 && fault == nil {
		return
	}
	for _, i := range targets {
		o.targets[i] = true
	}
	o.hits = append(o.hits, hit{targets, Result{Verdict: Reachable, Fault: fault, Witness: o.witness(), Stack: placesOf(stack)}})
}

func (o *replayDriver) hitFault(q *questions, fault *Fault, stack icfg.CallStack) {
	if at := (faultAt{fault.Kind, fault.Node}); !o.faults[at] {
		o.faults[at] = true
		o.hitTargets(q.faultTargetsWhere(fault.Kind, fault.Node, q.lacksWitness), fault, stack)
		if o.onFault != nil {
			o.onFault(*fault)
		}
	}
}

// pull reads the real standard input until in has a byte at offset, or it ends.
func (o *replayDriver) pull(in *Inputs, offset uint64) {
	for o.stdin != nil && offset >= uint64(len(in.Stdin)) {
		buffer := make([]byte, 4096)
		n, err := o.stdin.Read(buffer)
		in.Stdin = append(in.Stdin, buffer[:n]...)
		if err != nil {
			o.stdin = nil
		}
	}
}

func placesOf(stack icfg.CallStack) []Place {
	const most = 100
	var places []Place
	for n := range stack {
		if len(places) == most {
			break
		}
		if !isLibrary(n.Func) {
			places = append(places, Place{Function: n.Func.Name, File: n.Pos.File, Line: int(n.Pos.Line)})
		}
	}
	return places
}
