package prove

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// checkNothingLost forbids, where a run leaves the analysis, a live heap object that
// nothing is known to hold. head is set at a back edge: the next turn knows nothing of
// an object that this one made, so that must have been freed.
func (a *analysis) checkNothingLost(s *state, head *state) {
	if a.claim.Kind != symbolic.Leak {
		return
	}
	roots := slices.Concat(s.held(), a.heldByCallers)
	for _, o := range a.objectsOf(s) {
		if o.site.Storage != icfg.Heap {
			continue
		}
		live := term.Not(s.objects[o].dead)
		if head != nil && head.objects[o].dead == nil {
			a.forbid(s, live)
		} else if a.claim.NeverLost {
			a.forbid(s, term.And(s.passed, live))
		} else {
			a.forbid(s, term.And(s.passed, term.And(live, term.Not(a.isHeld(s, o, roots, 2)))))
		}
	}
}

// isHeld returns a condition under which a root or lasting memory points to o, through
// at most so many other heap objects.
func (a *analysis) isHeld(s *state, o *object, roots []value, depth int) *term.Term {
	held := term.Bool(false)
	for _, v := range roots {
		from, _ := v.referentIn(o)
		held = term.Or(held, from.when)
	}
	// An unknown pointer may lead to a variable that is about to end.
	isOutside := !slices.ContainsFunc(a.objectsOf(s), func(p *object) bool { return p.site.Storage == icfg.Stack && s.objects[p].escaped })
	for _, c := range s.cells {
		from, points := c.value.referentIn(o)
		if !points {
			continue
		}
		lasts := term.Bool(isOutside && len(c.pointer.referents) == 0)
		for _, holder := range c.pointer.referents {
			when := term.And(holder.when, term.Not(s.status(holder.object).dead))
			switch {
			case holder.object.site.Storage != icfg.Heap:
			case depth > 0:
				when = term.And(when, a.isHeld(s, holder.object, roots, depth-1))
			default:
				continue
			}
			lasts = term.Or(lasts, when)
		}
		held = term.Or(held, term.And(from.when, lasts))
	}
	return held
}

// held returns the registers that point to an object, in a fixed order.
func (s *state) held() []value {
	var pointers []value
	for _, r := range slices.Sorted(maps.Keys(s.registers)) {
		if len(s.registers[r].referents) > 0 {
			pointers = append(pointers, s.registers[r])
		}
	}
	return pointers
}
