package symbolic

// State caching by hash compaction (Wolper and Leroy, CAV 1993). The fingerprint of a state at a choice covers
// its heap, its path condition, the live part of each stack, and its recent accesses. It leaves out how often
// each node has run, which only names what is still to be made, so that a loop which spins comes back to a
// state that has been met.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// prints are the fingerprints of a heap and a path that a state once had.
type prints struct {
	heap           memory.Heap
	path           *solve.Path
	ofHeap, ofPath memory.Fingerprint
}

// printer takes the fingerprints of stacks.
type printer struct {
	m *machine
	// registers has those that matter in a frame that stands at a node.
	registers map[framePlace][]icfg.Reg
	setsJump  map[*icfg.Function]bool
	// named has the private objects whose names matter, since an uninitialised byte is a variable of that name.
	named map[uint64]bool
}

type framePlace struct {
	at    *icfg.Node
	isTop bool
}

const lookUpCost = 300

func (p *printer) init(m *machine) {
	p.m, p.registers, p.setsJump, p.named = m, map[framePlace][]icfg.Reg{}, map[*icfg.Function]bool{}, map[uint64]bool{}
	m.mmu.OnUnknown = func(_ *term.Term, o *memory.Object, _ uint64) {
		if p.isPrivate(o) {
			p.named[o.ID()] = true
		}
	}
}

// keepNamesOf is for a state that may have read uninitialised bytes before p was there to be told.
func (p *printer) keepNamesOf(s *State) {
	for f := s.top; f != nil; f = f.caller {
		for l := f.objects; l != nil; l = l.next {
			p.named[l.object.ID()] = true
		}
	}
}

// isPrivate reports whether only the registers of its own frame lead to o. It then counts with that frame,
// and under the name of its site, so that it is the same in each iteration of a loop.
func (p *printer) isPrivate(o *memory.Object) bool {
	return o.Site() != nil && p.m.threading.isPrivate(o.Site())
}

func (p *printer) nameOf(o *memory.Object) uint64 {
	if p.isPrivate(o) && !p.named[o.ID()] {
		return uint64(o.Site().Index)
	}
	return o.ID()
}

func (p *printer) registersAt(f *Frame, isTop bool) []icfg.Reg {
	place, function := framePlace{f.at, isTop}, f.at.Func
	registers, known := p.registers[place]
	if known {
		return registers
	}
	if registers = f.layout.Live.In(f.at); !isTop {
		registers = f.layout.Live.Across(f.at)
	}
	p.setsJump[function] = slices.ContainsFunc(function.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.SetJump) })
	for r, register := range function.Regs {
		if register.Name != "" && (p.m.detect.Leak || p.setsJump[function]) && !slices.Contains(registers, icfg.Reg(r)) {
			registers = append(registers, icfg.Reg(r))
		}
	}
	p.registers[place] = registers
	return registers
}

func (p *printer) ofStack(s *State, top *Frame) (print memory.Fingerprint) {
	name := p.nameOf
	for f := top; f != nil; f = f.caller {
		print = print.With(uint64(f.at.ID))
		for _, r := range p.registersAt(f, f == top) {
			print = print.WithValue(f.Register(r), name)
		}
		if p.setsJump[f.at.Func] {
			print = print.With(f.id)
		}
		for l := f.objects; l != nil; l = l.next {
			if print = print.With(name(l.object)); p.isPrivate(l.object) {
				print = print.Plus(s.heap.Fingerprint(l.object, name(l.object)))
			}
		}
		for l := f.loops; l != nil; l = l.next {
			print = print.With(uint64(l.head.ID), uint64(l.iterations))
		}
		p.m.effort += slowCost
	}
	return print
}

func (p *printer) of(s *State) memory.Fingerprint {
	ts := s.threads
	known := &ts.searching.prints
	heap := p.m.mmu.Fork(&s.heap)
	known.ofHeap = known.ofHeap.Plus(heap.FingerprintSince(&known.heap, func(o *memory.Object) bool { return !p.isPrivate(o) }))
	if known.heap = heap; known.path != s.path {
		known.path, known.ofPath = s.path, memory.Fingerprint{}
		for _, c := range s.path.Constraints() {
			known.ofPath = known.ofPath.Plus(memory.Fingerprint{}.With(c.Hash()))
		}
		p.m.effort += int64(s.path.Len())
	}
	print := known.ofHeap.With(bit(s.exposed)).Plus(known.ofPath).Plus(ts.history.Fingerprint())
	for i, t := range ts.all {
		if t.status != finished && t.print == (memory.Fingerprint{}) {
			t = ts.own(i)
			t.print = p.ofStack(s, s.topOf(i)).With(uint64(i), t.name, uint64(t.status), bit(t.isNew), bit(ts.isPaused(t)))
		}
		if t.status != finished {
			print = print.Plus(t.print)
		}
	}
	p.m.effort += lookUpCost + 2*int64(len(ts.all))
	return print.With(uint64(len(ts.all)))
}

// hasMet notes s, which stands at a choice, and reports whether its round has explored all that s would.
func (x *scheduleSearch) hasMet(s *State, branches bool) bool {
	at := &s.threads.searching
	if at.choicesWithoutLookUp++; x.keepsPaths || at.round.met == nil || !branches && at.choicesWithoutLookUp < lookUpPeriod {
		return false
	}
	at.choicesWithoutLookUp = 0
	print, preemptions := x.of(s), int32(0)
	if x.run.options.Preemptions != nil {
		print, preemptions = print.With(uint64(at.last)), int32(at.preemptions)
	}
	if fewest, met := at.round.met[print]; met && fewest <= preemptions {
		return true
	}
	at.round.met[print] = preemptions
	return false
}
