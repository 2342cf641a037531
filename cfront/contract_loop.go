package cfront

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// A loop with a contract takes at most two turns. The first starts from the real state. If it comes
// back, the invariant must have held on entry; then all that the loop may write gets any value that
// meets the invariant. If the second turn comes back, the invariant must hold again, and the run ends.
// So, as in CBMC, a loop that is left in its first turn needs no invariant. A second turn that changes
// errno is taken once more, with any value in that too.

// inductiveLoop is such a loop while it is being lowered. Its values are ghosts.
type inductiveLoop struct {
	*syntax.Loop
	targets              []target
	heldOnEntry, isFirst value
	measure              []value // at the start of the second turn

	firstNode, firstRegister, firstComputed int // of the builder, in the loop
}

// enterLoop emits what comes before the head of s, in a scope that the caller closes. It returns nil
// for a loop that runs as it is.
func (f *builder) enterLoop(s *syntax.Loop) *inductiveLoop {
	c := s.Contract
	if c == nil || !f.linker.config.Contracts.Loops || f.isScratch {
		return nil
	}
	f.begin(s.Pos, s.Pos)
	l := &inductiveLoop{Loop: s, heldOnEntry: f.ghost("held", f.boolean), isFirst: f.ghost("first", f.boolean)}
	f.store(l.isFirst, integerValue(f.boolean, 1))
	for _, e := range c.Decreases {
		l.measure = append(l.measure, f.ghost("measure", f.unit.types.ofOperand(e).t))
	}
	f.recordHistory(c)
	f.store(l.heldOnEntry, integerValue(f.boolean, 0))
	end := f.newLabel()
	for _, e := range c.Invariants {
		f.skolemise(e, false)
		f.leaveUnless(literalCondition{e, true}, end)
		clear(f.skolemised)
	}
	f.store(l.heldOnEntry, integerValue(f.boolean, 1))
	f.place(end)
	l.targets = f.targetsOf(c, false)

	f.at(s.Pos)
	f.openWriteSet(c, l.targets)
	f.scope.sealed = "a loop with a contract"
	l.firstNode, l.firstRegister, l.firstComputed = len(f.nodes), len(f.regs), len(f.computed)
	f.place(f.newLabel())
	return l
}

// endTurn emits the way back to the start of a turn.
func (f *builder) endTurn(l *inductiveLoop, start *icfg.Node) {
	f.at(l.Pos)
	if len(f.computed) > l.firstComputed {
		f.fail("a computed goto in a loop with a contract is not supported")
	}
	back, first, second := f.place(f.newLabel()), f.newLabel(), f.newLabel()
	nodes := f.nodes[l.firstNode:]
	inLoop := naturalLoop(nodes)
	f.closeWriteSetOnExits(nodes, inLoop)
	written := f.writtenVariables(l, inLoop)
	f.open = back
	f.begin(l.Pos, l.Pos)
	f.branchOn(f.load(l.isFirst), first, second)

	f.place(second)
	f.assertClauses(l.Contract.Invariants, "a turn of the loop keeps its invariant")
	f.assertDecrease(l)
	havoc, end := f.newLabel(), f.newLabel()
	f.branchOn(value{t: f.int, op: f.callRuntime("__lutra_turn_changed_errno", f.int.width())}, havoc, end)
	f.place(end)
	f.intrinsic(icfg.Assume, 0, constant(f.int.width(), 0))

	f.place(first)
	f.begin(l.Pos, l.Pos)
	held, fails := f.newLabel(), f.newLabel()
	f.branchOn(f.load(l.heldOnEntry), held, fails)
	f.failAssertion(fails, "the invariant of the loop holds on entry")
	f.place(held)
	f.store(l.isFirst, integerValue(f.boolean, 0))
	f.place(havoc)
	f.havocTargets(l.targets)
	f.callRuntime("__lutra_begin_turn", 0)
	for _, place := range written {
		f.store(place, f.anyValue(place.t, place.variable.Name))
	}
	for _, e := range l.Contract.Invariants {
		f.assume(e, e.Extent().First)
	}
	for i, e := range l.Contract.Decreases {
		f.store(l.measure[i], f.convert(f.expr(e), l.measure[i].t))
	}
	f.goTo(start)
}

// naturalLoop returns the first of nodes, and those that lead to the last. The contract does not
// concern any other, such as the "found = 1" before a break.
func naturalLoop(nodes []*icfg.Node) map[*icfg.Node]bool {
	predecessors := map[*icfg.Node][]*icfg.Node{}
	for _, n := range nodes {
		for _, next := range n.Succs {
			predecessors[next] = append(predecessors[next], n)
		}
	}
	inLoop := map[*icfg.Node]bool{nodes[0]: true}
	for work := []*icfg.Node{nodes[len(nodes)-1]}; len(work) > 0; work = work[1:] {
		if n := work[0]; !inLoop[n] {
			inLoop[n], work = true, append(work, predecessors[n]...)
		}
	}
	return inLoop
}

func (f *builder) closeWriteSetOnExits(nodes []*icfg.Node, inLoop map[*icfg.Node]bool) {
	for _, n := range nodes {
		for i, next := range n.Succs {
			if inLoop[n] && !inLoop[next] {
				f.open = nil
				n.Succs[i] = f.place(f.newLabel())
				f.callRuntime("__lutra_close_write_set", 0)
				f.goTo(next)
			}
		}
	}
}

// writtenVariables returns those in registers that the loop writes, and that outlive it. They need no clause.
func (f *builder) writtenVariables(l *inductiveLoop, inLoop map[*icfg.Node]bool) (places []value) {
	isWritten := map[icfg.Reg]bool{}
	for n := range inLoop {
		isWritten[n.Dst] = true
	}
	for _, place := range f.variables {
		if place.form == inRegister && int(place.op.Reg) < l.firstRegister && isWritten[place.op.Reg] {
			places = append(places, place)
		}
	}
	slices.SortFunc(places, func(a, b value) int { return cmp.Compare(a.op.Reg, b.op.Reg) })
	return places
}

func (f *builder) assertDecrease(l *inductiveLoop) {
	if len(l.measure) == 0 {
		return
	}
	decreased, fails := f.newLabel(), f.newLabel()
	for i, e := range l.Contract.Decreases {
		f.begin(e.Extent().First, e.Extent().Last)
		now, notLess, same := f.copyOf(f.expr(e)), f.newLabel(), f.newLabel()
		f.branchOn(f.binary(operatorOf("<"), now, f.load(l.measure[i])), decreased, notLess)
		f.place(notLess)
		f.branchOn(f.binary(operatorOf("=="), now, f.load(l.measure[i])), same, fails)
		f.place(same)
	}
	f.failAssertion(fails, "a turn of the loop decreases its measure")
	f.place(decreased)
}
