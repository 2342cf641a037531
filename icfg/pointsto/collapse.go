package pointsto

// This file falls back from inclusion to unification for the largest sets, which trades
// precision for time as Steensgaard does in "Points-to Analysis in Almost Linear Time" (1996).

// The solver may take so many steps before it gives up precision, and a share of
// them again before it gives up more.
const (
	freeSteps, stepsPerNode = 50_000, 4
	estimateFactor          = 10 // an estimate is asked for only where precision matters
	shares                  = 4
	firstLimit, leastLimit  = 512, 16
)

// collapsing bounds the cost of programs in which everything comes to point to
// everything. Once the solver has used its steps, each variable with more locations
// than a limit joins the collapsed node: one variable that points anywhere in its
// objects, that is stored all over them, and that has all they hold. Any variable that
// it flows to joins too, so its large set exists once.
type collapsing struct {
	collapsed  *variable // nil until it is needed
	dispatcher *instance // for the calls through it; nil until there is one
	joining    []variableID
	limit      int
	size       int64 // the nodes of all instances
	tightened  int64 // times
}

func (a *analysis) allowance() int64 {
	steps := freeSteps + stepsPerNode*a.size
	if a.sound != nil {
		steps *= estimateFactor
	}
	return steps * (shares + a.tightened) / shares
}

// tighten lowers the limit.
func (a *analysis) tighten() {
	a.tightened++
	if a.collapsed == nil {
		a.collapsed, a.limit = a.variable(a.newVariables(1)), 2*firstLimit
	}
	a.limit = min(a.limit, max(a.limit/2, leastLimit))
	for _, v := range a.order {
		if v.merged == nil && v != a.collapsed && v.pointsTo.Len() > a.limit {
			a.joining = append(a.joining, v.id)
		}
	}
}

// collapses deals with a queued variable if it is the collapsed node or must join it, and
// reports whether nothing is left to do for it.
func (a *analysis) collapses(v *variable) bool {
	if v != a.collapsed {
		tooLarge := a.collapsed != nil && v.pointsTo.Len() > a.limit
		if tooLarge {
			a.joining = append(a.joining, v.id)
		}
		return tooLarge
	}
	for _, id := range v.pointsTo.AppendTo(nil) {
		o := a.locations[id].object
		if o.collapsed {
			continue
		}
		o.collapsed = true
		v.pointsTo.Insert(o.anywhere)
		if o == a.literals || o.function != nil {
			continue
		}
		all := a.cellOf(o, whole)
		a.flow(all.loaded, v.id)
		if !o.constant {
			a.flow(v.id, all.stored)
		}
	}
	return false
}
