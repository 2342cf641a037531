package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// target is what an assigns or a frees clause lists, as it was on entry. Its values are ghosts.
type target struct {
	isActive, address, size value
	scalar                  *ctype // of an lvalue that fits a register, or nil
	isForFree               bool
}

// targetsOf evaluates the targets in memory. One is active if its condition holds and it can be written.
// Where the contract replaces a call, no write is checked, so each target but null must be writable.
func (f *builder) targetsOf(c *syntax.Contract, replacesCall bool) (list []target) {
	for i, listed := range slices.Concat(c.Assigns, c.Frees) {
		f.at(listed.X.Extent().First)
		t := target{isForFree: i >= len(c.Assigns)}
		t.isActive, t.address, t.size = f.ghost("active", f.boolean), f.ghost("target", f.voidPointer), f.ghost("size", f.size)
		f.store(t.isActive, integerValue(f.boolean, 0))
		evaluate, end := f.newLabel(), f.newLabel()
		if listed.Condition != nil {
			f.branch(listed.Condition, evaluate, end)
		}
		f.place(evaluate)
		if address, size, ok := f.extentOf(listed.X, &t); ok {
			f.move(t.address.op, address)
			f.move(t.size.op, size)
			f.store(t.isActive, f.inspect(icfg.IsReadable, f.boolean, f.load(t.address), t.size.op))
			if replacesCall {
				f.assertActive(t, end)
			}
			list = append(list, t)
		}
		f.place(end)
	}
	return list
}

// assertActive goes to end if t is active or null, and otherwise fails.
func (f *builder) assertActive(t target, end *icfg.Node) {
	inactive, fails := f.newLabel(), f.newLabel()
	f.branchOn(f.load(t.isActive), end, inactive)
	f.place(inactive)
	f.branchOn(value{t: f.voidPointer, op: f.objectStart(f.load(t.address))}, fails, end)
	f.failAssertion(fails, "the target of the clause is null, or lies within a live object")
}

// extentOf returns the bytes that e lists, unless it is a variable in a register.
func (f *builder) extentOf(e syntax.Expr, t *target) (address, size icfg.Operand, ok bool) {
	if t.isForFree {
		return f.convert(f.expr(e), f.voidPointer).op, f.word(0), true
	}
	if x := cbmcArgument(e, "object_whole"); x != nil {
		p := f.expr(x)
		return f.objectStart(p), f.inspect(icfg.Capacity, f.size, p).op, true
	}
	if x := cbmcArgument(e, "object_from"); x != nil {
		p := f.expr(x)
		return f.located(p), f.binaryOp(term.OpSub, f.inspect(icfg.Capacity, f.size, p).op, f.offsetIn(p)), true
	}
	if call, name := builtinCall(e); name == cbmcPrefix+"object_upto" && len(call.Args) == 2 {
		return f.located(f.expr(call.Args[0])), f.convert(f.expr(call.Args[1]), f.size).op, true
	}
	if x := cbmcArgument(e, "typed_target"); x != nil {
		e = x
	}
	place := f.eval(e)
	if place.form == plain || place.bitField != nil || place.t.incomplete {
		f.unsupported("a target of an assigns clause that is a bit-field, or no object", f.void)
		return address, size, false
	}
	if place.form == inRegister {
		return address, size, false
	}
	if place.t.fitsRegister() {
		t.scalar = place.t
	}
	return f.address(place), f.sizeOf(place.t), true
}

// ifHolds runs what lower emits only if v is not zero.
func (f *builder) ifHolds(v value, lower func()) {
	yes, end := f.newLabel(), f.newLabel()
	f.branchOn(f.load(v), yes, end)
	f.place(yes)
	lower()
	f.place(end)
}

// havocTargets gives any value to what may be assigned, and frees or keeps what may be freed.
func (f *builder) havocTargets(targets []target) {
	for _, t := range targets {
		f.ifHolds(t.isActive, func() {
			switch {
			case t.isForFree:
				f.ifHolds(f.anyValue(f.boolean, "is freed"), func() { f.emit(icfg.Free, t.address.op) })
			case t.scalar != nil:
				f.store(objectAt(t.scalar, t.address.op), f.anyValue(t.scalar, "havoc"))
			default:
				f.havoc(t.address.op, t.size.op)
			}
		})
	}
}

// openWriteSet lets the code that follows write only the targets, and the objects that it makes.
// It opens a scope, whose temporaries are among those.
func (f *builder) openWriteSet(c *syntax.Contract, targets []target) {
	f.linker.opensWriteSets = true
	isOfLoop := c.Result == nil
	truth := func(b bool) icfg.Operand { return constant(f.int.width(), oneIf(b)) }
	f.callRuntime("__lutra_open_write_set", 0, truth(c.HasAssigns || !isOfLoop), truth(isOfLoop))
	for _, t := range targets {
		f.ifHolds(t.isActive, func() { f.callRuntime("__lutra_add_target", 0, t.address.op, t.size.op, truth(t.isForFree)) })
	}
	f.openScope()
}
