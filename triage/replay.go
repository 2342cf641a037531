package triage

import (
	"context"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// replay watches a concrete run of a witness, to see which value is at fault and where that
// came from.
type replay struct {
	task       *task
	width      uint8
	provenance *provenance // nil if nothing is made up

	// state stands at the node that is executing.
	state *symbolic.State
	// operands has, by the depth of the frame, those of the statement's node that began last.
	operands map[int][]memory.Value

	restsOnEntry bool
}

// replay runs the witness of r, and reports whether its fault is that of the warning's subject.
func (c *run) replay(ctx context.Context, a *attempt, r lutra.Result, tracksEntry bool) (seen *replay, matches bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	o := &c.options.Search
	seen = &replay{task: a.task, width: c.width, operands: map[int][]memory.Value{}}
	options := lutra.RunOptions{Witness: r.Witness, LazyLength: o.LazyLength, HavocExternals: o.HavocExternals, Visit: seen.visit}
	if a.entry != nil || o.Entry != "" {
		options.Entry, options.InitialGlobals = c.entryOption(a), o.InitialGlobals
	}
	if tracksEntry {
		seen.provenance = &provenance{external: c.assumesVariable(r.Witness)}
	}
	if r.Fault.Kind.IsOptional() {
		options.Detect = []lutra.FaultKind{r.Fault.Kind}
	}
	options.OnFault = func(f lutra.Fault) {
		if !matches && f.Node == r.Fault.Node && f.Kind == r.Fault.Kind && seen.isOfSubject(&f) {
			matches, seen.restsOnEntry = true, tracksEntry && seen.provenance.restsOnEntry(seen.state, &f)
			cancel()
		}
	}
	_, _ = lutra.Run(ctx, c.program, options) // a run that stops early has not matched
	return seen, matches
}

func (r *replay) visit(s *symbolic.State) {
	r.state = s
	if n := s.Node(); !n.Func.Model && slices.Contains(r.task.nodes, n) {
		values := make([]memory.Value, len(n.Args))
		for i, o := range n.Args {
			values[i] = valueOf(s, o)
		}
		r.operands[s.Frame().Depth()] = values
	}
	if r.provenance != nil {
		r.provenance.visit(s)
	}
}

// valueOf returns an operand of the node that s stands at. An address that is a constant is
// never null, freed or uninitialised, and gives a number that is none of those either.
func valueOf(s *symbolic.State, o icfg.Operand) memory.Value {
	switch o.Kind {
	case icfg.InRegister:
		return s.Frame().Register(o.Reg)
	case icfg.Constant:
		return memory.Number(o.Value)
	}
	return memory.Number(semantics.NullPage)
}

func (r *replay) isOfSubject(f *symbolic.Fault) bool {
	subject := r.task.subject
	if r.task.showsSubject(f) {
		return true
	}
	for frame := r.state.Frame(); frame != nil; frame = frame.Caller() {
		if r.task.isConfirmedBelow() && frame != r.state.Frame() && slices.Contains(r.task.nodes, frame.Node()) {
			return true
		}
		if frame.Node() != f.Node || !slices.Contains(r.task.nodes, f.Node) {
			continue
		}
		values := r.operands[frame.Depth()]
		bad := operandsWhere(subject.operands, func(o operand) bool { return o.Node == f.Node && r.isBad(o, values, f) })
		if !subject.inDoubt {
			return len(bad) > 0
		}
		return !slices.ContainsFunc(subject.expressions(), func(text string) bool {
			return !slices.ContainsFunc(bad, func(o operand) bool { return o.text() == text })
		})
	}
	return false
}

// isBad reports whether an operand of the node of a fault has a value that causes it. The fault
// names only the first that does.
func (r *replay) isBad(o operand, values []memory.Value, f *symbolic.Fault) bool {
	if o.isBlamedBy(f) || o.Operand == semantics.WholeNode {
		return o.isBlamedBy(f)
	}
	switch v := values[o.Operand]; f.Kind {
	case symbolic.NullDereference:
		return isNull(v, r.width)
	case symbolic.Uninitialised:
		return isUndefined(v)
	case symbolic.UseAfterFree:
		return v.Object() != nil && !r.state.Heap().IsLive(v.Object())
	}
	return false
}

func isNull(v memory.Value, width uint8) bool {
	return v.IsPlain() && semantics.IsNull(term.Const(width, v.Bits())) == term.Bool(true)
}
