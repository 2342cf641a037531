package triage

// This file narrows a proof to a value in memory, or to the bounds of one variable.

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// isAboutValue reports whether a warning means an uninitialised value that its statement itself
// reads, and not memory that it hands to a call.
func isAboutValue(q *task) bool {
	r := &q.reading
	isScalarVariable := r.Assigned && !r.Pointee && len(loadsOfLocal(q)) > 0 && !mayMeanPointee(q)
	isExact := r.Exact || isScalarVariable && (r.Members || loadsOfLocal(q)[0].Type.Kind != icfg.Pointer)
	return isExact && len(q.warning.Others) == 0 && (r.Operands || r.Value && len(loadsNamed(q)) > 0 || isScalarVariable || isLoadedPointer(q))
}

// isLoadedPointer reports whether a warning is about a pointer that its statement loads from a member.
func isLoadedPointer(q *task) bool {
	return q.reading.Subject.IsField && q.reading.Dereferenced && len(loadsNamed(q)) > 0
}

// mayMeanPointee reports whether a variable that a warning names is a pointer, and its function has a
// struct or an array to which that may point.
func mayMeanPointee(q *task) bool {
	return loadsOfLocal(q)[0].Type.Kind == icfg.Pointer && slices.ContainsFunc(q.nodes[0].Func.Nodes, func(n *icfg.Node) bool {
		return n.Kind == icfg.Alloc && n.Site.Type != nil && n.Site.Type.Kind != icfg.Pointer && n.Site.Type.Size == loadsOfLocal(q)[0].Type.Elem.Size
	})
}

// loadsNamed returns those of the statement that read a scalar which the warning names.
func loadsNamed(q *task) []*icfg.Node {
	name := q.reading.Subject
	return nodesWhere(q.nodes, func(n *icfg.Node) bool {
		if scalar, _ := n.Type.ScalarAt(0); n.Kind != icfg.Load || scalar == nil || scalar != n.Type || name.Text == "" {
			return false
		}
		if name.IsField {
			return n.Member != nil && n.Member.Name == name.Text
		}
		// gcc writes p->m as "*p.m". Elsewhere a star tells a pointer from its target.
		return spells(n.Expr, name.Text) && (n.Member != nil || strings.Count(n.Expr.Text, "*") == strings.Count(name.Text, "*"))
	})
}

// loadsOfLocal returns loadsNamed if each reads a variable of its function that is no struct, by its name.
func loadsOfLocal(q *task) []*icfg.Node {
	loads := loadsNamed(q)
	if slices.ContainsFunc(loads, func(load *icfg.Node) bool {
		return load.Member != nil || !slices.ContainsFunc(load.Func.Nodes, func(n *icfg.Node) bool {
			return n.Kind == icfg.Alloc && load.Args[0].Kind == icfg.InRegister && n.Dst == load.Args[0].Reg
		})
	}) {
		return nil
	}
	return loads
}

// valuesMeant returns the operands that a warning about a value may mean, or none if it does not tell.
func valuesMeant(q *task) map[*icfg.Node][]int {
	found := map[*icfg.Node][]int{}
	for _, n := range loadsNamed(q) {
		found[n] = []int{semantics.WholeNode}
	}
	// A name that also belongs to a register, or that may be where a value came from, narrows nothing.
	if len(registersNamed(q.nodes, q.reading.Subject.Text)) > 0 || q.reading.Operands && len(loadsOfLocal(q)) == 0 {
		clear(found)
	}
	if len(found) == 0 && q.reading.Argument > 0 {
		return argumentsAt(q.nodes, q.reading.Argument)
	}
	return found
}

// argumentsAt returns, for each call among some nodes, its operand at a position. It returns none if
// the statement may have a call that is not among its nodes.
func argumentsAt(nodes []*icfg.Node, position int) map[*icfg.Node][]int {
	found := map[*icfg.Node][]int{}
	for _, n := range nodes {
		// The arguments of a model need not be those of the source, and nothing says whether a
		// function with no body returns an object through its first operand.
		switch f := n.Callee(); {
		case n.Kind == icfg.Copy || n.Kind == icfg.Fill || n.Kind == icfg.Intrinsic || n.Kind == icfg.Alloc || n.Kind == icfg.Unsupported:
			return nil
		case !isCall(n):
		case f == nil || f.Model:
			found[n] = everyOperand(n)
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
