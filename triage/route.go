package triage

// This file shows that the analyser's own trace cannot end in the fault, where another way might.

import (
	"context"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/symbolic"
)

// proveAlongTrace follows a local proof that has failed, or has run out of time. It returns the error
// of ctx, if that ends first.
func (c *run) proveAlongTrace(ctx context.Context, q *task) error {
	route := c.routeOf(q)
	if q.outcome != Undecided || len(route) == 0 || len(route) == 1 && len(route[0].Statements) == 0 {
		return nil
	}
	for _, claim := range q.claims() {
		if c.prover.ProveAlong(ctx, claim, route) != nil {
			return ctx.Err()
		}
	}
	c.record.decide(q, TraceInfeasible, lutra.Result{
		Reason: symbolic.Approximation,
		Detail: "no run that follows the warning's trace from " + route[0].Function.Name + " has this fault before any other; a run that comes another way is not ruled out",
	})
	return nil
}

// gccBranch starts gcc's step for a branch, which it leaves out where another branch leads to the fault too.
const gccBranch = "following "

// The words with which gcc and clang show a branch, and a function's entry. Where the left side of
// an operator settles a condition, clang may say no more. gcc shows a variable's declaration even if
// the path jumps past it.
var (
	branchWords      = []string{gccBranch, "Taking ", "Loop condition is ", "Left side of '&&' is false", "Left side of '||' is true"}
	declarationWords = []string{"region created on stack", "capacity: "}
	entryWords       = []string{"entry to ", "Entered call"}
)

// isBelief reports whether a step is a test from which cppcheck infers a value. It follows that
// backwards too, so the steps of such a trace need not run before the fault.
func (s Step) isBelief() bool { return strings.HasSuffix(s.Message, " is not redundant") }

func (s Step) startsWith(words []string) bool {
	return slices.ContainsFunc(words, func(start string) bool { return strings.HasPrefix(s.Message, start) })
}

// routeOf reads a trace backwards, as the calls that are under way at its end and the statements that
// each has run. It leaves out the steps inside calls that have returned.
func (c *run) routeOf(q *task) []prove.Leg {
	if len(q.functions()) != 1 || q.leak != nil {
		return nil
	}
	route := []prove.Leg{{Function: q.nodes[0].Func}}
	isPath := !q.reading.Tested && !slices.ContainsFunc(q.warning.Trace, Step.isBelief)
	tested := map[*icfg.Node]bool{} // the nodes of the statements that have been shown to branch
	isAtEntry := false              // so that earlier steps in the function are another invocation's
	for _, step := range slices.Backward(q.warning.Trace) {
		leg := &route[0]
		if step.startsWith(entryWords) {
			isAtEntry = isAtEntry || slices.Contains(c.sources.functionsAround(step), leg.Function)
			continue
		}
		nodes := nodesWhere(c.sources.statementAt(step), func(n *icfg.Node) bool { return !n.Implicit })
		if len(functionsOf(nodes)) != 1 || step.startsWith(declarationWords) {
			continue
		}
		calls := nodesWhere(nodes, func(n *icfg.Node) bool { return n.Callee() == leg.Function })
		switch f := nodes[0].Func; {
		case len(calls) > 1 || len(calls) == 1 && slices.ContainsFunc(route, func(l prove.Leg) bool { return l.Function == f }):
			return route // it is not known which call the earlier steps lead to
		case f != leg.Function && leg.Function.AddressTaken && slices.ContainsFunc(nodes, mayCallBack):
			// The leg may start here, after an earlier call of its function. Or it has tests that are not yet counted.
			leg.Once = nil
			return route
		case len(calls) == 1 && leg.Function.Varargs == icfg.NoReg:
			route, isAtEntry = slices.Insert(route, 0, prove.Leg{Function: f, Call: calls[0]}), false
		case f == leg.Function && c.isRecursive(f), f != leg.Function && isAtEntry:
			return route // the step may be another invocation's, or that of a call through a pointer
		case f == leg.Function && !slices.Contains(q.nodes, nodes[0]) && !slices.Contains(nodes, leg.Call) && isPath:
			leg.Statements = append(leg.Statements, nodes)
			if !step.startsWith(branchWords) {
				continue
			}
			leg.OmitsTests = leg.OmitsTests || strings.HasPrefix(step.Message, gccBranch)
			leg.Once = slices.DeleteFunc(leg.Once, func(other []*icfg.Node) bool {
				return slices.ContainsFunc(other, func(n *icfg.Node) bool { return slices.Contains(nodes, n) })
			})
			if !slices.ContainsFunc(nodes, func(n *icfg.Node) bool { return tested[n] }) {
				leg.Once = append(leg.Once, nodes)
			}
			for _, n := range nodes {
				tested[n] = true
			}
		}
	}
	return route
}

// mayCallBack reports whether n is a call through a pointer, or one that is given a function.
func mayCallBack(n *icfg.Node) bool {
	return n.Kind == icfg.Call && (n.Callee() == nil || slices.ContainsFunc(n.Args[1:], func(o icfg.Operand) bool { return o.Kind == icfg.FuncAddress }))
}

func (c *run) isRecursive(f *icfg.Function) bool {
	for callee := range c.calledFrom(f.Nodes, func(n *icfg.Node) bool { return n.Callee() != nil && !n.Callee().Model }) {
		if callee == f {
			return true
		}
	}
	return false
}

// startsInFunction reports whether a warning has a trace that starts in its own function, so that its
// analyser knew nothing of the callers.
func (c *run) startsInFunction(q *task) bool {
	trace := q.warning.Trace
	return len(trace) > 0 && slices.Contains(c.sources.functionsAround(trace[0]), q.nodes[0].Func)
}
