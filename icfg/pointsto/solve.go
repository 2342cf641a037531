package pointsto

import (
	"context"

	"golang.org/x/tools/container/intsets"

	"github.com/lutra/lutra/icfg"
)

type variableID = int

// none is the variable of an operand that can hold no pointer.
const none variableID = -1

// variable is a register of an instance, or a side of a cell.
type variable struct {
	pointsTo intsets.Sparse // of locations
	solved   intsets.Sparse // the part of pointsTo that has been passed on
	flowsTo  intsets.Sparse // of variables that include this one
	rules    []rule
	queued   bool
}

// rule is what follows from each location of a variable.
type rule struct {
	kind         ruleKind
	other        variableID
	offset, size int64
	caller       *instance
	call         *icfg.Node
}

type ruleKind uint8

const (
	shiftRule  ruleKind = iota // other has the location, moved by offset
	blurRule                   // other has its object, at any offset
	loadRule                   // other has what is stored at it
	storeRule                  // what other has is stored at it
	callRule                   // call enters it
	escapeRule                 // unseen code may do anything with it
)

// newVariables returns the first of count new variables. They take no room until
// they are used.
func (a *analysis) newVariables(count int) variableID {
	a.variables = append(a.variables, make([]*variable, count)...)
	return len(a.variables) - count
}

func (a *analysis) variable(id variableID) *variable {
	if a.variables[id] == nil {
		a.variables[id] = new(variable)
	}
	return a.variables[id]
}

func (a *analysis) enqueue(v *variable) {
	if !v.queued {
		v.queued = true
		a.queue = append(a.queue, v)
	}
}

// include says that a variable may point to a location.
func (a *analysis) include(id variableID, l locationID) {
	if v := a.variable(id); v.pointsTo.Insert(l) {
		a.enqueue(v)
	}
}

// flow says that to may point wherever from may.
func (a *analysis) flow(from, to variableID) {
	if from == none || to == none || from == to {
		return
	}
	if source := a.variable(from); source.flowsTo.Insert(to) && !source.solved.IsEmpty() {
		a.merge(to, &source.solved)
	}
}

func (a *analysis) merge(id variableID, locations *intsets.Sparse) {
	a.stepsLeft--
	if v := a.variable(id); v.pointsTo.UnionWith(locations) {
		a.enqueue(v)
	}
}

// forEach makes r hold for every location of a variable, now and later.
func (a *analysis) forEach(id variableID, r rule) {
	if id == none || r.other == none {
		return
	}
	v := a.variable(id)
	v.rules = append(v.rules, r)
	if !v.solved.IsEmpty() {
		a.apply(r, v.solved.AppendTo(nil))
	}
}

func (a *analysis) apply(r rule, locations []locationID) {
	a.stepsLeft -= int64(len(locations))
	for _, id := range locations {
		l := a.locations[id]
		o := l.object
		switch r.kind {
		case shiftRule:
			a.include(r.other, a.shifted(id, r.offset))
		case blurRule:
			a.include(r.other, o.anywhere)
		case loadRule:
			if o != a.literals && o.function == nil {
				a.flow(a.cellOf(o, l.touched(r.offset, r.size)).loaded, r.other)
			}
		case storeRule:
			if !o.constant {
				a.flow(r.other, a.cellOf(o, l.touched(r.offset, r.size)).stored)
			}
		case callRule:
			a.callThrough(r.caller, r.call, o)
		case escapeRule:
			if o.function != nil {
				a.enterFromOutside(o.function)
			}
		}
	}
}

// solve runs until nothing more follows.
func (a *analysis) solve(ctx context.Context) error {
	var delta intsets.Sparse
	var members []int
	for turn := 0; ; turn++ {
		if turn%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		switch {
		case a.stepsLeft < 0:
			return ErrBudget
		case len(a.ungenerated) > 0:
			a.generate(pop(&a.ungenerated))
		case len(a.uninitialised) > 0:
			a.initialise(pop(&a.uninitialised))
		case len(a.queue) > 0:
			v := pop(&a.queue)
			v.queued = false
			delta.Difference(&v.pointsTo, &v.solved)
			v.solved.UnionWith(&delta)
			members = v.flowsTo.AppendTo(members[:0])
			for _, to := range members {
				a.merge(to, &delta)
			}
			if len(v.rules) > 0 {
				members = delta.AppendTo(members[:0])
				for _, r := range v.rules {
					a.apply(r, members)
				}
			}
		default:
			return nil
		}
	}
}

func pop[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
