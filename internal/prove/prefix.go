package prove

// This file keeps, for claims about uninitialised values, a ghost integer for each object on the
// stack or the heap: the length of a prefix that is surely initialised. Unlike a cell, that
// survives a write at an unknown index, and a loop can have invariants about it.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

func (s *state) setPrefix(o *object, prefix *term.Term) {
	known := s.status(o)
	known.prefix = prefix
	s.statuses[o] = known
}

// isInitialised returns a condition under which length bytes at p surely are.
func (s *state) isInitialised(p value, length *term.Term) *term.Term {
	return p.pointsWhere(func(r referent) *term.Term {
		o, known := r.object, s.status(r.object)
		isOutside := term.Or(known.dead, semantics.IsOutside(r.offset, length, o.size))
		if o.site.ReadOnly {
			return term.Not(isOutside)
		}
		if semantics.IsFalse(known.prefix) {
			return term.Bool(false)
		}
		return term.Not(term.Or(isOutside, semantics.IsOutside(r.offset, length, known.prefix)))
	})
}

// extendPrefix notes that, under a condition, length bytes at p have been given initialised values.
func (s *state) extendPrefix(p value, length, when *term.Term) {
	if s.claim.Kind != semantics.Uninitialised {
		return
	}
	for _, r := range p.referents {
		if r.object.site.Storage == icfg.Static {
			continue
		}
		prefix, end := s.status(r.object).prefix, term.Binary(term.OpAdd, r.offset, length)
		adjoins := term.And(term.Binary(term.OpUle, r.offset, prefix), term.Binary(term.OpUlt, prefix, end))
		s.setPrefix(r.object, term.Ite(term.And(term.And(when, r.when), adjoins), end, prefix))
	}
}

// cutPrefix notes that, under a condition, what is written at p may be uninitialised.
func (s *state) cutPrefix(p value, when *term.Term) {
	if s.claim.Kind != semantics.Uninitialised || semantics.IsFalse(when) {
		return
	}
	for _, o := range s.localObjects() {
		prefix := s.status(o).prefix
		if r, isListed := p.referentIn(o); s.mayPointInto(p, o) {
			s.setPrefix(o, term.Ite(term.And(when, term.Or(term.Not(r.when), r.isBefore(prefix))), s.word(0), prefix))
		} else if isListed {
			s.setPrefix(o, term.Ite(term.And(when, term.And(r.when, r.isBefore(prefix))), r.offset, prefix))
		}
	}
}

// cutWrittenPrefixes follows code that is not seen. A scalar that has been assigned stays so, but a
// copy of a struct hands on the members that have not.
func (s *state) cutWrittenPrefixes(call *icfg.Node, summary *summary, args []value) {
	if s.claim.Kind != semantics.Uninitialised {
		return
	}
	isWritten := func(o *object) bool {
		for i := range summary.through {
			if _, isGiven := args[i+1].referentIn(o); !summary.through[i].IsEmpty() && (isGiven || s.mayPointInto(args[i+1], o)) {
				return true
			}
		}
		return s.hasEscaped(o) && !summary.shared.IsEmpty()
	}
	var callee *icfg.Function
	if call != nil {
		callee = s.calleeOf(call)
	}
	keepsScalars := s.claim.AssignedOnly && (!s.claim.Copied || !s.mayStoreGarbage(callee))
	for _, o := range s.localObjects() {
		if staysAssigned := keepsScalars && isScalar(o.site.Type); !staysAssigned && !semantics.IsFalse(s.status(o).prefix) && isWritten(o) {
			s.setPrefix(o, s.word(0))
		}
	}
}

func isScalar(t *icfg.Type) bool {
	scalar, _ := t.ScalarAt(0)
	return scalar != nil && scalar == t
}

// isBefore returns the condition that a referent, if it has an offset, lies before another.
func (r referent) isBefore(offset *term.Term) *term.Term {
	if r.offset == nil {
		return term.Bool(false)
	}
	return term.Binary(term.OpUlt, r.offset, offset)
}

// writePrefix notes a write of length bytes at p, which may be uninitialised under a condition.
func (s *state) writePrefix(p value, length, undefined *term.Term) {
	s.cutPrefix(p, undefined)
	s.extendPrefix(p, length, term.Not(undefined))
}

// noteElement keeps the largest extent of a store from its base, as a guess at the size of an element.
func noteElement(p value, extent int64) {
	for _, r := range p.referents {
		r.object.elementSize = max(r.object.elementSize, extent)
	}
}

// mayWriteGarbage reports whether a call that is not followed may store an uninitialised value.
// The library does so only where it copies.
func (s *state) mayWriteGarbage(call *icfg.Node) bool {
	if call == nil {
		return true
	}
	contract := semantics.ContractOf(s.calleeOf(call))
	return s.runsOtherCode(contract) || contract.Does(semantics.Copy)
}

// isLocal reports whether p may point into an object that a function of the analysis has made.
func isLocal(p value) bool {
	return slices.ContainsFunc(p.referents, func(r referent) bool { return r.object.site.Storage != icfg.Static && !r.object.isArgument })
}

// isOutside reports whether p leads only to memory that counts as outside for [Claim.AssignedOnly].
// That includes the heap objects that have escaped.
func (s *state) isOutside(p value) bool {
	return !slices.ContainsFunc(p.referents, func(r referent) bool {
		storage := r.object.site.Storage
		return storage == icfg.Stack || storage == icfg.Heap && !s.hasEscaped(r.object)
	})
}

// isAsOnEntry reports whether p is a parameter of the claim's function, which can have put no
// uninitialised value where that points.
func (s *state) isAsOnEntry(p value) bool {
	if len(s.root.chain) > 0 || len(p.referents) > 0 || p.anchor == nil {
		return false
	}
	r := s.reachOf(s.root.function)
	return !r.copies && !r.callsPointers && !r.runsOther && slices.ContainsFunc(s.arguments, func(v value) bool { return term.Equal(v.bits, p.anchor) })
}

// holdsInput reports whether p points into a buffer of [state.noteInput].
func (s *state) holdsInput(p value) bool {
	return len(p.referents) == 1 && s.status(p.referents[0].object).holdsInput
}
