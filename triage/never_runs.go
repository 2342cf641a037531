package triage

// This file judges the warnings of a kind that Lutra has no check for, and whose defect needs
// their statement to run. A proof that it never does refutes them.

import (
	"context"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/source"
)

// planNeverRuns reports whether q is such a warning.
func (c *run) planNeverRuns(q *task) bool {
	w := q.warning
	if !w.words().NeedsItsLine() || w.words().IsStyle() || len(w.Others) > 0 {
		return false
	}
	at := Step{File: w.File, Line: w.Line}
	if q.nodes = c.sources.statementAt(at); len(q.nodes) == 0 {
		functions := c.sources.functionsAround(at)
		if len(functions) != 1 || !isBraceAfter(c.sources.find(w.File).file, functions[0], w.Line) {
			return false
		}
		c.refuteAtOnce(q, "no path of "+functions[0].Name+" comes to its closing brace")
		return true
	}
	q.attempts = append(q.attempts, &attempt{task: q, setting: setting{isLocal: true}})
	return true
}

func (c *run) refuteAtOnce(q *task, detail string) {
	q.outcome, q.result = Refuted, lutra.Result{Verdict: lutra.Unreachable, Detail: detail}
}

// isBraceAfter reports whether a line is a closing brace that follows the last code of f, where
// that has no return. An analyser may put at the brace what happens at any return.
func isBraceAfter(file *source.File, f *icfg.Function, line int) bool {
	last := 0
	for _, n := range f.Nodes {
		_, end := source.Span(n)
		last = max(last, end)
	}
	lines := strings.Split(file.Text, "\n")
	if last >= line || line > len(lines) || slices.ContainsFunc(f.Nodes, isReturn) {
		return false
	}
	// Code that a directive leaves out may be there for the analyser.
	between := strings.Join(lines[last:line-1], "")
	return strings.TrimSpace(lines[line-1]) == "}" && !strings.ContainsAny(between, "{#")
}

// proveNeverRuns has one turn, since most statements do run.
func (c *run) proveNeverRuns(ctx context.Context, a *attempt) {
	q := a.task
	a.done = true
	nodes := q.nodes
	if slices.ContainsFunc(nodes, func(n *icfg.Node) bool { return isReturn(n) && endsFunction(n) }) {
		for _, f := range q.functions() {
			nodes = slices.Concat(nodes, nodesWhere(f.Nodes, isReturn))
		}
	}
	if proof, err := c.prover.Prove(ctx, prove.Claim{Nodes: distinctNodes(nodes)}); err == nil {
		proof.Reasons = append([]string{"the statement never runs"}, proof.Reasons...)
		c.refuteLocally(q, proof, false)
		return
	}
	outcome, result := unjudgeable(q.warning, errNoKind)
	a.reason, a.detail = result.Reason, result.Detail
	c.record.decide(q, outcome, result)
}
