package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// A function whose contract applies is lowered from that contract. To enforce it is to assume the
// preconditions, call the body within a write set, and assert the postconditions. To replace the
// body is to assert the preconditions, havoc the targets, and assume the postconditions.

func (f *builder) contractBody(s *symbol) {
	d, c := s.contract, s.contract.Contract
	f.at(d.Pos)
	f.receiveResult(d.ctype().elem)
	params := f.contractParameters(d)
	if s.enforced != nil {
		f.callRuntime("__lutra_begin_enforcing", 0)
		f.assumeClauses(c.Requires)
	} else {
		f.checkClauses(c.Requires, false, "the precondition of "+s.name+" holds")
	}
	f.recordHistory(c)
	targets := f.targetsOf(c, s.enforced == nil)
	f.at(d.Pos)
	var result value
	if s.enforced != nil {
		f.openWriteSet(c, targets)
		result = f.keepResult(c, f.callBody(s.enforced, params))
		f.checkClauses(c.Ensures, true, "the postcondition of "+s.name+" holds")
		f.callRuntime("__lutra_close_write_set", 0)
	} else {
		f.havocTargets(targets)
		result = f.keepResult(c, f.anyValue(f.result, s.name))
		f.assumeClauses(c.Ensures)
	}
	f.at(d.Pos)
	f.returnValue(f.load(result))
	f.end = f.nodes[len(f.nodes)-1]
}

// contractParameters receives the parameters, and returns their places. A prototype may leave some unnamed.
func (f *builder) contractParameters(d *declaration) (places []value) {
	for _, decl := range d.Parameters().Params {
		p := declaration{decl, f.unit}
		t := p.ctype()
		if t.kind == voidType {
			continue
		}
		incoming := value{t: t, op: f.receive("", t)}
		if !t.fitsRegister() {
			incoming = objectAt(t, incoming.op)
		}
		place := f.newVariable(p)
		f.store(place, incoming)
		places = append(places, place)
	}
	return places
}

// callBody calls the enforced function. It gets copies, so a postcondition sees the arguments as they were.
func (f *builder) callBody(body *symbol, params []value) value {
	args := make([]icfg.Operand, len(params))
	for i, place := range params {
		args[i] = f.passed(f.load(place))
	}
	return f.callSymbol(body, args)
}

// callSymbol calls a function that has a definition.
func (f *builder) callSymbol(s *symbol, args []icfg.Operand) value {
	callee, result := f.linker.addressOf(s), value{t: s.definition.ctype().elem}
	switch t := result.t; {
	case t.kind == voidType:
		f.emitCall(callee, 0, args...)
	case t.fitsRegister():
		result.op = f.emitCall(callee, t.width(), args...)
	default:
		result = f.temporary(t)
		f.emitCall(callee, 0, append([]icfg.Operand{result.op}, args...)...)
	}
	return result
}

// keepResult gives __CPROVER_return_value a value, and returns its place.
func (f *builder) keepResult(c *syntax.Contract, v value) value {
	if f.result.kind == voidType {
		return value{t: f.void}
	}
	if v.t.kind != f.result.kind || v.t.size != f.result.size {
		f.fail("the contract of %s and its definition differ in their result", f.fn.Name)
	}
	place := f.newVariable(declaration{c.Result, f.unit})
	f.store(place, v)
	return place
}

func (f *builder) checkClauses(clauses []syntax.Expr, arePostconditions bool, claim string) {
	kind := constant(f.int.width(), oneIf(arePostconditions))
	f.callRuntime("__lutra_checking_clauses", 0, constant(f.int.width(), 1), kind)
	f.assertClauses(clauses, claim)
	f.callRuntime("__lutra_checking_clauses", 0, constant(f.int.width(), 0), kind)
}

func (f *builder) assertClauses(clauses []syntax.Expr, claim string) {
	for _, e := range clauses {
		f.begin(e.Extent().First, e.Extent().Last)
		f.assert(e, e.Extent().First, claim)
	}
}

func (f *builder) assumeClauses(clauses []syntax.Expr) {
	f.isAssuming = true
	for _, e := range clauses {
		f.begin(e.Extent().First, e.Extent().Last)
		f.markRequired(e)
		f.assume(e, e.Extent().First)
	}
	f.isAssuming = false
}

// recordHistory keeps the values that __CPROVER_old and __CPROVER_loop_entry will give. What cannot
// be read has any value.
func (f *builder) recordHistory(c *syntax.Contract) {
	for _, call := range c.History {
		v := f.eval(call.Args[0])
		if v.t.kind == arrayType || v.t.kind == functionType || v.t.kind == voidType {
			f.fail("the earlier value of %s cannot be kept", v.t)
		}
		kept, read, end := f.ghost("old", v.t), f.newLabel(), f.newLabel()
		if v.form == inMemory && v.bitField == nil {
			f.branchOn(f.inspect(icfg.IsReadable, f.boolean, value{t: f.voidPointer, op: f.address(v)}, f.sizeOf(v.t)), read, end)
		}
		f.place(read)
		f.store(kept, f.load(v))
		f.place(end)
		if f.history == nil {
			f.history = map[syntax.Pos]value{}
		}
		f.history[call.Callee.Extent().First] = kept
	}
}

func (f *builder) earlierValue(use builtinUse) value {
	f.needArguments(use, 1)
	if kept, ok := f.history[use.pos]; ok {
		return f.load(kept)
	}
	return f.unsupported(use.name+" outside a contract", f.unit.types.ofOperand(use.args[0]).t)
}

// ghost makes an uninitialised variable that the source does not have.
func (f *builder) ghost(name string, t *ctype) value {
	if !t.fitsRegister() {
		return f.temporary(t)
	}
	o := f.newRegister(icfg.Register{Name: name, Width: t.width()})
	n := f.emit(icfg.Undefine)
	n.Dst, n.Implicit = o.Reg, true
	return value{t: t, form: inRegister, op: o}
}
