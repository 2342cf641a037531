package prove

// This file bounds what a function of the library accesses: a buffer by the size that it is given, and
// a string by its terminator. A terminator is known in a literal, after a store of a zero, and where
// strlen has found one.

import (
	"bytes"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// terminator says that, under a condition, a string has at most so many characters, and lies within its object.
type terminator struct {
	when, length *term.Term
	isFirst      bool // it has just so many
}

func (s *state) terminatorsOf(p value) []terminator {
	var found []terminator
	for _, c := range s.repeatable {
		if c.callee.Name == "strlen" && len(c.args) > 1 && c.result.bits.Width() == s.width && term.Equal(c.args[1].bits, p.bits) {
			found = append(found, terminator{term.Bool(true), c.result.bits, true})
		}
	}
	for _, r := range p.referents {
		if site := r.object.site; !p.unlisted && !r.object.isCode && s.isConstant(r.object) && len(site.Relocs) == 0 && r.offset.IsConst() && r.offset.Value() < uint64(site.Size) {
			text := site.Init[min(r.offset.Value(), uint64(len(site.Init))):]
			if length := bytes.IndexByte(append(slices.Clip(text), 0), 0); r.offset.Value()+uint64(length) < uint64(site.Size) {
				found = append(found, terminator{r.when, s.word(int64(length)), true})
			}
		}
		for _, c := range s.cells {
			if !p.unlisted && !s.mayHaveChanged(&icfg.Node{}, p) && !c.restsOnType && c.pointer.isOnlyInto(r.object) && (c.fills || c.size == 1) {
				// The range of a fill may be a piece of what its pointer starts.
				last := term.Binary(term.OpSub, term.Binary(term.OpAdd, c.base, s.word(c.offset+c.size-1)), r.object.address)
				isAhead := term.And(term.Binary(term.OpUle, r.offset, last), term.Binary(term.OpUlt, last, r.object.size))
				found = append(found, terminator{when: term.And(term.And(r.when, isAhead), semantics.IsZero(c.value.bits)), length: term.Binary(term.OpSub, last, r.offset)})
			}
		}
	}
	return found
}

// measure applies what is known of a string to the length that strlen gives.
func (s *state) measure(p value, length *term.Term) {
	for _, t := range s.terminatorsOf(p) {
		op := term.OpUle
		if t.isFirst {
			op = term.OpEq
		}
		s.Assume(term.Or(term.Not(t.when), term.Binary(op, length, t.length)))
	}
}

// fitsString returns a condition under which a string has a terminator for whose length something holds.
func (s *state) fitsString(p value, holds func(length *term.Term) *term.Term) *term.Term {
	some := term.Bool(false)
	for _, t := range s.terminatorsOf(p) {
		some = term.Or(some, term.And(t.when, holds(t.length)))
	}
	return some
}

// checkLibraryAccesses obliges each pointer that a call of the library uses to stay within a live
// object. It reports whether the contract tells enough for that.
func (s *state) checkLibraryAccesses(n *icfg.Node, args []value) bool {
	f := s.calleeOf(n)
	c := semantics.ContractOf(f)
	if c == nil || len(c.Faults) > 0 || c.PrintsPointers(n) || c.MayLackArguments(n, s.width) || s.runsOtherCode(c) {
		return false
	}
	if s.options.Exact && (c.Result.Lent || c.Has(semantics.UsesState|semantics.UsesStream)) && s.exposesState() {
		return false
	}
	var bad []*term.Term
	for i := 1; i < len(args); i++ {
		switch p := c.At(n).Operand(f, i); {
		case p.Use&^semantics.Optional == 0, c.IsPrintedNumber(n, i), takesStream(f, i) && !s.options.Exact:
		case p.Wide || args[i].bits.Width() != s.width || p.Use.Has(semantics.Free|semantics.Call|semantics.Keep|semantics.Indirect):
			return false
		default:
			isSafe := s.isAccessible(f, p, i, args)
			if isSafe == nil {
				return false
			}
			bad = append(bad, term.Not(isSafe))
		}
	}
	for _, condition := range bad {
		s.forbid(condition)
	}
	return true
}

// isAccessible returns a condition under which the library's f may use an operand as it does, or nil.
func (s *state) isAccessible(f *icfg.Function, p semantics.Parameter, i int, args []value) *term.Term {
	hasRoom := func(length *term.Term) *term.Term {
		return args[i].pointsWhere(func(r referent) *term.Term {
			isForbidden := term.Or(s.status(r.object).dead, term.Bool(r.object.isCode || r.object.site.ReadOnly && p.Use.Has(semantics.Write)))
			return term.Not(term.Or(isForbidden, r.leavesBounds(length)))
		})
	}
	withTerminator := func(length *term.Term) *term.Term {
		return term.And(term.Binary(term.OpSle, s.word(0), length), hasRoom(term.Binary(term.OpAdd, length, s.word(1))))
	}
	isText := p.Use&^semantics.Optional == semantics.Read && takesText(f, i)
	switch {
	case p.Size != 0 && max(p.Size, p.Times) < len(args):
		length, mayWrap := s.lengthOf(p, args)
		isSafe := term.And(term.Not(mayWrap), hasRoom(length))
		if isText && p.Use.Has(semantics.Limited) {
			return term.Or(isSafe, s.fitsString(args[i], withTerminator))
		}
		return isSafe
	case isText:
		return s.fitsString(args[i], withTerminator)
	case i == 1 && len(args) > 2 && (f.Name == "strcpy" || f.Name == "stpcpy"):
		return s.fitsString(args[2], withTerminator)
	}
	return nil
}

// lengthOf returns the bytes of a sized operand, and the condition that their product overflows.
func (s *state) lengthOf(p semantics.Parameter, args []value) (length, mayWrap *term.Term) {
	length = semantics.AtWidth(args[p.Size].bits, s.width)
	if p.Times == 0 {
		return length, term.Bool(false)
	}
	times, largest := semantics.AtWidth(args[p.Times].bits, s.width), s.word(int64(term.Mask(s.width/2)))
	return term.Binary(term.OpMul, length, times), term.Or(term.Binary(term.OpUlt, largest, length), term.Binary(term.OpUlt, largest, times))
}

// takesText reports whether an operand that the library's f reads is a string.
func takesText(f *icfg.Function, operand int) bool {
	if operand > len(f.Params) {
		return false
	}
	t := f.Regs[f.Params[operand-1]].Type
	return t != nil && t.Kind == icfg.Pointer && t.Elem.Size == 1 && t.Elem.Kind != icfg.Opaque
}
