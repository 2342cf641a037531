package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// The reference interpreter: it executes any node, on any operands.
//
// The functions that execute a node report whether the state may go on with it.
// After false, the state has ended, or was suspended before the node had any
// effect. They make every decision before the first effect, since the state that
// a decision forks executes the node again.

// enter runs the traps of the node that s has come to.
func (m *machine) enter(s *State, in *bytecode.Instruction) bool {
	n := in.Node
	s.entered = false
	if in.Traps&bytecode.TrapUncovered != 0 {
		m.cover(s, in)
		if !m.stays(s, n) {
			return false
		}
	}
	if in.Traps&bytecode.TrapTarget != 0 && !m.arrive(s, in) {
		return false
	}
	if in.Traps&bytecode.TrapWatch != 0 && !m.visitWatchers(s, n) {
		if s.status == queued && in.Traps&bytecode.TrapLoop != 0 {
			m.countIteration(s, n) // an iteration that jumps over the loop's head is still one
		}
		return false
	}
	if in.Traps&bytecode.TrapLoop != 0 && !m.countIteration(s, n) {
		return false
	}
	if in.Traps&bytecode.TrapThread != 0 && s.threads != nil && !m.passThreadTrap(s, n) {
		return false
	}
	s.entered = true
	return true
}

// arrive deals with the targets at the node that s is about to execute.
func (m *machine) arrive(s *State, in *bytecode.Instruction) bool {
	if m.supervisor.isTarget(in.Node) {
		return m.supervisor.arrive(s)
	}
	in.SetTrap(bytecode.TrapTarget, false)
	return true
}

func (m *machine) visitWatchers(s *State, n *icfg.Node) bool {
	for _, w := range m.watchers[n.ID] {
		w.visit(s)
		if !m.stays(s, n) {
			return false
		}
	}
	return true
}

func (m *machine) cover(s *State, in *bytecode.Instruction) {
	if s.aux != nil {
		return
	}
	in.SetTrap(bytecode.TrapUncovered, false)
	if !in.Node.Func.Model {
		m.covered++
	}
	for _, h := range m.hooks.all {
		if h.Covered != nil {
			h.Covered(s, in.Node)
		}
	}
}

// countIteration forgets the loops inside that of head, which start afresh.
func (m *machine) countIteration(s *State, head *icfg.Node) bool {
	f := s.top
	for l := f.loops; l != nil; l = l.next {
		if l.head != head {
			continue
		}
		if l.iterations == m.loopBound {
			return m.giveUp(s, Bound, fmt.Sprintf("the loop turned more than %d times; raise Options.LoopBound", l.iterations))
		}
		f.loops = &loopList{head, l.iterations + 1, l.next}
		return true
	}
	f.loops = &loopList{head, 0, f.loops}
	return true
}

// stepReference executes one node of a traced state.
func (m *machine) stepReference(s *State) {
	in := m.instruction(s.top.at)
	if !s.entered && in.Traps != 0 && !m.enter(s, in) {
		return
	}
	if m.replay != nil && m.replay.visit != nil {
		m.replay.visit(s)
	}
	m.execute(s, in.Node)
}

// execute interprets any node, on any operands.
func (m *machine) execute(s *State, n *icfg.Node) {
	s.entered = true
	m.effort += slowCost
	args := m.operands(m.step.Args[:0], s.top, n)
	m.step.Node, m.step.Args, m.step.Result = n, args, memory.Value{}
	if (!m.detect.Uninitialised || m.checkInitialised(s, n, args)) && m.perform(s, n, args) {
		m.finish(s, n.Succs[0])
	}
	m.mmu.TakeExposure()
}

// perform reports whether s has only to move to the node's one successor.
func (m *machine) perform(s *State, n *icfg.Node, args []memory.Value) bool {
	switch n.Kind {
	case icfg.Nop, icfg.ReturnSite:
		return true
	case icfg.Move:
		return m.yield(s, args[0])
	case icfg.Assign:
		return m.interceptEquality(s, n, args) && m.assign(s, n, args)
	case icfg.Undefine:
		if s.top.layout.IsDead(n) {
			return m.yield(s, memory.Value{})
		}
		reg := n.Func.Regs[n.Dst]
		return m.yield(s, m.unknown(memory.FromUndefined, s.top.takeName(n), reg.Width, n, reg.Name))
	case icfg.Load:
		return m.load(s, n, args[0]) && (!m.detect.Uninitialised || m.checkExamined(s, n))
	case icfg.Store:
		return m.store(s, n, args[0], args[1])
	case icfg.Copy:
		return m.copyMemory(s, args[0], args[1], m.sizeOperand(n, args, 2))
	case icfg.Fill:
		return m.fillMemory(s, args[0], m.mmu.Resize(args[1], n.Args[1].Width, 8), m.sizeOperand(n, args, 2))
	case icfg.Alloc:
		size := m.sizeOperand(n, args, 0)
		return m.checkSize(s, n, size) && m.yield(s, m.allocate(s, n.Site, s.top.takeName(n), size).Start())
	case icfg.Free:
		return m.release(s, n, args[0])
	case icfg.Intrinsic:
		return m.intrinsic(s, n, args)
	case icfg.Branch:
		if m.interceptEquality(s, n, args) {
			m.branch(s, n, args)
		}
	case icfg.Switch:
		m.switchOn(s, n, args[0])
	case icfg.Call:
		m.call(s, n, args)
	case icfg.Return:
		if len(args) == 0 {
			m.leave(s, memory.Value{}, 0)
		} else {
			m.leave(s, args[0], n.Args[0].Width)
		}
	case icfg.External:
		m.external(s, n.Func)
	case icfg.Unsupported:
		return m.unsupported(s, n)
	default:
		m.giveUp(s, Unsupported, fmt.Sprintf("the engine does not know nodes of kind %d", n.Kind))
	}
	return false
}

// yield writes the result of the current node.
func (m *machine) yield(s *State, v memory.Value) bool {
	m.step.Result = v
	s.top.set(m.step.Node.Dst, v)
	return true
}

// finish completes the current node, after which s is at next.
func (m *machine) finish(s *State, next *icfg.Node) {
	if !m.noteExposure(s) {
		return
	}
	if m.edges != nil {
		m.edges.pass(s.top, m.step.Node, next)
	}
	s.moveTo(next)
	if s.traced {
		for _, hook := range m.hooks.stepped {
			hook(s, &m.step)
			if s.status == ended {
				return
			}
		}
		if s.status == queued {
			m.bind(s)
		}
	}
}

// noteExposure cuts s short if what it just computed may depend on where objects
// lie: the run goes on with one layout, and a real one may have any. It reports
// whether s is still live.
func (m *machine) noteExposure(s *State) bool {
	when := m.mmu.TakeExposure()
	if when == nil || !m.mayHold(s, when) {
		return s.status != ended
	}
	s.exposed = true
	if m.replay != nil && !m.sampling {
		m.replay.exposed(s.UserNode())
	}
	return m.cutShort(s, Approximation, "an address is used as a number, so the path may depend on where objects lie")
}

func (m *machine) pointerWidth() uint8 { return m.engine.space.PointerWidth() }

// number returns any value as a number.
func (m *machine) number(v memory.Value, width uint8) memory.Value {
	if v.IsNumber() {
		return v
	}
	return memory.FromTerm(m.mmu.Term(v, width))
}

// sizeOperand returns an operand as a number of the pointers' width.
func (m *machine) sizeOperand(n *icfg.Node, args []memory.Value, i int) memory.Value {
	return m.mmu.Resize(m.number(args[i], n.Args[i].Width), n.Args[i].Width, m.pointerWidth())
}

func (m *machine) isNonZero(v memory.Value, width uint8) *term.Term {
	return m.mmu.Compare(term.OpNe, v, memory.Number(0), width)
}

// advance runs s for at most fuel instructions, and no further than a fork.
func (m *machine) advance(s *State, fuel int64) {
	m.bind(s)
	for fuel > 0 && s.status == queued && !m.supervisor.isQuantumOver() {
		done := int64(1)
		switch {
		case s.threads != nil && s.threads.undecided:
			m.chooseThread(s)
		case s.traced:
			m.stepReference(s)
		default:
			done = m.runFast(s, fuel)
		}
		if s.threads != nil {
			s.goOnIfHalted()
		}
		fuel -= done
		m.instructions += done
		if s.status != ended {
			s.steps += done
		}
	}
	if fuel <= 0 && s.status == queued && !m.supervisor.isQuantumOver() {
		m.accelerateIfDue(s)
	}
}
