package pointsto

import (
	"slices"

	"golang.org/x/tools/container/intsets"
)

type variableID = int

// none is the variable of an operand that can hold no pointer.
const none variableID = -1

// variable is the set of a register of an instance, or of a side of a cell. Those
// that must be equal in the end are one variable.
type variable struct {
	id     variableID
	merged *variable // the one that has taken its place

	pointsTo intsets.Sparse // of locations
	solved   intsets.Sparse // the part of pointsTo that has been passed on
	flowsTo  variableSet    // those that include this one
	rules    []derivation
	queued   bool
}

// variableSet is sorted. The successors of a variable are scattered, and to insert one
// in a sparse bit set would walk a long list.
type variableSet []int32

// insert reports whether id is new.
func (s *variableSet) insert(id variableID) bool {
	i, found := slices.BinarySearch(*s, int32(id))
	if !found {
		*s = slices.Insert(*s, i, int32(id))
	}
	return !found
}

func (s variableSet) appendTo(ids []variableID) []variableID {
	for _, id := range s {
		ids = append(ids, variableID(id))
	}
	return ids
}

// derivation is a rule with the variable that it fills or, for a store, draws on.
type derivation struct {
	rule
	other variableID
}

// newVariables returns the first of count new variables. They take no room until
// they are used.
func (a *analysis) newVariables(count int) variableID {
	a.variables = append(a.variables, make([]*variable, count)...)
	return len(a.variables) - count
}

func (a *analysis) variable(id variableID) *variable {
	v := a.variables[id]
	if v == nil {
		v = &variable{id: id}
		a.order = append(a.order, v)
	}
	for v.merged != nil {
		v = v.merged
	}
	a.variables[id] = v
	return v
}

// include says that a variable may point to a location.
func (a *analysis) include(id variableID, l locationID) {
	if v := a.variable(id); v.pointsTo.Insert(l) {
		a.enqueue(v)
	}
}

// flow says that to may point wherever from may.
func (a *analysis) flow(from, to variableID) {
	if from == none || to == none {
		return
	}
	source, target := a.variable(from), a.variable(to)
	switch source {
	case target:
	case a.collapsed:
		a.joining = append(a.joining, to)
	default:
		if isNew := source.flowsTo.insert(target.id); isNew {
			a.edges++
			a.merge(target, &source.solved)
		}
	}
}

func (a *analysis) merge(v *variable, locations *intsets.Sparse) {
	a.steps++
	if !locations.IsEmpty() && !locations.SubsetOf(&v.pointsTo) {
		v.pointsTo.UnionWith(locations)
		a.enqueue(v)
	}
}

// derive makes r hold for every location of a variable, now and later, and returns
// its other variable. Equal rules share one.
func (a *analysis) derive(id variableID, r rule) variableID {
	if id == none || r.kind == noRule {
		return id
	}
	return a.addRule(a.variable(id), derivation{r, none})
}

func (a *analysis) addRule(v *variable, d derivation) variableID {
	if v == a.collapsed && d.kind != callRule && d.kind != escapeRule && d.kind != volatileRule {
		return v.id
	}
	if v == a.collapsed && d.kind == callRule && d.caller != a.dispatcher {
		a.calls = append(a.calls, indirectCall{caller: d.caller, call: d.call})
		return v.id
	}
	for _, known := range v.rules {
		if known.rule == d.rule {
			return known.other
		}
	}
	if d.other == none {
		d.other = a.newVariables(1)
	}
	v.rules = append(v.rules, d)
	if !v.solved.IsEmpty() {
		a.apply(d, v.solved.AppendTo(nil))
	}
	return d.other
}

// unify makes two variables one, and so too the others of their equal rules.
func (a *analysis) unify(x, y variableID) {
	if a.variables[y] == nil {
		a.variables[y] = a.variable(x)
		return
	}
	for work := [][2]variableID{{x, y}}; len(work) > 0; {
		pair := pop(&work)
		kept, gone := a.variable(pair[0]), a.variable(pair[1])
		if kept == gone {
			continue
		}
		if gone == a.collapsed || kept != a.collapsed && kept.weight() < gone.weight() {
			kept, gone = gone, kept
		}
		gone.merged = kept
		a.merge(kept, &gone.pointsTo)
		for _, to := range gone.flowsTo.appendTo(nil) {
			a.flow(kept.id, to)
		}
		for _, d := range gone.rules {
			if other := a.addRule(kept, d); d.kind != callRule {
				work = append(work, [2]variableID{other, d.other})
			}
		}
		*gone = variable{id: gone.id, merged: kept}
	}
}

// weight estimates the work that has been done for v, and would be done again.
func (v *variable) weight() int { return (1 + v.solved.Len()) * (1 + len(v.rules)) }

func pop[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
