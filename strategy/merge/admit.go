package merge

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// admits reports whether d may run n, which is encodable and no call or return. It may if, on
// any input, n has no fault, makes no name and does not depend on where objects lie.
func (e *encoder) admits(d *delta, n *icfg.Node) bool {
	switch n.Kind {
	case icfg.Undefine:
		return !e.matters(n.Succs[0], n.Dst)
	case icfg.Assign, icfg.Branch:
		return e.admitsOperation(d, n)
	case icfg.Switch:
		return d.Operand(n, 0).IsNumber()
	case icfg.Load:
		c, ok := e.accessed(d, n, n.Func.Regs[n.Dst].Width)
		if ok {
			d.loaded, ok = d.read(c)
		}
		return ok
	case icfg.Store:
		c, ok := e.accessed(d, n, n.Args[1].Width)
		if !ok || !c.pointer.IsPlainPointer() {
			return false
		}
		_, isWhole := d.storeAt(c)
		return isWhole && e.mayWrite(c)
	}
	return true
}

// accessed returns the cell of a Load or a Store, if its pointer has one object that no return has freed.
func (e *encoder) accessed(d *delta, n *icfg.Node, width uint8) (cell, bool) {
	p := d.Operand(n, 0)
	if p.Object() == nil || e.hasFreed && p.Object().Storage() == icfg.Stack || p.width != e.x.Engine().Space().PointerWidth() {
		return cell{}, false
	}
	return d.cellOf(n, p.Value, width), true
}

func (e *encoder) admitsOperation(d *delta, n *icfg.Node) bool {
	operands := semantics.Operands[value](d, n)
	x, y := operands[0], operands[len(operands)-1]
	switch {
	case slices.ContainsFunc(operands, func(v value) bool { return !v.IsNumber() }):
		return e.admitsPointers(n.Op, x, y)
	case semantics.IsShift(n.Op) || semantics.IsDivision(n.Op):
		// An overflow that is looked for keeps a region from passing n at all.
		ends := func(o semantics.Obligation) bool { return !o.Kind.IsOptional() }
		return !slices.ContainsFunc(semantics.Obligations{}.OfArithmetic(n, d.Bits(x), d.Bits(y)), ends)
	}
	return true
}

// admitsPointers admits what depends neither on the layout nor on which objects are live: moving
// a pointer, and comparing it with null or with another one into its object.
func (e *encoder) admitsPointers(op term.Op, x, y value) bool {
	isSimple := func(v value) bool { return v.IsNumber() || v.Object() != nil && !v.Object().IsMadeUp() }
	switch {
	case !isSimple(x) || !isSimple(y) || x.Object() != nil && y.Object() != nil && x.Object() != y.Object():
		return false
	case op == term.OpAdd || op == term.OpSub:
		e.mmu.Binary(op, x.Value, y.Value, x.width)
	case semantics.IsIntegerComparison(op):
		e.mmu.Compare(op, x.Value, y.Value, x.width)
	default:
		return false
	}
	return e.mmu.TakeExposure() == nil
}
