// Package translate turns a program into a transition system. It is large-block encoding
// (Beyer, Cimatti, Griggio, Keremoglu and Sebastiani, "Software Model Checking via Large-Block
// Encoding", FMCAD 2009): all the paths from one location to the next ones become one formula.
//
// Calls are inlined, and a loop that a constant counter ends is unrolled. The head of any other
// loop, with the calls that led to it, is a location.
//
// The system may have more runs than the program. It has fewer only where it says so: a run that
// does something which has no translation ends there, and violates [system.Faithful].
//
//   - translate.go finds the locations, and shape.go the variables at each.
//   - region.go runs the code between locations, in the order of order.go. call.go follows calls,
//     and recursion.go summarises those that are too deep.
//   - machine.go is the [semantics.Machine], with the values of value.go and address.go.
//   - object.go, access.go, slots.go and updates.go are its memory, and primitive.go its primitives.
//   - assemble.go puts the system together.
package translate

import (
	"errors"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
	"github.com/lutra/lutra/symbolic"
)

// Options say what to translate.
type Options struct {
	Program *icfg.Program
	Search  *symbolic.Options
	// Wants reports whether an event is looked for, and Matters whether one may follow from a place.
	Wants   func(system.Event) bool
	Matters func(icfg.CallStack) bool
	// Turns, unless it is zero, is the most to which a loop of the user's is unrolled. It also has each
	// recursive call summarised that can be.
	Turns int
	// Solve reports whether constraints are unsatisfiable. If they have a model, holds evaluates in it.
	Solve func(constraints []*term.Term) (holds func(*term.Term) bool, isUnsat bool)
	// Spend is told of the work as it is done.
	Spend func(work int64)
}

// Result is a translated program.
type Result struct {
	*system.System
	// Premises are those that the translated code takes for granted.
	Premises semantics.Premises
	// Omission describes something that the system leaves out, if there is any such thing.
	Omission string
	// MostTurns is the most turns to which a loop of the user's was unrolled.
	MostTurns int
	// HasSummaries says that some call was summarised.
	HasSummaries bool
}

// Limits past which a program is not translated.
const (
	mostSteps     = 4_000_000 // nodes and cells, over all passes
	mostLocations = 200
)

// MostUnrolled is the most nodes and cells that one execution of a loop may come to by unrolling.
const MostUnrolled = 60_000

// mostExits is the most states that may leave a loop as it is unrolled. To join them takes quadratic time.
const mostExits = 256

// stepWork is the work of translating a node, or of touching a cell.
const stepWork = 60

// ErrTooLarge says that a program is past the limits.
var ErrTooLarge = errors.New("the program is too large to be one formula")

// translator holds what outlasts the translation of one region.
type translator struct {
	Options
	width uint8 // of a pointer

	functions map[*icfg.Function]*function
	summaries map[*icfg.Function]*summary
	root      *context
	unseen    *icfg.Unseen
	steps     int

	slots   []slot
	objects map[objectName]*object
	heap    []*object // that may leak
	// stackBytes is the size of all stack objects together.
	stackBytes uint64
	// dangling stands for each dead object whose name was given to a new one.
	dangling *object
	// exposed says that some address has become a number.
	exposed bool
	// hasLinkerSymbol says that the program uses a variable of which not even the size is known.
	hasLinkerSymbol bool
	// stale says that the regions so far took an object to be exact which no longer is.
	stale bool

	vars      []variable
	stateVars map[stateName]*term.Term
	externals map[int]*term.Term // by slot
	locations []*location
	result    Result
}

type variable struct {
	system.Var
	term *term.Term
}

// Translate returns the system of a program that starts at main and has one thread.
func Translate(options Options) (*Result, error) {
	t := &translator{
		Options: options, width: uint8(8 * options.Program.PointerSize), functions: map[*icfg.Function]*function{},
		summaries: map[*icfg.Function]*summary{}, objects: map[objectName]*object{}, stateVars: map[stateName]*term.Term{}, externals: map[int]*term.Term{},
	}
	t.root = t.newContext(nil, nil, t.Program.Start)
	t.dangling = t.objectNamed(objectName{}, nil, icfg.Heap, term.Const(t.width, 0))
	for t.stale = true; t.stale; {
		t.stale, t.locations = false, []*location{{context: t.root, changed: true}}
		t.findLocations()
	}
	if t.isTooLarge() {
		return nil, ErrTooLarge
	}
	t.result.System, t.result.HasSummaries = t.assemble(), len(t.summaries) > 0
	return &t.result, nil
}

// findLocations translates the region after each location, and again whenever its shape has changed.
func (t *translator) findLocations() {
	for !t.stale && !t.isTooLarge() {
		i := slices.IndexFunc(t.locations, func(l *location) bool { return l.changed })
		if i < 0 {
			return
		}
		l := t.locations[i]
		r := t.translateRegion(l)
		if r.foundCut {
			continue
		}
		l.region, l.changed = r, false
		l.passes++
		for _, e := range r.edges {
			t.admit(r, e)
		}
	}
}

func (t *translator) isTooLarge() bool {
	return t.steps > mostSteps || len(t.locations) > mostLocations
}

func (t *translator) count(steps int) {
	t.steps += steps
	t.Spend(stepWork * int64(steps))
}

func (t *translator) newVar(width uint8, role system.Role, isInput bool) *term.Term {
	v := term.Var(width, uint64(len(t.vars)))
	t.vars = append(t.vars, variable{system.Var{Role: role, IsInput: isInput, Next: system.None}, v})
	return v
}
