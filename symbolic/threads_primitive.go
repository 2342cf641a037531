package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/history"
)

// threadPrimitive executes the primitives on which the models of threads are written.
func (m *machine) threadPrimitive(s *State, n *icfg.Node, args []memory.Value) bool {
	ts := s.threads
	switch n.Primitive {
	case icfg.Spawn:
		return m.spawn(s, n)
	case icfg.EndThread:
		return m.endThread(s, args[0])
	case icfg.Await: // whose trap has done the waiting
		if ts == nil && m.engine.mayStartThread && semantics.SyncAt(n).Has(semantics.MayWake) {
			if m.startThreads(s) { // since only a schedule can wake it
				s.entered = false
			}
			return false
		}
		if ts == nil {
			return m.give(s, memory.Number(uint64(semantics.Alone)), 8)
		}
		return m.give(s, memory.Number(uint64(ts.current().awaited)), 8)
	case icfg.Acquire, icfg.Release:
		ts.order(n.Primitive, args[0])
	case icfg.SplitPointer:
		return m.splitPointer(s, args[0])
	case icfg.ThreadLocal:
		return m.give(s, m.threadLocal(s, args[0]), m.pointerWidth())
	case icfg.AtomicSection:
		if args[0].Bits() != 0 {
			s.atomicDepth++
		} else if s.atomicDepth > 0 {
			s.atomicDepth--
		}
	case icfg.Unwind:
		return m.unwind(s)
	case icfg.Hang:
		return m.hang(s, args[0].Bits() != 0)
	case icfg.Relock, icfg.StrayUnlock:
		return !m.supervisor.wants(LockMisuse, s.UserNode()) || m.notice(s, m.certain(semantics.EffectOf(n).Fault))
	}
	return true
}

func (m *machine) spawn(s *State, n *icfg.Node) bool {
	if s.threads == nil && !m.startThreads(s) {
		return false
	}
	ts, name := s.threads, s.top.takeName(n)
	f := m.frames.copyOf(s.top)
	f.caller, f.depth, f.id, f.objects, f.loops, f.at, f.shared = nil, 0, name, nil, nil, n.Succs[0], true
	f.set(n.Dst, memory.Number(1))
	t := &thread{owner: ts.owner, top: f, name: name, isNew: true, left: firstSlice, slice: firstSlice}
	t.next.point = history.Point{User: n, At: n}
	initial := &memory.Heap{}
	for _, site := range m.threading.locals {
		o := m.mmu.New(memory.Derive(name, localName, uint64(site.Index)), site, memory.Number(uint64(site.Size)), nil, 0, true)
		if len(site.Init) > 0 || len(site.Relocs) > 0 {
			m.mmu.Copy(o, 0, initial, m.engine.space.Static(site), 0, uint64(site.Size))
		}
		t.locals = append(t.locals, o)
	}
	ts.all = append(ts.all, t)
	if ts.history != nil {
		ts.history.Spawn(ts.running)
	}
	return m.give(s, memory.Number(0), 8)
}

// localName is what a thread makes for a thread-local variable, as the second argument of Derive.
const localName = 1<<32 - 1

// startThreads gives s a schedule, from its node on.
func (m *machine) startThreads(s *State) bool {
	switch {
	case s.inPrologue:
		return m.giveUp(s, Unsupported, "a constructor starts a thread before the entry; start from main")
	case s.aux != nil:
		return m.giveUp(s, Unsupported, "only a search from the entry starts threads")
	}
	m.prepareForThreads()
	m.rely(s, semantics.OnSequentialConsistency)
	if search := m.threading.search; search != nil {
		return search.begin(s)
	}
	m.beginConcretely(s)
	return true
}

func (m *machine) endThread(s *State, running memory.Value) bool {
	ts := s.threads
	if ts == nil || ts.running == 0 {
		return m.giveUp(s, Unsupported, "only a thread that Spawn started may end so")
	}
	var frees []touch
	for f := s.top; f != nil; f = f.caller {
		frees = appendFrees(frees, f, false)
	}
	for _, o := range ts.current().locals {
		if !o.Site().Model {
			frees = append(frees, touch{p: o.Start(), whole: true, mode: semantics.Frees})
		}
	}
	if ts.history != nil && !m.recordAll(s, frees...) {
		return false
	}
	u := m.useOf(semantics.Writes)
	word, ok := m.pinned(s, u, running)
	if !ok || !m.check(s, term.Bool(true), u, word, memory.Number(semantics.SyncWordSize)) {
		return false
	}
	for s.top.caller != nil {
		m.popFrame(s)
	}
	for _, o := range ts.current().locals {
		m.mmu.Free(o)
	}
	m.mmu.Write(word.Object(), word.Bits(), semantics.SyncWordSize, memory.Number(0))
	ts.order(icfg.Release, word)
	ts.current().status, s.atomicDepth = finished, 0
	s.stop()
	return false
}

// unwind leaves the objects that only their own frames lead to, since nothing can use those again.
func (m *machine) unwind(s *State) bool {
	if s.threads == nil {
		return true
	}
	var frees []touch
	for f := s.top; f != nil; f = f.caller {
		frees = appendFrees(frees, f, false)
	}
	frees = slices.DeleteFunc(frees, func(t touch) bool { return !m.threading.mayShare(t.p.Object().Site()) })
	if s.threads.history != nil && !m.recordAll(s, frees...) {
		return false
	}
	for _, t := range frees {
		m.mmu.Free(t.p.Object())
	}
	return true
}

// order is the primitive Acquire or Release. ts may be nil.
func (ts *threads) order(how icfg.Primitive, p memory.Value) {
	if ts == nil || ts.history == nil || !p.IsPlainPointer() {
		return
	}
	if word := (history.Location{Object: p.Object().ID(), Offset: p.Bits()}); how == icfg.Acquire {
		ts.acquire(word)
	} else {
		ts.history.Release(ts.running, word, false)
	}
}

// splitPointer leaves any fault to the access that follows. The model goes on to read the inside of
// a lock there, so this is where that conflicts with freeing or initialising the lock.
func (m *machine) splitPointer(s *State, p memory.Value) bool {
	p, ok := m.single(s, p)
	width := m.pointerWidth()
	if o := p.Object(); ok && o != nil && !p.IsPlainPointer() {
		var within bool
		if within, ok = m.decide(s, term.Binary(term.OpUlt, p.Term(width), o.Size().Term(width))); ok && within {
			var offset uint64
			offset, ok = m.split(s, p.Offset(), width)
			p = memory.Pointer(o, memory.Number(offset))
		}
	}
	if ok && s.threads != nil && s.threads.history != nil {
		ok = m.recordAll(s, touch{p: p, size: memory.Number(semantics.SyncWordSize), sync: semantics.Peeks})
	}
	return ok && m.give(s, p, width)
}

func (m *machine) threadLocal(s *State, p memory.Value) memory.Value {
	if s.Thread() == 0 || p.Object() == nil {
		return p
	}
	i := slices.Index(m.threading.locals, p.Object().Site())
	if i < 0 {
		return p
	}
	return memory.Pointer(s.threads.all[s.threads.running].locals[i], p.Offset())
}

// hang deals with a wait that the model has found unsatisfied after its Await.
func (m *machine) hang(s *State, mayWake bool) bool {
	switch {
	case s.threads != nil:
		return m.giveUp(s, Unsupported, "waiting at a lock that is not known to have been initialised is not modelled")
	case m.settings.Entry != nil && !m.settings.InitialGlobals:
		return m.giveUp(s, Unsupported, "waiting for a thread that started before the entry is not modelled")
	case m.supervisor.wants(Deadlock, s.UserNode()) && !m.notice(s, m.certain(semantics.WaitsForever)):
		return false
	case mayWake && !m.cutShort(s, Unsupported, "a spurious wake-up of the only thread is not modelled"):
		return false
	}
	m.endInDeadlock(s, m.supervisor, "deadlock: "+describeFault(m.certain(semantics.WaitsForever), nil))
	return false
}

// endInDeadlock ends a state in which no thread can go on. To a concrete run that does not look for
// deadlocks, that is an error.
func (m *machine) endInDeadlock(s *State, by supervisor, detail string) {
	switch {
	case m.replay == nil:
		by.end(s, Exited)
	case slices.Contains(m.settings.Detect, Deadlock):
		by.end(s, Faulted)
	default:
		by.giveUp(s, Unsupported, detail)
	}
}
