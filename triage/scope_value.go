package triage

// This file narrows a proof to a value in memory, or to the bounds of one variable.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// isAboutValue reports whether a warning means an uninitialised value that its statement itself
// reads, and not memory that it hands to a call.
func isAboutValue(q *task) bool {
	r := &q.reading
	isNamed := func(n *icfg.Node) bool { return n.Kind == icfg.Load && n.Expr != nil && n.Expr.Text == r.Subject.Text }
	return r.Exact && len(q.warning.Others) == 0 && (r.Operands || r.Value && slices.ContainsFunc(q.nodes, isNamed))
}

// argumentsAt returns, for each direct call among some nodes, its operand at a position, unless that is 0.
func argumentsAt(nodes []*icfg.Node, position int) map[*icfg.Node][]int {
	found := map[*icfg.Node][]int{}
	for _, n := range nodes {
		// The arguments of a model need not be those of the source, and nothing says whether a
		// function with no body returns an object through its first operand.
		switch f := n.Callee(); {
		case position == 0 || f == nil || f.Model:
		case f.IsExternal():
			found[n] = []int{position, position + 1}
		default:
			found[n] = []int{semantics.OperandAt(f, position)}
		}
	}
	return found
}

// addressedScalars returns the local variables of a name whose addresses some nodes of one function
// hand on. There are none if one is no scalar.
func addressedScalars(nodes []*icfg.Node, name string) (sites []*icfg.Site) {
	if name == "" || len(functionsOf(nodes)) != 1 {
		return nil
	}
	for _, made := range nodes[0].Func.Nodes {
		if made.Kind != icfg.Alloc || made.Site.Name != name {
			continue
		}
		isAddress := derivedFrom(nodes, made.Dst)
		if !slices.ContainsFunc(nodes, func(n *icfg.Node) bool { return isCall(n) && slices.ContainsFunc(n.Args, isAddress) }) {
			continue
		}
		if scalar, _ := made.Site.Type.ScalarAt(0); scalar == nil || scalar != made.Site.Type {
			return nil
		}
		sites = append(sites, made.Site)
	}
	return sites
}
