package pointsto

// The solver may take so many steps before it gives up precision, and a share of
// them again before it gives up more.
const (
	freeSteps, stepsPerNode = 50_000, 4
	estimateFactor          = 10 // an estimate is asked for only where precision matters
	shares                  = 4
	firstLimit, leastLimit  = 512, 16
)

// crowding bounds the cost of programs in which everything comes to point to
// everything. Once the solver has used its steps, each variable with more locations
// than a limit joins the crowd: one variable that points anywhere in its objects,
// that is stored all over them, and that has all they hold. Any variable that it
// flows to joins too, so its large set exists once.
type crowding struct {
	crowd     *variable // nil until it is needed
	joining   []variableID
	limit     int
	size      int64 // the nodes of all instances
	tightened int64 // times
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
	if a.tightened++; a.crowd == nil {
		a.crowd, a.limit = a.variable(a.newVariables(1)), 2*firstLimit
	}
	a.limit = min(a.limit, max(a.limit/2, leastLimit))
	for _, v := range a.order {
		if v.merged == nil && v != a.crowd && v.pointsTo.Len() > a.limit {
			a.joining = append(a.joining, v.id)
		}
	}
}

// crowds deals with a queued variable if it is the crowd or must join it, and
// reports whether nothing is left to do for it.
func (a *analysis) crowds(v *variable) bool {
	if v != a.crowd {
		tooLarge := a.crowd != nil && v.pointsTo.Len() > a.limit
		if tooLarge {
			a.joining = append(a.joining, v.id)
		}
		return tooLarge
	}
	for _, id := range v.pointsTo.AppendTo(nil) {
		o := a.locations[id].object
		if o.crowded {
			continue
		}
		o.crowded = true
		v.pointsTo.Insert(o.anywhere)
		if o == a.literals || o.function != nil {
			continue
		}
		all := a.cellOf(o, whole)
		if a.flow(all.loaded, v.id); !o.constant {
			a.flow(v.id, all.stored)
		}
	}
	return false
}
