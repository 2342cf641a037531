package triage

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// proofScope is the part of a statement that a refutation must cover. That out may be null
// in "out->n = *p" does not keep a warning about p from being refuted. It errs on the wide
// side: a name that is not surely one variable narrows nothing, and nor do most columns.
type proofScope struct {
	// nonNull are operands that must not be null, though the node need not fault if they are.
	nonNull map[*icfg.Node][]int
	// pointer, if set, is the one that must not be null, or dangle.
	pointer *prove.Pointer
	// variable, if set, is the one that must be initialised.
	variable string
	// valuesOnly says that what an argument points to need not be. values then has the only
	// operands that must be, if the warning tells.
	valuesOnly bool
	values     map[*icfg.Node][]int
	// isFirstUse says that the value is not one that was copied from another that is uninitialised. An
	// analyser that follows a path stops at such a copy, and warns there.
	isFirstUse bool
	// objects, if there are any, are the variables whose bounds must be kept.
	objects []*icfg.Site
}

func (p *facts) findScope(q *task) (scope proofScope) {
	name := q.reading.Subject
	variable, isVariable := soleRegister(q.nodes, name.Text)
	isVariable = isVariable && !name.IsField
	switch {
	case q.kind == symbolic.NullDereference:
		scope.nonNull = p.nonNullOperands(q, q.nodes, q.reading.Argument)
		scope.pointer = p.nullPointer(q, scope.nonNull, variable, isVariable)
	case q.kind == symbolic.UseAfterFree && isVariable:
		scope.pointer = pointerOf(q.nodes, variable, everyOperand, derivedFrom(q.nodes, variable))
	case q.kind == symbolic.Uninitialised && isVariable && !p.isPointee(q, variable):
		scope.variable = name.Text
		scope.isFirstUse = len(q.warning.Trace) > 0 && !slices.Contains(q.nodes[0].Func.Params, variable)
	case q.kind == symbolic.Uninitialised && isAboutValue(q):
		scope.valuesOnly, scope.values = true, valuesMeant(q)
		scope.isFirstUse = len(q.warning.Trace) > 0 && len(loadsOfLocal(q)) > 0
	case q.kind == symbolic.OutOfBounds:
		scope.objects = addressedScalars(q.nodes, q.reading.Object)
	}
	return scope
}

// isPointee reports whether a warning that names a pointer may mean what that points to, as
// cppcheck's "Memory is allocated but not initialized: p" does, and gcc's "'p' may be used
// uninitialized" of a call that reads through it.
func (p *facts) isPointee(q *task, variable icfg.Reg) bool {
	t := q.nodes[0].Func.Regs[variable].Type
	if t != nil && t.Kind != icfg.Pointer {
		return false
	}
	isDerived := derivedFrom(q.nodes, variable)
	return !q.reading.Exact || q.reading.Pointee && slices.ContainsFunc(q.nodes, func(n *icfg.Node) bool {
		contract := semantics.ContractOf(n.Callee())
		return n.Kind == icfg.Copy && isDerived(n.Args[1]) || slices.ContainsFunc(prove.PointerArguments(n, p.width), func(i int) bool {
			return isDerived(n.Args[i]) && (contract == nil || contract.Operand(n.Callee(), i).Use.Has(semantics.Read))
		})
	})
}

// nonNullOperands returns the operands of some nodes for which it is the warning's defect to
// be null. position is that of the argument which the warning is about, or 0.
func (p *facts) nonNullOperands(q *task, nodes []*icfg.Node, position int) map[*icfg.Node][]int {
	found := map[*icfg.Node][]int{}
	for _, n := range nodes {
		operands := p.pointersForLibrary(n)
		if q.reading.Passed {
			operands = p.passedPointers(n, position)
		}
		if !q.reading.Exact && !q.reading.Passed {
			operands = append(operands, memberAddresses(n)...)
		}
		if len(operands) > 0 {
			found[n] = operands
		}
	}
	return found
}

// memberAddresses returns the operands of n that stand for a member which is not accessed, as
// in "&p->member". Where p is null, a sanitizer calls that a dereference.
func memberAddresses(n *icfg.Node) (operands []int) {
	takesAddress := func(e *icfg.Expr) bool { return e != nil && strings.HasPrefix(e.Text, "&") }
	for i, o := range n.Args {
		isBase := i == 0 && (n.Array != nil || takesAddress(n.Expr) || performs(n, term.OpAdd) && isStructPointer(n.Func, o))
		if o.Kind == icfg.InRegister && (isBase || takesAddress(n.Source(i))) {
			operands = append(operands, i)
		}
	}
	return operands
}

func isStructPointer(f *icfg.Function, o icfg.Operand) bool {
	if o.Kind != icfg.InRegister {
		return false
	}
	t := f.Regs[o.Reg].Type
	return t != nil && t.Kind == icfg.Pointer && t.Elem != nil && (t.Elem.Kind == icfg.Struct || t.Elem.Kind == icfg.Union)
}

// nullPointer narrows a warning of a null pointer to the uses of the one that it names.
func (p *facts) nullPointer(q *task, nonNull map[*icfg.Node][]int, variable icfg.Reg, isVariable bool) *prove.Pointer {
	uses := func(n *icfg.Node) []int { return slices.Concat(nonNull[n], p.operandsAtRisk(q, n)) }
	switch {
	case len(q.functions()) > 1:
		return nil
	case isVariable:
		return pointerOf(q.nodes, variable, uses, derivedFrom(q.nodes, variable))
	case q.reading.Subject.IsField:
		return pointerOf(q.nodes, icfg.NoReg, usesOfMember(q.nodes, q.reading.Subject.Text, uses), anyOperand)
	case q.reading.AtCall && len(q.warning.Others) == 0:
		return pointerOf(q.nodes, icfg.NoReg, usesOfInnerCall(q, uses), anyOperand)
	case q.reading.Passed:
		return pointerOf(q.nodes, icfg.NoReg, uses, anyOperand)
	case q.reading.AtColumn && q.reading.Subject.Text == "" && len(q.warning.Others) == 0:
		return pointerOf(q.nodes, icfg.NoReg, usesAt(q.warning, uses), anyOperand)
	}
	return nil // gcc may call a pointer by any place in memory that holds it
}

// usesAt keeps those of some uses that a warning's column may point to.
func usesAt(w Warning, uses func(*icfg.Node) []int) func(*icfg.Node) []int {
	covers := func(e *icfg.Expr) bool { return e.Covers(int32(w.Line), int32(w.Column)) }
	return func(n *icfg.Node) []int {
		// The column of a call is no argument's, and so may mean any.
		if covers(n.Expr) && !slices.ContainsFunc(n.Sources[min(1, len(n.Sources)):], covers) {
			return uses(n)
		}
		return slices.DeleteFunc(uses(n), func(i int) bool { return i >= 0 && n.Source(i) != nil && !covers(n.Source(i)) })
	}
}

// usesOfInnerCall leaves out the uses by calls around the one that starts at a warning's column.
func usesOfInnerCall(q *task, uses func(*icfg.Node) []int) func(*icfg.Node) []int {
	line, column := int32(q.warning.Line), int32(q.warning.Column)
	startsThere := func(n *icfg.Node) bool {
		return isCall(n) && n.Expr != nil && n.Expr.Line == line && n.Expr.Col == column
	}
	isKnown := slices.ContainsFunc(q.nodes, startsThere)
	return func(n *icfg.Node) []int {
		if isKnown && isCall(n) && n.Expr.Covers(line, column) && !startsThere(n) {
			return nil
		}
		return uses(n)
	}
}

// usesOfMember keeps those of some uses that may be computed from the member of a name. That of
// a constant is not loaded, since the front end has put its value in its place, so only the
// source tells.
func usesOfMember(nodes []*icfg.Node, name string, uses func(*icfg.Node) []int) func(*icfg.Node) []int {
	var loaded []icfg.Reg
	for _, n := range nodes {
		if n.Kind == icfg.Load || n.Kind == icfg.ReturnSite {
			loaded = append(loaded, n.Dst)
		}
	}
	isLoaded := derivedFrom(nodes, loaded...)
	return func(n *icfg.Node) []int {
		return slices.DeleteFunc(uses(n), func(i int) bool {
			return i < 0 || !isLoaded(n.Args[i]) && n.Source(i) != nil && !slices.Contains(tokensOf(n.Source(i).Text), name)
		})
	}
}

func anyOperand(icfg.Operand) bool { return true }

func everyOperand(n *icfg.Node) (operands []int) {
	for i := range n.Args {
		operands = append(operands, i)
	}
	return operands
}

// pointerOf returns the pointer that has the chosen ones among some operands, or nil.
func pointerOf(nodes []*icfg.Node, variable icfg.Reg, operands func(*icfg.Node) []int, chosen func(icfg.Operand) bool) *prove.Pointer {
	pointer := &prove.Pointer{Variable: variable, Uses: map[*icfg.Node][]int{}}
	for _, n := range nodes {
		for _, i := range operands(n) {
			if i >= 0 && chosen(n.Args[i]) {
				pointer.Uses[n] = append(pointer.Uses[n], i)
			}
		}
	}
	if len(pointer.Uses) == 0 {
		return nil
	}
	return pointer
}
