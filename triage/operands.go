package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// This file says which operands of a statement can have a warning's kind of fault.

// operandsAtRisk returns the indexes of those of n. They may include semantics.WholeNode.
func (p *facts) operandsAtRisk(q *task, n *icfg.Node) (operands []int) {
	if q.kind == symbolic.NullDereference && q.reading.Passed {
		return p.passedPointers(n, q.reading.Argument)
	}
	for _, o := range semantics.Possible(n) {
		overflows := q.kind == symbolic.SignedOverflow && o.Cause == semantics.DivisionOverflow
		if (overflows || slices.Contains(q.faultKinds(), symbolic.FaultKind(o.Kind))) && !slices.Contains(operands, o.Subject.Operand) {
			operands = append(operands, o.Subject.Operand)
		}
	}
	if isCall(n) {
		operands = append(operands, p.argumentsAtRisk(q, n)...)
	}
	return operands
}

// argumentsAtRisk returns the operands of a call on which the library may fault.
func (p *facts) argumentsAtRisk(q *task, call *icfg.Node) []int {
	f := call.Callee()
	if f != nil && !f.Model && !f.IsExternal() {
		return nil
	}
	contract := semantics.ContractOf(f)
	isHelper := f != nil && f.Model && contract == nil // of the compiler's run time, as for wide arithmetic
	var operands []int
	if isHelper || mayCheck(f, q.kind) || contract != nil && contract.MayFault(semantics.Kind(q.kind)) || f == nil && !q.reading.Exact {
		operands = append(operands, semantics.WholeNode)
	}
	var uses semantics.Use
	switch q.kind {
	case symbolic.NullDereference:
		return append(operands, p.pointersForLibrary(call)...)
	case symbolic.OutOfBounds, symbolic.InvalidPointer, symbolic.UseAfterFree:
		uses = semantics.Read | semantics.Write | semantics.Free
	case symbolic.ReadOnlyWrite:
		uses = semantics.Write
	case symbolic.InvalidFree:
		uses = semantics.Free
	default:
		return operands
	}
	for _, i := range prove.PointerArguments(call, p.width) {
		if call.Args[i].Kind != icfg.Constant && (contract == nil || contract.Operand(f, i).Use.Has(uses)) {
			operands = append(operands, i)
		}
	}
	return operands
}

// mayCheck reports whether f is a model that may come to a Check of a kind.
func mayCheck(f *icfg.Function, kind symbolic.FaultKind) bool {
	isCheck := func(n *icfg.Node) bool { return n.Is(icfg.Check) && symbolic.Cause(n.Fault.Cause).Kind() == kind }
	return f != nil && f.Model && (semantics.Kind(kind).NeedsChecker() || slices.ContainsFunc(f.Nodes, isCheck))
}

// pointersForLibrary returns the operands of n that may be null, and that a callee which is
// not the user's may need not to be.
func (p *facts) pointersForLibrary(n *icfg.Node) []int {
	f := n.Callee()
	if f != nil && !f.Model && !f.IsExternal() {
		return nil
	}
	contract := semantics.ContractOf(f)
	return slices.DeleteFunc(prove.PointerArguments(n, p.width), func(i int) bool {
		if contract == nil {
			return n.Args[i].Kind != icfg.InRegister
		}
		return !mayBeNull(n.Args[i]) || !contract.Operand(f, i).NeedsNonNull()
	})
}

func mayBeNull(o icfg.Operand) bool { return o.Kind == icfg.InRegister || o.Kind == icfg.Constant }

// passedPointers returns the operands of n that may be a pointer argument at a position,
// or at any if that is 0. A Copy or a Fill may stand for a call of memcpy or memset.
func (p *facts) passedPointers(n *icfg.Node, position int) []int {
	switch n.Kind {
	case icfg.Copy:
		return []int{0, 1}
	case icfg.Fill:
		return []int{0}
	}
	operands := prove.PointerArguments(n, p.width)
	if f := n.Callee(); position > 0 && f != nil {
		// Nothing says whether a function with no body returns an object through its first operand.
		return slices.DeleteFunc(operands, func(i int) bool { return i != semantics.OperandAt(f, position) && (!f.IsExternal() || i != position+1) })
	}
	return operands
}

// mayBeMeant reports whether n does the kind of thing that the warning is about. That includes
// what analysers warn of though it is no fault: to hand on a dangling pointer or an
// uninitialised value, to divide a float by zero, or to shift into the sign.
func (p *facts) mayBeMeant(q *task, n *icfg.Node) bool {
	if len(p.operandsAtRisk(q, n)) > 0 {
		return true
	}
	switch q.kind {
	case symbolic.OutOfBounds:
		return !isCall(n) && len(semantics.EffectOf(n).Accesses) > 0 || q.reading.Indexed && computesAddress(n)
	case symbolic.UseAfterFree:
		return len(prove.PointerArguments(n, p.width)) > 0 || n.Kind == icfg.Return && len(prove.HandedOn(n)) > 0
	case symbolic.Uninitialised:
		return !n.Implicit && (n.Kind == icfg.Load || n.Kind == icfg.Copy || len(prove.PointerArguments(n, p.width)) > 0 ||
			slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.InRegister }))
	case symbolic.Division:
		return n.Kind == icfg.Assign && (semantics.IsDivision(n.Op) || n.Op == term.OpFDiv)
	case symbolic.Shift:
		return n.Kind == icfg.Assign && semantics.IsShift(n.Op)
	case symbolic.SignedOverflow:
		return n.Signed || shiftsLeft(n) || computesInLibrary(n)
	}
	return false
}

// mayBeMeantBelow reports whether mayBeMeant holds of some code that n may call.
func (p *facts) mayBeMeantBelow(q *task, n *icfg.Node) bool {
	for f := range p.functionsBelow([]*icfg.Node{n}) {
		if slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return n.IsUnseen() || p.mayBeMeant(q, n) }) {
			return true
		}
	}
	return false
}

func performs(n *icfg.Node, op term.Op) bool { return n.Kind == icfg.Assign && n.Op == op }

// computesAddress reports whether n moves a pointer, which is its first operand.
func computesAddress(n *icfg.Node) bool {
	return n.Kind == icfg.Assign && (n.Pointers == icfg.Advance || n.Pointers == icfg.Text || n.Array != nil)
}

// unusedAddresses returns those of some nodes that compute an address which is put to another
// use than an access, as in "f(&p->member)" or "end = a + n".
func unusedAddresses(nodes []*icfg.Node) []*icfg.Node {
	type register struct {
		function *icfg.Function
		reg      icfg.Reg
	}
	escapes := map[register]bool{}
	for _, n := range slices.Backward(nodes) {
		for i, o := range n.Args {
			accessed := slices.ContainsFunc(semantics.EffectOf(n).Accesses, func(a semantics.Access) bool { return a.Pointer == i })
			movedOn := computesAddress(n) && n.Func.Regs[n.Dst].Name == "" && !escapes[register{n.Func, n.Dst}]
			if o.Kind == icfg.InRegister && !accessed && !movedOn {
				escapes[register{n.Func, o.Reg}] = true
			}
		}
	}
	return nodesWhere(nodes, func(n *icfg.Node) bool {
		return computesAddress(n) && (n.Func.Regs[n.Dst].Name != "" || escapes[register{n.Func, n.Dst}])
	})
}

// registersNamed returns the variables of a name that some nodes of one function read.
func registersNamed(nodes []*icfg.Node, name string) (found []icfg.Reg) {
	for _, n := range nodes {
		for _, o := range n.Args {
			if name != "" && o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Name == name && !slices.Contains(found, o.Reg) {
				found = append(found, o.Reg)
			}
		}
	}
	return found
}

// soleRegister returns the register that a name stands for in a statement. There is none if
// the statement does not read it, or if the name may also mean a variable in memory.
func soleRegister(nodes []*icfg.Node, name string) (icfg.Reg, bool) {
	found := registersNamed(nodes, name)
	if len(found) != 1 || len(functionsOf(nodes)) != 1 ||
		slices.ContainsFunc(nodes[0].Func.Nodes, func(n *icfg.Node) bool { return n.Site != nil && n.Site.Name == name }) {
		return icfg.NoReg, false
	}
	return found[0], true
}

// derivedFrom returns a test for the operands that nodes may compute from some registers.
func derivedFrom(nodes []*icfg.Node, sources ...icfg.Reg) func(icfg.Operand) bool {
	derived := map[icfg.Reg]bool{}
	for _, r := range sources {
		derived[r] = true
	}
	is := func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && derived[o.Reg] }
	for known := -1; known < len(derived); {
		known = len(derived)
		for _, n := range nodes {
			if (n.Kind == icfg.Move || n.Kind == icfg.Assign) && slices.ContainsFunc(n.Args, is) {
				derived[n.Dst] = true
			}
		}
	}
	return is
}
