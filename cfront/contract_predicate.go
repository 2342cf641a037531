package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// A memory predicate tests a pointer where it is asserted. Where it is assumed, it makes itself true
// by assigning to that pointer: __CPROVER_is_fresh(p, n) allocates. A function that uses one is a
// memory predicate too, and an assumed clause calls a copy of it that takes its pointers by reference.

// clauseState is what a builder knows of the contracts that it lowers.
type clauseState struct {
	isAssuming bool
	required   map[syntax.Pos]bool  // see markRequired
	history    map[syntax.Pos]value // by the call that asks for it
	predicate  *assumedPredicate    // whose body this is, if any
}

// assumedPredicate identifies such a copy.
type assumedPredicate struct {
	original   *symbol
	isRequired bool
}

func isBuiltinPredicate(name string) bool {
	return name == cbmcPrefix+"is_fresh" || name == cbmcPrefix+"pointer_in_range_dfcc" || name == cbmcPrefix+"pointer_equals"
}

// markRequired marks the calls in e that make it false if they are. Such a predicate need not try
// being false, which matters in "is_fresh(p, 1) & *p > 0". In "is_fresh(p, 1) || !p" it must.
func (f *builder) markRequired(e syntax.Expr) {
	f.linker.descend(1)
	defer f.linker.ascend(1)
	switch e := e.(type) {
	case *syntax.Binary:
		if e.Op == "&&" || e.Op == "&" {
			f.markRequired(e.X)
		}
		if e.Op == "&&" || e.Op == "&" || e.Op == "||" {
			f.markRequired(e.Y)
		}
	case *syntax.Conditional:
		f.markRequired(e.Yes)
		f.markRequired(e.No)
	case *syntax.Call:
		if f.required == nil {
			f.required = map[syntax.Pos]bool{}
		}
		f.required[e.Callee.Extent().First] = true
	}
}

// pointerPlace evaluates a pointer that a predicate may assign to. If e is no lvalue, that is a copy.
func (f *builder) pointerPlace(e syntax.Expr) value {
	for cast, ok := e.(*syntax.Cast); ok && f.unit.types.ofOperand(cast.X).t.kind == pointerType; cast, ok = e.(*syntax.Cast) {
		e = cast.X
	}
	place := f.eval(e)
	if place.form == plain || place.t.kind != pointerType {
		v := f.convert(f.load(place), f.voidPointer)
		place = f.temporary(f.voidPointer)
		f.store(place, v)
	}
	return place
}

// establish lowers an assumed predicate. point gives the pointer that makes it true.
func (f *builder) establish(use builtinUse, pointer syntax.Expr, point func() icfg.Operand) value {
	place, holds := f.pointerPlace(pointer), integerValue(f.boolean, 1)
	if place.form == inMemory && place.source.First == 0 {
		return f.unsupported(use.name+" of a pointer that is no lvalue", f.boolean)
	}
	if !f.required[use.pos] {
		holds = f.anyValue(f.boolean, use.name)
	}
	f.ifHolds(holds, func() { f.store(place, value{t: place.t, op: point()}) })
	return holds
}

func (f *builder) isFresh(use builtinUse) value {
	f.needArguments(use, 2)
	size := f.convert(f.expr(use.args[1]), f.size).op
	if !f.isAssuming {
		return value{t: f.boolean, op: f.callRuntime("__lutra_is_fresh", f.boolean.width(), f.located(f.expr(use.args[0])), size)}
	}
	return f.establish(use, use.args[0], func() icfg.Operand {
		f.at(use.pos)
		f.intrinsic(icfg.Assume, 0, f.compareOp(term.OpSle, f.int.width(), f.word(0), size))
		return f.allocateOnHeap(size).op
	})
}

func (f *builder) pointerInRange(use builtinUse) value {
	if !f.isAssuming {
		v := f.operands(use, 3)
		return f.isInRange(v[0], v[1], v[2])
	}
	f.needArguments(use, 3)
	low, high := f.copyOf(f.expr(use.args[0])), f.copyOf(f.expr(use.args[2]))
	return f.establish(use, use.args[1], func() icfg.Operand {
		p := value{t: f.voidPointer, op: f.binaryOp(term.OpAdd, f.located(low), f.anyValue(f.size, "offset").op)}
		f.intrinsic(icfg.Assume, 0, f.isInRange(low, p, high).op)
		return p.op
	})
}

func (f *builder) pointerEquals(use builtinUse) value {
	if !f.isAssuming {
		v := f.operands(use, 2)
		return f.isInRange(v[1], v[0], v[1])
	}
	f.needArguments(use, 2)
	other := f.copyOf(f.convert(f.expr(use.args[1]), f.voidPointer))
	return f.establish(use, use.args[0], func() icfg.Operand { return other.op })
}

// isMemoryPredicate reports whether the body of s names a built-in one, or a function that is one.
func (l *linker) isMemoryPredicate(s *symbol) bool {
	seen := map[*symbol]bool{s: true}
	for work := []*symbol{s}; len(work) > 0; work = work[1:] {
		d := work[0].definition
		if d == nil || d.Body == nil {
			continue
		}
		if slices.ContainsFunc(d.Body.Uses, isBuiltinPredicate) {
			return true
		}
		for _, name := range d.Body.Uses {
			if next := d.unit.symbols[name]; next != nil && !seen[next] {
				seen[next], work = true, append(work, next)
			}
		}
	}
	return false
}

// callAssumed lowers a call within an assumed clause, if it is of the program's own memory predicate.
func (f *builder) callAssumed(use builtinUse) (result value, ok bool) {
	l := f.linker
	s := f.unit.symbols[use.name]
	if !f.isAssuming || s == nil || !l.isMemoryPredicate(s) {
		return result, false
	}
	t := s.definition.ctype()
	if !t.prototyped || t.variadic || len(t.params) != len(use.args) {
		f.fail("the memory predicate %s needs a prototype, and the arguments that it lists", s.name)
	}
	key := assumedPredicate{s, f.required[use.pos]}
	if l.predicates[key] == nil {
		l.predicates[key] = &symbol{
			name: s.name + ".assumed", first: s.first, definition: s.definition, strength: strong, internal: true,
			contractRole: contractRole{assumed: &key},
		}
	}
	args := make([]icfg.Operand, len(use.args))
	for i, arg := range use.args {
		if t.params[i].kind == pointerType {
			args[i] = f.address(f.pointerPlace(arg))
		} else {
			args[i] = f.passed(f.convert(f.expr(arg), t.params[i]))
		}
	}
	f.at(use.pos)
	return f.callSymbol(l.predicates[key], args), true
}
