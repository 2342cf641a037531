package merge

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// summary is the effect of a region on any state that satisfies its reads. It does not depend on
// the path condition.
type summary struct {
	entry *icfg.Node
	reads
	// exits is nil if no paths could be joined. Exactly one of their guards holds.
	exits  []exit
	guards []*term.Term
	steps  int // on its longest path
	// hasConditionals says that values were merged.
	hasConditionals bool
	uncovered       []passage
}

// exit is a way out of a region.
type exit struct {
	stores []store
	// returns counts the frames that it leaves. The rest is of the frame that it then is in.
	returns   int
	calls     []*icfg.Node
	registers []binding
	to        *icfg.Node
}

// passage is nodes that run where a guard holds.
type passage struct {
	guard semantics.Guard
	nodes []*icfg.Node
}

func (e *encoder) notePassed(d *delta, n *icfg.Node) {
	d.steps++
	if e.x.IsCovered(n) {
		return
	}
	if len(e.uncovered) == 0 || e.uncovered[len(e.uncovered)-1].guard != d.Guard {
		e.uncovered = append(e.uncovered, passage{guard: d.Guard})
	}
	last := &e.uncovered[len(e.uncovered)-1]
	last.nodes = append(last.nodes, n)
}

// cover tells the search which nodes s is about to pass for the first time.
func (sum *summary) cover(x *symbolic.Search, s *symbolic.State) {
	for _, p := range sum.uncovered {
		if slices.ContainsFunc(p.nodes, func(n *icfg.Node) bool { return !x.IsCovered(n) }) {
			friend.Of(x).Cover(s, p.guard.Term(), p.nodes...)
		}
	}
}

func (e *encoder) addExit(d *delta, to *icfg.Node, returns int) {
	e.dropDead(d, to)
	e.fixEqual(d, to)
	e.exits = append(e.exits, exit{stores: d.stores, returns: returns, calls: d.calls, registers: d.registers, to: to})
	e.guards, e.steps = append(e.guards, d.Term()), max(e.steps, d.steps)
}

// fixEqual gives a plain number to each register that the guard of d equates with one, as the
// engine does at a branch. What follows then runs at full speed.
func (e *encoder) fixEqual(d *delta, to *icfg.Node) {
	for _, c := range d.Conjuncts() {
		if c.Op() != term.OpEq || !c.Arg(1).IsConst() {
			continue
		}
		subject, bits := c.Arg(0), c.Arg(1).Value()
		fix := func(r icfg.Reg) {
			v := d.register(r)
			if v.IsPlain() || !v.IsNumber() {
				return
			}
			switch t := v.Term(to.Func.Regs[r].Width); {
			case term.Equal(t, subject):
				d.set(r, memory.Number(bits))
			case t.SoleVar() != nil && term.Equal(t.SoleVar(), subject):
				d.set(r, memory.Number(term.Eval(t, func(*term.Term) uint64 { return bits })))
			}
		}
		for _, b := range d.registers {
			fix(b.register)
		}
		for _, r := range e.registers {
			if r.frame == e.returnsTo(d.frame) && e.matters(to, r.register) {
				fix(r.register)
			}
		}
	}
}

// apply takes s out of the region.
func (out *exit) apply(x *symbolic.Search, s *symbolic.State, objects renaming) {
	for _, w := range out.stores {
		x.Memory(s).Write(objects.apply(w.pointer).Object(), w.pointer.Bits(), w.size, objects.apply(w.value))
	}
	for range out.returns {
		friend.Of(x).Leave(s)
	}
	// A jump from a call counts it, as if it had run.
	for _, call := range out.calls {
		s.Jump(call)
	}
	s.Jump(out.to)
	for _, b := range out.registers {
		s.SetRegister(b.register, objects.apply(b.value))
	}
}
