package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// The functions that execute a node report whether the state may go on with it.
// After false, the state has ended, or was suspended before the node had any
// effect. They make every decision before the first effect, since the state that
// a decision forks executes the node again.

// enter runs the traps of the node that s has come to.
func (x *Search) enter(s *State, in *instr) bool {
	n := in.node
	s.entered = false
	if in.traps&trapUncovered != 0 {
		if x.cover(s, in); !x.stays(s, n) {
			return false
		}
	}
	if in.traps&trapTarget != 0 && !x.arrive(s, in) {
		return false
	}
	for _, w := range in.watchers {
		if w.visit(s); !x.stays(s, n) {
			if s.status == queued && in.traps&trapLoop != 0 {
				x.countIteration(s, n) // an iteration that jumps over the loop's head is still one
			}
			return false
		}
	}
	if in.traps&trapLoop != 0 && !x.countIteration(s, n) {
		return false
	}
	s.entered = true
	return true
}

func (x *Search) cover(s *State, in *instr) {
	if s.aux != nil {
		return
	}
	in.setTrap(trapUncovered, false)
	if !in.node.Func.Model {
		x.covered++
	}
	for _, h := range x.hooks.all {
		if h.Covered != nil {
			h.Covered(s, in.node)
		}
	}
}

// countIteration forgets the loops inside that of head, which start afresh.
func (x *Search) countIteration(s *State, head *icfg.Node) bool {
	f := s.top
	for l := f.loops; l != nil; l = l.next {
		if l.head != head {
			continue
		}
		if l.iterations == x.options.LoopBound {
			return x.giveUp(s, Bound, fmt.Sprintf("the loop turned more than %d times; raise --loop-bound", l.iterations))
		}
		f.loops = &loopList{head, l.iterations + 1, l.next}
		return true
	}
	f.loops = &loopList{head, 0, f.loops}
	return true
}

// stepReference executes one node of a traced state.
func (x *Search) stepReference(s *State) {
	in := x.instr(s.top.at)
	if !s.entered && in.traps != 0 && !x.enter(s, in) {
		return
	}
	if x.replay != nil && x.replay.visit != nil {
		x.replay.visit(s)
	}
	x.execute(s, in.node)
}

// execute interprets any node, on any operands.
func (x *Search) execute(s *State, n *icfg.Node) {
	s.entered = true
	x.effort += slowCost
	args := x.step.Args[:0]
	for _, o := range n.Args {
		args = append(args, x.Operand(s.top, o))
	}
	x.step.Node, x.step.Args, x.step.Result = n, args, memory.Value{}
	if (!x.detect.uninitialised || x.checkInitialised(s, n, args)) && x.perform(s, n, args) {
		x.finish(s, n.Succs[0])
	}
	x.mmu.TakeExposure()
}

// perform reports whether s has only to move to the node's one successor.
func (x *Search) perform(s *State, n *icfg.Node, args []memory.Value) bool {
	switch n.Kind {
	case icfg.Move:
		return x.yield(s, args[0])
	case icfg.Assign:
		return x.interceptEquality(s, n, args) && x.assign(s, n, args)
	case icfg.Undefine:
		if s.top.layout.isDead(n) {
			return x.yield(s, memory.Value{})
		}
		reg := n.Func.Regs[n.Dst]
		return x.yield(s, x.unknown(memory.FromUndefined, s.top.takeName(n), reg.Width, n, reg.Name))
	case icfg.Load:
		return x.load(s, n, args[0])
	case icfg.Store:
		return x.store(s, n, args[0], args[1])
	case icfg.Copy:
		return x.copyMemory(s, args[0], args[1], x.sizeOperand(n, args, 2))
	case icfg.Fill:
		return x.fillMemory(s, args[0], x.mmu.Resize(args[1], n.Args[1].Width, 8), x.sizeOperand(n, args, 2))
	case icfg.Alloc:
		return x.yield(s, x.allocate(s, n.Site, s.top.takeName(n), x.sizeOperand(n, args, 0)).Start())
	case icfg.Free:
		return x.release(s, n, args[0])
	case icfg.Intrinsic:
		return x.intrinsic(s, n, args)
	case icfg.Branch:
		if x.interceptEquality(s, n, args) {
			x.branch(s, n, args)
		}
	case icfg.Switch:
		x.switchOn(s, n, args[0])
	case icfg.Call:
		x.call(s, n, args)
	case icfg.Return:
		if len(args) == 0 {
			x.leave(s, memory.Value{}, 0)
		} else {
			x.leave(s, args[0], n.Args[0].Width)
		}
	case icfg.External:
		x.external(s, n.Func)
	case icfg.Unsupported:
		x.GiveUp(s, Unsupported, n.Text+" is not supported")
	default:
		return true
	}
	return false
}

// yield writes the result of the current node.
func (x *Search) yield(s *State, v memory.Value) bool {
	x.step.Result = v
	s.top.set(x.step.Node.Dst, v)
	return true
}

// finish completes the current node, after which s is at next.
func (x *Search) finish(s *State, next *icfg.Node) {
	if x.noteExposure(s); s.status == ended {
		return
	}
	s.moveTo(next)
	if s.traced {
		for _, hook := range x.hooks.stepped {
			if hook(s, &x.step); s.status == ended {
				return
			}
		}
		if s.status == queued {
			x.bind(s)
		}
	}
}

// noteExposure cuts s short if what it just computed may depend on where objects
// lie: the run goes on with one layout, and a real one may have any.
func (x *Search) noteExposure(s *State) {
	if when := x.mmu.TakeExposure(); when != nil && x.mayHold(s, when) {
		s.exposed = true
		if x.replay != nil {
			x.replay.exposed(s.UserNode())
		}
		x.CutShort(s, Approximation, "an address is used as a number, so the path may depend on where objects lie")
	}
}

func (x *Search) pointerWidth() uint8 { return x.engine.space.PointerWidth() }

// number returns any value as a number.
func (x *Search) number(v memory.Value, width uint8) memory.Value {
	if v.IsNumber() {
		return v
	}
	return memory.FromTerm(x.mmu.Term(v, width))
}

// sizeOperand returns an operand as a number of the pointers' width.
func (x *Search) sizeOperand(n *icfg.Node, args []memory.Value, i int) memory.Value {
	return x.mmu.Resize(x.number(args[i], n.Args[i].Width), n.Args[i].Width, x.pointerWidth())
}

func (x *Search) isNonZero(v memory.Value, width uint8) *term.Term {
	return x.mmu.Compare(term.OpNe, v, memory.Number(0), width)
}
