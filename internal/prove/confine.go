package prove

// This file confines a claim about bounds to some variables: see [Claim.Objects]. Code that cannot
// get at them, because they have not escaped and it is not given them, needs no proof.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

func (c *Claim) isConfined() bool { return len(c.Objects) > 0 }

func (c *Claim) isAbout(r referent) bool { return slices.Contains(c.Objects, r.object.site) }

// hasExposed reports whether a pointer of unknown provenance may lead to one of the claim's objects.
func (s *state) hasExposed() bool {
	return slices.ContainsFunc(s.objectsIn(icfg.Stack), func(o *object) bool {
		return slices.Contains(s.claim.Objects, o.site) && s.hasEscaped(o)
	})
}

// mayTouch reports whether code that is given some values can get at one of the claim's objects.
func (s *state) mayTouch(given []value) bool {
	return s.hasExposed() || slices.ContainsFunc(given, func(v value) bool { return slices.ContainsFunc(v.referents, s.claim.isAbout) })
}

// confined returns some values as numbers, but where they may point into the claim's objects.
func (s *state) confined(values []value) []value {
	values, isExposed := slices.Clone(values), s.hasExposed()
	for i, v := range values {
		values[i].unlisted = v.unlisted && isExposed
		values[i].referents = slices.DeleteFunc(slices.Clone(v.referents), func(r referent) bool { return !s.claim.isAbout(r) })
	}
	return values
}

// checkConfinedCall is for a call that is not followed. The library keeps to the sizes that it is told.
func (s *state) checkConfinedCall(n *icfg.Node, args []value) {
	f := s.calleeOf(n)
	contract := semantics.ContractOf(f)
	if contract == nil || s.hasExposed() {
		s.forbidIf(s.mayTouch(args))
		return
	}
	for i, v := range s.confined(args) {
		p := contract.Operand(f, i)
		if p.Size == 0 || max(p.Size, p.Times) >= len(args) || p.Wide || p.Use.Has(semantics.Free|semantics.Call|semantics.Keep|semantics.Pass|semantics.Indirect) {
			s.forbid(v.hasReferent())
			continue
		}
		length, mayWrap := s.lengthOf(p, args)
		s.forbid(v.pointsWhere(func(r referent) *term.Term { return term.Or(mayWrap, r.leavesBounds(length)) }))
	}
}
