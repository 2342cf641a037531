package triage

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage/internal/pattern"
)

// uncheckedCase is a way in which a warning may be true though no check fails. A refutation
// must show that its nodes never run.
type uncheckedCase struct {
	why   string
	nodes []*icfg.Node
}

type caseList []uncheckedCase

func (l *caseList) add(applies bool, why string, nodes []*icfg.Node) {
	if applies && len(nodes) > 0 {
		*l = append(*l, uncheckedCase{why, nodes})
	}
}

// uncheckedCases returns those that neither a local proof nor a search would notice.
func (p *facts) uncheckedCases(q *task) []uncheckedCase {
	var cases caseList
	r, name := &q.reading, q.reading.Subject.Text
	where := func(passes func(*icfg.Node) bool) []*icfg.Node { return nodesWhere(q.nodes, passes) }
	// The user's own checker defines its kind, whatever the words are.
	isOwnKind := semantics.Kind(q.kind).IsOptional() && !slices.Contains(semantics.OptionalKinds(), semantics.Kind(q.kind))
	cases.add(r.Unchecked && !isOwnKind, "the warning's words describe a defect that Lutra has no check for", q.nodes)
	cases.add(slices.Contains(r.OtherKinds, semantics.Leak), "the warning may also mean a leak", q.nodes)
	cases.add(true, "the warning may mean a later use of what is made here", where(func(n *icfg.Node) bool { return r.AtOrigin && p.originates(q.kind, n) }))
	switch q.kind {
	case symbolic.NullDereference:
		cases.add(strings.HasPrefix(q.warning.Rule, "-W") && p.returnsLocal(), "gcc gives null where a function returns the address of its own variable", q.nodes)
	case symbolic.Uninitialised:
		cases.add(r.Assigned && name != "" && !r.Subject.IsField && !mentions(q.nodes, name), "the statement does not mention "+name, q.nodes)
		// gcc falls back on the declaration if optimisation has left the use no place of its own.
		cases.add(name != "" && slices.ContainsFunc(q.nodes[0].Func.Nodes, func(n *icfg.Node) bool {
			return declaresAt(n, name, q.warning.Line, q.warning.Column)
		}), "the warning stands at the declaration of "+name+", and may mean any use of it", q.nodes)
	case symbolic.OutOfBounds:
		cases.add(r.Sized, "a buffer that is smaller than its callee expects is no fault on this line", where(func(n *icfg.Node) bool {
			return isCall(n) && (n.Callee() == nil || !n.Callee().Model) && len(prove.PointerArguments(n, p.width)) > 0
		}))
		cases.add(true, "an access that leaves a member but not its struct is no fault", where(func(n *icfg.Node) bool {
			return r.Member && touchesBlock(n) || r.Sized && passesMember(n)
		}))
		cases.add(r.Sized || !r.Indexed, limitUnchecked, where(takesLimit))
	case symbolic.Shift:
		cases.add(!r.Count, "the left operand of a shift is not checked", where(shiftsLeft))
	case symbolic.Division:
		cases.add(true, floatUnchecked, where(dividesWideFloat))
	case symbolic.SignedOverflow:
		cases.add(true, libraryUnchecked, where(computesInLibrary))
	}
	return cases
}

const (
	floatUnchecked   = "a floating-point division by zero is no fault"
	limitUnchecked   = "a limit that exceeds its buffer is no fault until the library goes that far"
	libraryUnchecked = "arithmetic inside the library is not checked for overflow"
)

// uncheckedInSearch returns the further cases that the engine lets pass, among the nodes of
// the statement and those below it.
func (p *facts) uncheckedInSearch(q *task, below []*icfg.Node) []uncheckedCase {
	cases, nodes := caseList(slices.Clone(q.unchecked)), slices.Concat(q.nodes, below)
	where := func(passes func(*icfg.Node) bool) []*icfg.Node { return nodesWhere(nodes, passes) }
	cases.add(len(q.reading.OtherKinds) > 0, "the warning names more than one kind of fault", q.nodes)
	cases.add(true, "the fault may be in code that Lutra cannot see", where(func(n *icfg.Node) bool {
		return n.Kind == icfg.Unsupported || isCall(n) && slices.ContainsFunc(p.graph.Callees(n), (*icfg.Function).IsExternal)
	}))
	switch q.kind {
	case symbolic.Division:
		cases.add(true, floatUnchecked, where(func(n *icfg.Node) bool { return performs(n, term.OpFDiv) || dividesWideFloat(n) }))
	case symbolic.SignedOverflow:
		cases.add(true, libraryUnchecked, nodesWhere(below, computesInLibrary))
	case symbolic.Shift:
		cases.add(!q.reading.Count, "the left operand of a shift is not checked", nodesWhere(below, shiftsLeft))
	case symbolic.OutOfBounds:
		cases.add(true, "an index that leaves an inner array but not the whole object is no fault", where(p.innerArrays().mayBeLeftBy))
		cases.add(true, "the library may index a table of its own by an argument", where(func(n *icfg.Node) bool {
			contract := semantics.ContractOf(n.Callee())
			return contract != nil && contract.MayFault(semantics.OutOfBounds)
		}))
		cases.add(q.reading.Indexed, "an address that is out of bounds is no fault until it is used",
			append(unusedAddresses(nodes), where(namesOutside)...))
		cases.add(q.reading.Sized || !q.reading.Indexed, limitUnchecked, nodesWhere(below, takesLimit))
	}
	return cases
}

// returnsOwnVariable reports whether n plainly returns the address of a variable of its function.
func returnsOwnVariable(n *icfg.Node) bool {
	return n.Kind == icfg.Return && !n.Func.Model && len(n.Args) > 0 && n.Args[0].Kind == icfg.InRegister && n.Func.Regs[n.Args[0].Reg].Type == nil &&
		slices.ContainsFunc(n.Func.Nodes, func(made *icfg.Node) bool {
			return made.Kind == icfg.Alloc && made.Dst == n.Args[0].Reg && made.Site.Storage == icfg.Stack && made.Site.Name != ""
		})
}

// declaresAt reports whether n makes the variable of a name, which is declared at a place.
func declaresAt(n *icfg.Node, name string, line, column int) bool {
	isThere := func(pos icfg.Pos) bool { return int(pos.Line) == line && int(pos.Col) == column }
	return n.Kind == icfg.Alloc && n.Site.Name == name && isThere(n.Site.Pos) ||
		n.Kind == icfg.Undefine && n.Func.Regs[n.Dst].Name == name && isThere(n.Pos)
}

// passesMember reports whether n is given the address of a member that is no array.
func passesMember(n *icfg.Node) bool {
	return touchesBlock(n) && slices.ContainsFunc(n.Sources, func(e *icfg.Expr) bool { return e != nil && memberAddress.Matches(e.Text) })
}

var memberAddress = pattern.New(`&.*(\.|->) ?\w+\)*$`)

// mentions reports whether the first identifier of a name occurs in a statement.
func mentions(nodes []*icfg.Node, name string) bool {
	tokens := tokensOf(name)
	// gcc may add the number of a version to a variable, as in top_12.
	if len(tokens) > 0 {
		if plain, isVersion := strings.CutSuffix(strings.TrimRight(tokens[0], "0123456789"), "_"); isVersion && len(registersNamed(nodes, plain)) > 0 {
			return true
		}
	}
	within := func(e *icfg.Expr) bool { return e != nil && slices.Contains(tokensOf(e.Text), tokens[0]) }
	return len(tokens) == 0 || len(registersNamed(nodes, tokens[0])) > 0 ||
		slices.ContainsFunc(nodes, func(n *icfg.Node) bool { return within(n.Expr) || slices.ContainsFunc(n.Sources, within) })
}

func shiftsLeft(n *icfg.Node) bool { return n.SignedShift }

func touchesBlock(n *icfg.Node) bool { return n.Kind == icfg.Copy || n.Kind == icfg.Fill || isCall(n) }

// takesLimit reports whether n tells the library the size of a buffer, which that may stop short of.
func takesLimit(n *icfg.Node) bool {
	contract := semantics.ContractOf(n.Callee())
	return contract != nil && contract.Does(semantics.Limited)
}

// computesInLibrary reports whether n calls a model whose arithmetic is not checked, such as
// abs or one for wide integers.
func computesInLibrary(n *icfg.Node) bool {
	contract := semantics.ContractOf(n.Callee())
	return contract != nil && contract.Overflows
}

// dividesWideFloat reports whether n may divide a long double, whose model gives its result in memory.
func dividesWideFloat(n *icfg.Node) bool {
	return computesInLibrary(n) && semantics.ContractOf(n.Callee()).Does(semantics.Write)
}

// namesOutside reports whether an operand of n is a constant address beyond its variable.
func namesOutside(n *icfg.Node) bool {
	return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.SiteAddress && o.Value > uint64(o.Site.Size) })
}
