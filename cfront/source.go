package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// What nodes say of the expressions that they come from: see icfg.Node.Sources.

// describes reports whether the nodes of f say so.
func (f *builder) describes() bool { return !f.isScratch && !f.fn.Model }

func (f *builder) describe(s syntax.Span) *icfg.Expr {
	if s.First == 0 || !f.describes() {
		return nil
	}
	// An operand is often the expression of the node before.
	if s != f.described {
		e := f.unit.syntax.Describe(s)
		f.described, f.description = s, &e
	}
	return f.description
}

// noteSource records that the register of v, if it has one, holds v.source. The
// nodes that read it name that, unless they are told otherwise.
func (f *builder) noteSource(v value) {
	if v.form == plain && v.op.Kind == icfg.InRegister {
		f.sources[v.op.Reg] = v.source
	}
}

func (f *builder) nameRegisters(n *icfg.Node) {
	for i, arg := range n.Args {
		if arg.Kind == icfg.InRegister {
			f.setSource(n, i, f.sources[arg.Reg])
		}
	}
}

func (f *builder) setSource(n *icfg.Node, arg int, s syntax.Span) {
	if e := f.describe(s); e != nil {
		if n.Sources == nil {
			n.Sources = make([]*icfg.Expr, len(n.Args))
		}
		n.Sources[arg] = e
	}
}

// operation emits what compute does, which is at most one node on x and y, and
// names the sources of that.
func (f *builder) operation(x, y value, compute func() icfg.Operand) icfg.Operand {
	before := f.open
	result := compute()
	if n := f.open; n != before {
		if n.Args[0] != x.op {
			x, y = y, x
		}
		f.setSource(n, 0, x.source)
		f.setSource(n, 1, y.source)
		n.Expr = f.describe(f.performing)
	}
	return result
}

// accesses says that an operand of n is the address of a place.
func (f *builder) accesses(n *icfg.Node, arg int, place value) *icfg.Node {
	all := place.qualifiers | place.t.inner
	n.Volatile = n.Volatile || all&syntax.Volatile != 0
	n.Atomic = n.Atomic || all&syntax.Atomic != 0
	const mostAligned = 128
	n.Align[arg] = uint8(min(place.promised, mostAligned))
	f.setSource(n, arg, place.base)
	if arg == 0 {
		n.Expr = f.describe(place.source)
	}
	if n.Kind == icfg.Load || n.Kind == icfg.Store {
		n.Type, n.Member, n.InUnion = f.shapeOf(place.t), f.memberOf(place.selection), place.inUnion
		n.InBitField = place.bitField != nil
	}
	return n
}

// qualifySite marks the site of a variable that is volatile or atomic.
func qualifySite(site *icfg.Site, q qualified) {
	all := q.qualifiers | q.t.inner
	site.Volatile, site.Atomic = all&syntax.Volatile != 0, all&syntax.Atomic != 0
}
