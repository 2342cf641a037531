package pointsto

// This file solves the inclusion constraints by difference propagation, in waves: Pereira
// and Berlin, "Wave Propagation and Deep Propagation for Pointer Analysis" (2009).

import (
	"context"

	"golang.org/x/tools/container/intsets"

	"github.com/lutra/lutra/icfg"
)

// rule is what follows, for another variable, from each location of one.
type rule struct {
	kind         ruleKind
	offset, size int64
	caller       *instance
	call         *icfg.Node
}

type ruleKind uint8

const (
	noRule       ruleKind = iota // the other is the variable itself
	shiftRule                    // the other has the location, moved by offset
	blurRule                     // the other has its object, at any offset
	distanceRule                 // as blurRule, if the variable has several objects
	loadRule                     // the other has what is stored at it
	storeRule                    // what the other has is stored at it
	partRule                     // the pointers that are stored at it may move
	numberRule                   // as partRule, where it is exact or its object has no fields
	callRule                     // call enters it
	volatileRule                 // if it may change unseen, handlers run, and the other has what is outside
	escapeRule                   // unseen code may do anything with it
)

// schedule is the order of the solver's work. It goes through the variables in
// waves, each in topological order, so that a set is mostly passed on once.
type schedule struct {
	order   []*variable
	waiting bool // some variable is queued
	edges   int64
	// steps counts the sets that were passed along an edge, and the locations that
	// were given to a rule. sorted is its value when order was last made.
	steps, sorted int64
}

func (a *analysis) enqueue(v *variable) { v.queued, a.waiting = true, true }

func (a *analysis) apply(d derivation, locations []locationID) {
	a.steps += int64(len(locations))
	for _, id := range locations {
		l := &a.locations[id]
		o := l.object
		switch d.kind {
		case shiftRule:
			a.include(d.other, a.shifted(id, d.offset, d.size))
		case blurRule:
			a.include(d.other, a.blurred(id))
		case distanceRule:
			a.measure(d.other, o)
		case loadRule:
			if o != a.literals && o.function == nil {
				a.flow(a.cellOf(o, l.touched(d.offset, d.size)).loaded, d.other)
			}
		case storeRule:
			if !o.constant {
				a.flow(d.other, a.cellOf(o, l.touched(d.offset, d.size)).stored)
			}
		case partRule, numberRule:
			if d.kind == partRule || l.exact || o.flat {
				a.overwrite(o, l.touched(d.offset, d.size))
			}
		case callRule:
			a.calls = append(a.calls, indirectCall{d.caller, d.call, o})
		case volatileRule:
			if o.site != nil && a.unseen.MayChange(o.site) {
				a.include(d.other, a.outside.anywhere)
				a.admitHandlers()
			}
		case escapeRule:
			if o.function != nil {
				a.calls = append(a.calls, indirectCall{callee: o})
			}
		}
	}
}

// measure notes that one of two pointers, whose difference is in a variable, may point to
// o. A difference within one object is a plain number. Any other may take a pointer from
// either object to the other.
func (a *analysis) measure(difference variableID, o *object) {
	switch first := a.measured[difference]; {
	case first == nil:
		a.measured[difference] = o
	case first != o:
		a.include(difference, first.anywhere)
		a.include(difference, o.anywhere)
	}
}

// indirectCall is a callee that was found for a call or, with no caller, for unseen
// code. It is bound between waves, since that may unify variables.
type indirectCall struct {
	caller *instance
	call   *icfg.Node
	callee *object // nil for all that the collapsed node has
}

// solve runs until nothing more follows.
func (a *analysis) solve(ctx context.Context) error {
	for {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case len(a.ungenerated) > 0:
			a.generate(pop(&a.ungenerated))
		case len(a.uninitialised) > 0:
			a.initialise(pop(&a.uninitialised))
		case len(a.moved) > 0:
			stored := pop(&a.moved)
			a.flow(a.derive(stored, rule{kind: blurRule}), stored)
		case len(a.calls) > 0:
			if c := pop(&a.calls); c.caller != nil {
				a.callThrough(c.caller, c.call, c.callee)
			} else {
				a.enterFromOutside(c.callee.function)
			}
		case len(a.joining) > 0:
			a.unify(a.collapsed.id, pop(&a.joining))
		case a.steps > a.allowance():
			a.tighten()
		case a.waiting:
			if a.sorted == 0 || a.steps-a.sorted > int64(len(a.order))+a.edges/4 {
				a.sort()
				a.sorted = a.steps
			}
			a.wave(ctx)
		default:
			return nil
		}
	}
}

// wave passes on what is new in each variable.
func (a *analysis) wave(ctx context.Context) {
	var delta intsets.Sparse
	var members []int
	a.waiting = false
	for i := 0; i < len(a.order); i++ {
		v := a.order[i]
		if !v.queued {
			continue
		}
		if ctx.Err() != nil || a.steps > a.allowance() {
			a.waiting = true
			return
		}
		v.queued = false
		if finished := a.collapses(v); finished {
			continue
		}
		delta.Difference(&v.pointsTo, &v.solved)
		v.solved.UnionWith(&delta)
		members = v.flowsTo.appendTo(members[:0])
		for _, to := range members {
			a.merge(a.variable(to), &delta)
		}
		if len(v.rules) > 0 {
			members = delta.AppendTo(members[:0])
			for _, d := range v.rules {
				a.apply(d, members)
			}
		}
	}
}
