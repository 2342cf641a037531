package triage

// This file makes one concrete run, and looks in it for the defects of some warnings. Besides
// the engine's faults, it sees two that end nothing: the loss of an object (inspect_leak.go), and a
// null pointer that is given to a library function which forbids that but does not use it.

import (
	"context"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// The work of watching one node, and of looking at one object for pointers, in instructions.
const watchCost, objectCost = 100, 60

// abortStatus is that of a run that ends by abort or a fault.
const abortStatus = 134

// inspector makes such runs of one program.
type inspector struct {
	*run
	engine    *symbolic.Engine
	semantics symbolic.Semantics
	// makers are the nodes that make heap objects.
	makers []*icfg.Node
	// work is that of all its runs.
	work int64
}

func newInspector(c *run, x *symbolic.Search) *inspector {
	p := &inspector{run: c, engine: x.Engine(), semantics: x.Options().Semantics, makers: nodesWhere(c.ir.Nodes, makesHeapObject)}
	p.semantics.MallocMayFail, p.semantics.CallsMayFail = true, true
	return p
}

// evidence is a run that has the defect of a warning.
type evidence struct {
	task    *task
	fault   *symbolic.Fault
	witness *lutra.Witness
	// stack is where the defect showed, and failedAt where a call failed, if one did before.
	stack, failedAt []*icfg.Node
	// isAtExit says that it is a loss which was seen only as the program ended.
	isAtExit bool
	// caveat says why the engine's run of the witness does not report the fault, if it does not.
	caveat string
}

const (
	unusedNull  = "the call goes on without a fault, so only UBSan reports it"
	abnormalEnd = "the run does not end normally after the loss, so no leak checker reports it"
)

func (e *evidence) result() lutra.Result {
	const mostPlaces = 100
	r := lutra.Result{Fault: e.fault, Witness: e.witness}
	for _, n := range e.stack[:min(len(e.stack), mostPlaces)] {
		r.Stack = append(r.Stack, symbolic.Place{Function: n.Func.Name, File: n.Pos.File, Line: int(n.Pos.Line)})
	}
	return r
}

// inspection is one run.
type inspection struct {
	*inspector
	monitor *symbolic.Monitor
	state   *symbolic.State
	chances chances
	// found has the first evidence for each task.
	found        []*evidence
	instructions int64
}

// inspect runs a witness for at most limit instructions.
func (p *inspector) inspect(ctx context.Context, w *lutra.Witness, tasks []*task, limit int64) *inspection {
	in := &inspection{inspector: p, chances: newChances(w)}
	options := symbolic.RunOptions{Semantics: p.semantics, Witness: w, MaxInstructions: limit}
	options.Detect = optionalKinds(tasks)
	var subjects []*replay
	losses := &lossWatches{inspection: in}
	options.Monitor = func(m *symbolic.Monitor) {
		in.monitor = m
		m.Watch(p.ir.Start.Entry(), func(s *symbolic.State) { in.state = s })
		in.watchChances()
		for _, q := range tasks {
			if q.leak != nil {
				if d := p.descriptorsFor(q); d != nil && options.Entry == nil {
					d.Refine(ctx)
				}
				losses.add(q)
			} else {
				subjects = append(subjects, in.watchSubject(q))
			}
		}
		losses.watch()
	}
	options.OnFault = func(f lutra.Fault) {
		if !f.Kind.IsOptional() && !semantics.ComparesMemory(in.state.Node().Func) {
			losses.atEnd(in.state)
		}
		for _, seen := range subjects {
			if q := seen.task; slices.Contains(q.faultKinds(), f.Kind) && p.isDefect(q, &f) {
				if seen.state = in.state; seen.isOfSubject(&f) {
					in.found = slices.DeleteFunc(in.found, func(e *evidence) bool { return e.task == q && e.caveat != "" })
					in.note(q, &f)
				}
			}
		}
	}
	outcome, err := p.engine.Run(ctx, options)
	if err != nil && strings.HasPrefix(err.Error(), "internal error") {
		p.record.warn(err.Error())
	}
	if outcome == nil {
		return in
	}
	losses.finish(err == nil && outcome.Status != abortStatus)
	in.instructions = outcome.Instructions
	p.work += 2*outcome.Instructions + int64(len(p.ir.Nodes)) + watchCost*watchCost
	return in
}

// optionalKinds returns the faults that the engine must be asked to look for. It finds leaks only at the end.
func optionalKinds(tasks []*task) (kinds []symbolic.FaultKind) {
	for _, q := range tasks {
		if q.kind.IsOptional() && q.leak == nil && !slices.Contains(kinds, q.kind) {
			kinds = append(kinds, q.kind)
		}
	}
	return kinds
}

func (in *inspection) watch(n *icfg.Node, visit func(*symbolic.State)) {
	in.monitor.Watch(n, func(s *symbolic.State) {
		in.work += watchCost
		visit(s)
	})
}

func (in *inspection) evidenceFor(q *task) *evidence {
	if i := slices.IndexFunc(in.found, func(e *evidence) bool { return e.task == q }); i >= 0 {
		return in.found[i]
	}
	return nil
}

// note keeps a defect that the run is having, unless it has had one for q.
func (in *inspection) note(q *task, f *symbolic.Fault) *evidence {
	if in.evidenceFor(q) != nil {
		return nil
	}
	e := &evidence{task: q, fault: f, witness: in.monitor.Witness(), stack: userStack(in.state), failedAt: in.chances.failedAt}
	in.found = append(in.found, e)
	return e
}

func userStack(s *symbolic.State) (stack []*icfg.Node) {
	for n := range s.Stack {
		if !n.Func.Model {
			stack = append(stack, n)
		}
	}
	return stack
}

// watchSubject keeps the operands of a statement, to tell later which of them is at fault.
func (in *inspection) watchSubject(q *task) *replay {
	seen := &replay{task: q, width: in.width, operands: map[int][]memory.Value{}}
	for _, n := range q.subject.nodes() {
		operands := operandsWhere(q.subject.operands, func(o operand) bool { return o.Node == n && o.Operand != semantics.WholeNode })
		in.watch(n, func(s *symbolic.State) {
			seen.visit(s)
			for _, o := range operands {
				v := in.monitor.Operand(s.Frame(), n.Args[o.Operand])
				in.chances.noteOrigin(q, v.Object())
				if v.Equal(memory.Number(0)) && forbidsNull(q, o) && in.evidenceFor(q) == nil {
					in.note(q, nullArgument(o)).caveat = unusedNull
				}
			}
		})
	}
	return seen
}

// forbidsNull reports whether it is the warning's defect that o is null, even if no fault follows.
func forbidsNull(q *task, o operand) bool {
	if q.kind != symbolic.NullDereference || !q.reading.Passed || len(q.subject.expressions()) > 1 {
		return false
	}
	f := o.Node.Callee()
	contract := semantics.ContractOf(f)
	return o.Node.Kind == icfg.Copy || o.Node.Kind == icfg.Fill || contract != nil && contract.Operand(f, o.Operand).NeedsNonNull()
}

func nullArgument(o operand) *symbolic.Fault {
	subject := &symbolic.Subject{Operand: o.Operand}
	if e := o.source(); e != nil {
		subject.Text, subject.Line, subject.Column, subject.EndLine, subject.EndColumn = e.Text, int(e.Line), int(e.Col), int(e.EndLine), int(e.EndCol)
	}
	f := faultAt(o.Node, semantics.NullPointer, "a null pointer is passed where the library forbids one")
	f.Subject = subject
	return f
}

func faultAt(n *icfg.Node, cause semantics.Cause, detail string) *symbolic.Fault {
	return &symbolic.Fault{Kind: symbolic.FaultKind(cause.Kind()), Cause: symbolic.Cause(cause), File: n.Pos.File, Line: int(n.Pos.Line), Detail: detail, Node: n}
}

// shrinkWork is the most that is spent on making one witness plainer.
const shrinkWork = 3_000_000

// shrink returns evidence with a shorter witness, of which accepts still holds.
func (p *inspector) shrink(ctx context.Context, e *evidence, declared symbolic.Inputs, limit int64, accepts func(*evidence) bool) *evidence {
	declared.Files = nil
	for _, f := range e.witness.Files {
		declared.Files = append(declared.Files, symbolic.InputFile{Name: f.Name, Data: f.Bytes})
	}
	end, shrunk := p.work+shrinkWork, map[*lutra.Witness]*evidence{e.witness: e}
	return shrunk[e.witness.Shrink(declared, func(w *lutra.Witness) *lutra.Witness {
		again := p.inspect(ctx, w, []*task{e.task}, limit).evidenceFor(e.task)
		if again == nil || !accepts(again) {
			return nil
		}
		shrunk[again.witness] = again
		return again.witness
	}, func() bool { return p.work+limit > end || ctx.Err() != nil })]
}
