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
		Detail: "no run that follows the warning's trace from " + route[0].Function.Name + " has this fault; a run that comes another way is not ruled out",
	})
	return nil
}

// The words with which gcc and clang show a branch, each time that it is taken, and a function's entry.
var (
	branchWords = []string{"following ", "Taking ", "Loop condition is "}
	entryWords  = []string{"entry to ", "Entered call"}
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
	tested := map[*icfg.Node]bool{} // by the first node of a statement
	isAtEntry := false              // so that earlier steps in the function are another invocation's
	for _, step := range slices.Backward(q.warning.Trace) {
		leg := &route[0]
		if step.startsWith(entryWords) {
			isAtEntry = isAtEntry || slices.Contains(c.sources.functionsAround(step), leg.Function)
			continue
		}
		nodes := nodesWhere(c.sources.statementAt(step), func(n *icfg.Node) bool { return !n.Implicit })
		if len(functionsOf(nodes)) != 1 {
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
			leg.Once = slices.DeleteFunc(leg.Once, func(other []*icfg.Node) bool { return other[0] == nodes[0] })
			if !tested[nodes[0]] {
				leg.Once, tested[nodes[0]] = append(leg.Once, nodes), true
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
