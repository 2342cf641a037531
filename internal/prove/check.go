package prove

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// isClaimed reports whether a fault at a point would be one of the claim's statement.
func (a *analysis) isClaimed(at point) bool {
	return at.in.blamed || at.in.leads && len(at.in.chain) == 0 && slices.Contains(a.claim.Nodes, at.node)
}

// checkBefore forbids the fault of the claim's kind at a node that is about to run.
func (a *analysis) checkBefore(at point, s *state, args []value) {
	if !a.isClaimed(at) {
		return
	}
	a.forbid(s, term.Bool(slices.Contains(a.claim.Dead, at.node)))
	switch n := at.node; a.claim.Kind {
	case symbolic.Leak:
		s.passed = term.Bool(true)
	case symbolic.Assertion:
		a.forbid(s, term.Bool(n.Is(icfg.Fail)))
	case symbolic.Division, symbolic.Shift, symbolic.SignedOverflow:
		if n.Kind == icfg.Assign {
			a.forbid(s, a.arithmeticFault(n, args))
		}
	case symbolic.Uninitialised:
		a.checkInitialised(s, n, args)
	case symbolic.InvalidFree:
		if n.Kind == icfg.Free && n.Site == nil || n.Is(icfg.HeapSize) {
			a.forbid(s, term.And(term.Not(isZero(args[0].bits)), args[0].unless(func(from referent) *term.Term {
				return term.And(term.Bool(from.object.site.Storage == icfg.Heap), term.And(isZero(from.offset), term.Not(s.status(from.object).dead)))
			})))
		}
	case symbolic.NullDereference:
		a.checkArguments(at, s, args)
		if !at.in.blamed {
			a.checkAccesses(s, n, args)
		}
	case symbolic.UseAfterFree:
		// Analysers count it as a use to pass the pointer on.
		for i, v := range args {
			counts := term.And(term.Bool(!n.Implicit && !at.in.blamed), a.isSubject(s, n, i))
			for _, from := range v.referents {
				a.forbid(s, term.And(counts, term.And(from.when, s.status(from.object).dead)))
			}
		}
		for _, i := range HandedOn(n) {
			a.forbid(s, term.And(term.Not(isZero(args[i].bits)), a.accessFault(s, args[i], nil, false)))
		}
		a.checkAccesses(s, n, args)
	case symbolic.OutOfBounds, symbolic.InvalidPointer, symbolic.ReadOnlyWrite:
		a.checkAccesses(s, n, args)
	default:
		a.forbid(s, term.Bool(true))
	}
}

// HandedOn returns the operands that may be pointers which n passes on without an access.
func HandedOn(n *icfg.Node) []int {
	var operands []int
	for i, o := range n.Args {
		hands := n.Kind == icfg.Return || n.Kind == icfg.Move || (n.Kind == icfg.Call || n.Kind == icfg.Store) && i > 0
		if hands && !n.Implicit && !n.Func.Model && o.Kind == icfg.InRegister && o.Width >= 32 && !isInteger(n, i) {
			operands = append(operands, i)
		}
	}
	return operands
}

func (a *analysis) checkAccesses(s *state, n *icfg.Node, args []value) {
	sized := func(bits uint8) *term.Term { return term.Const(a.width, uint64(bits/8)) }
	check := func(i int, size *term.Term, writes bool) {
		a.forbid(s, term.And(a.isSubject(s, n, i), a.accessFault(s, args[i], size, writes)))
	}
	switch n.Kind {
	case icfg.Load:
		check(0, sized(n.Func.Regs[n.Dst].Width), false)
	case icfg.Store:
		check(0, sized(n.Args[1].Width), true)
	case icfg.Copy:
		check(1, resize(args[2].bits, a.width), false)
		fallthrough
	case icfg.Fill:
		check(0, resize(args[2].bits, a.width), true)
	case icfg.Call:
		if n.Callee() == nil {
			check(0, sized(8), false)
		}
	}
}

// isSubject returns a condition without which the claim is not about an operand of n.
func (a *analysis) isSubject(s *state, n *icfg.Node, i int) *term.Term {
	p := a.claim.Pointer
	if p == nil || n.Func.Model || slices.Contains(p.Uses[n], i) {
		return term.Bool(true)
	}
	if v, known := s.registers[p.Variable]; known && v.bits.Width() == a.width {
		return a.accessFault(s, v, nil, false)
	}
	return term.Bool(p.Variable != icfg.NoReg)
}

// accessFault returns a condition without which an access has no fault of the claim's kind.
func (a *analysis) accessFault(s *state, p value, size *term.Term, writes bool) *term.Term {
	if p.bits.Width() != a.width {
		return term.Bool(false)
	}
	if a.claim.Kind == symbolic.NullDereference {
		return p.isNull()
	}
	fault := p.unless(func(from referent) *term.Term {
		switch o := from.object; a.claim.Kind {
		case symbolic.OutOfBounds:
			return term.And(term.Binary(term.OpUle, size, o.size), term.Binary(term.OpUle, from.offset, term.Binary(term.OpSub, o.size, size)))
		case symbolic.UseAfterFree:
			return term.Not(s.status(o).dead)
		case symbolic.ReadOnlyWrite:
			return term.Bool(!writes || !o.site.ReadOnly)
		}
		return term.Bool(true)
	})
	if !p.unknownProvenance && len(p.referents) > 0 {
		// Where it has no referent it is null, which is a fault of another kind.
		fault = term.And(fault, term.Not(p.unless(func(referent) *term.Term { return term.Bool(true) })))
	}
	return fault
}

func (a *analysis) checkArguments(at point, s *state, args []value) {
	operands := a.claim.Arguments[at.node]
	if len(a.claim.Arguments) == 0 && !at.in.blamed {
		operands = UsedByLibrary(at.node, a.width)
	}
	for _, i := range operands {
		a.forbid(s, term.And(a.isSubject(s, at.node, i), args[i].isNull()))
	}
}

// PointerArguments returns the operands of a call that may be pointers, given their width.
func PointerArguments(n *icfg.Node, width uint8) []int {
	var operands []int
	for i := 1; n.Kind == icfg.Call && i < len(n.Args); i++ {
		may := n.Args[i].Kind == icfg.Constant || !isInteger(n, i)
		if f := n.Callee(); f != nil && i <= len(f.Params) && f.Regs[f.Params[i-1]].Type != nil {
			may = f.Regs[f.Params[i-1]].Type.Kind == icfg.Pointer
		}
		if may && n.Args[i].Width == width {
			operands = append(operands, i)
		}
	}
	return operands
}

// UsedByLibrary is like PointerArguments for a call whose callee is not the user's and
// may use them.
func UsedByLibrary(n *icfg.Node, width uint8) []int {
	if f := n.Callee(); f != nil && (!f.Model && !f.IsExternal() || f.Name == "free" || f.Name == "realloc") {
		return nil
	}
	return PointerArguments(n, width)
}

// checkUnfollowed gives up on faults inside a model that is not seen.
func (a *analysis) checkUnfollowed(at point, s *state, args []value) {
	f := at.node.Callee()
	if !a.isClaimed(at) || f != nil && !f.Model && !f.IsExternal() {
		return
	}
	switch a.claim.Kind {
	case symbolic.NullDereference, symbolic.Uninitialised, symbolic.Leak:
	case symbolic.UseAfterFree:
		for _, i := range PointerArguments(at.node, a.width) {
			a.forbid(s, term.And(term.Not(isZero(args[i].bits)), a.accessFault(s, args[i], nil, false)))
		}
	case symbolic.Division, symbolic.Shift, symbolic.SignedOverflow:
		a.forbid(s, term.Bool(f == nil || strings.Contains(f.Name, "div") || strings.HasPrefix(f.Name, "__lutra_")))
	default:
		a.forbid(s, term.Bool(true))
	}
}

func (a *analysis) checkInitialised(s *state, n *icfg.Node, args []value) {
	if n.Func.Model {
		return
	}
	name := a.claim.Variable
	for i, o := range n.Args {
		if name == "" || o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Name == name {
			a.forbid(s, args[i].undefined)
		}
	}
	if name != "" {
		return
	}
	// Analysers also warn of memory that is copied, or handed to a call.
	a.forbid(s, term.Bool(n.Kind == icfg.Copy))
	for _, i := range PointerArguments(n, a.width) {
		a.forbid(s, term.And(term.Not(isZero(args[i].bits)), args[i].unless(func(from referent) *term.Term { return term.Bool(from.object.site.ReadOnly) })))
	}
}

func (a *analysis) checkLoaded(at point, s *state, v value) {
	if a.claim.Kind == symbolic.Uninitialised && a.claim.Variable == "" && !at.in.blamed && a.isClaimed(at) {
		a.forbid(s, v.undefined)
	}
}

func (a *analysis) arithmeticFault(n *icfg.Node, args []value) *term.Term {
	kind, x, y := a.claim.Kind, args[0].bits, args[len(args)-1].bits
	width := x.Width()
	switch op := n.Op; {
	case kind == symbolic.Shift && (op == term.OpShl || op == term.OpLShr || op == term.OpAShr):
		return term.Binary(term.OpUle, term.Const(y.Width(), uint64(width)), y)
	case kind == symbolic.Division && (op == term.OpUDiv || op == term.OpURem || a.claim.ByZeroOnly && (op == term.OpSDiv || op == term.OpSRem)):
		return isZero(y)
	case kind == symbolic.Division && (op == term.OpSDiv || op == term.OpSRem):
		return term.Or(isZero(y), term.And(term.Eq(x, term.Const(width, 1<<(width-1))), isZero(term.Not(y))))
	case kind != symbolic.SignedOverflow || !n.Signed:
		return term.Bool(false)
	case op == term.OpNeg:
		return term.Eq(x, term.Const(width, 1<<(width-1)))
	}
	wide := func(t *term.Term) *term.Term { return term.Unary(term.OpSExt, 64, t) }
	if width <= 32 {
		return term.Not(term.Eq(term.Binary(n.Op, wide(x), wide(y)), wide(term.Binary(n.Op, x, y))))
	}
	// Operands of 32 bits cannot overflow 64.
	fits := func(t *term.Term) *term.Term { return term.Eq(t, wide(resize(t, 32))) }
	return term.Not(term.And(fits(x), fits(y)))
}
