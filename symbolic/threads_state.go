package symbolic

// Once a second thread has started, a state has a stack for each. That of the running thread is
// State.top, so the interpreter and the fast loop know nothing of the others. A thread runs in steps
// (threads_step.go). Before each it may be parked, and the next thread is then chosen by the search
// (threads_search.go) or by a concrete run's schedule (threads_concrete.go).

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/history"
)

// threads is what a state has for its threads.
type threads struct {
	all     []*thread // shared with other states, but for those whose owner this is
	running int
	owner   *byte
	// undecided says that the running thread has stopped, and the next is still to be chosen.
	undecided bool
	// halting says that the state seems to have ended, while only the running thread has halted.
	halting bool
	turn    pastTurn         // the current one
	history *history.History // nil if accesses are not watched

	concrete  *concreteSchedule // nil in a search
	searching searchPosition
}

type threadStatus uint8

const (
	// A thread that is active is running, or is parked before its next step.
	active threadStatus = iota
	// A halted thread stands at a node that would end the run: an exit, a fault, an assumption that does
	// not hold, or something that Lutra cannot run. A real thread may be that slow, so the others go on.
	halted
	finished
)

type thread struct {
	owner      *byte
	top        *Frame // while another runs; it is then shared
	stackBytes uint32
	status     threadStatus
	// name is that of its outermost frame, and locals are its instances of threading.locals.
	name   uint64
	locals []*memory.Object

	next step // that it is parked before
	// isNew says that it has yet to take a step.
	isNew bool
	// Of the step that it is in: where it began, whether the search chose it, and how its wait has ended.
	point     history.Point
	scheduled bool
	awaited   semantics.Awaited
	// userDepth is that of the frame in which it last began a step in the user's code.
	userDepth int32
	// left counts down the steps that it may take before others get a chance, from slice.
	left, slice int32

	// print, if it is not zero, is the fingerprint of its stack.
	print memory.Fingerprint
}

// step is what is known of a step before it is taken.
type step struct {
	point       history.Point
	sync        semantics.Sync
	isIteration bool
	// Unless word is null, the step waits until that lies from low to high.
	word      memory.Value
	low, high int32
}

func newThreads(h *history.History) *threads {
	ts := &threads{owner: new(byte), history: h}
	ts.all = []*thread{{owner: ts.owner, left: firstSlice, slice: firstSlice}}
	return ts
}

func (ts *threads) clone() *threads {
	c := *ts
	c.all, c.owner, ts.owner = slices.Clone(ts.all), new(byte), new(byte)
	c.searching.counted, c.searching.deferred = false, false
	if ts.history != nil {
		c.history = ts.history.Clone()
	}
	return &c
}

// own returns a thread in a form that may be changed.
func (ts *threads) own(i int) *thread {
	if t := ts.all[i]; t.owner != ts.owner {
		copied := *t
		copied.owner, ts.all[i] = ts.owner, &copied
	}
	return ts.all[i]
}

func (ts *threads) current() *thread { return ts.own(ts.running) }

// from yields the number of each thread, starting at one and going round.
func (ts *threads) from(first int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for k := range ts.all {
			if !yield((first + k) % len(ts.all)) {
				return
			}
		}
	}
}

// topOf returns the innermost frame of a thread.
func (s *State) topOf(thread int) *Frame {
	if thread == s.threads.running {
		return s.top
	}
	return s.threads.all[thread].top
}

// viewOf returns a state that has nothing but the stack of a thread.
func (s *State) viewOf(thread int) *State { return &State{top: s.topOf(thread)} }

// Thread returns the number of the running thread, whose stack the other methods give. Threads count
// from 0 as they start.
func (s *State) Thread() int {
	if s.threads == nil {
		return 0
	}
	return s.threads.running
}

// origin returns the state from which all that s stands for lies ahead. That is s itself, or else its
// path where the second thread started, since what s does may show that other schedules matter.
func (s *State) origin() *State {
	if s.threads == nil || s.threads.searching.round == nil {
		return s
	}
	return s.threads.searching.round.family.origin
}

// wordOf returns what a thread waits on, if that is known.
func (m *machine) wordOf(s *State, t *thread) (value int32, known bool) {
	p := t.next.word
	if o := p.Object(); !p.IsPlainPointer() || !s.heap.IsLive(o) || !o.Holds(p.Bits(), semantics.SyncWordSize) {
		return 0, false
	}
	v := m.mmu.Read(&s.heap, p.Object(), p.Bits(), semantics.SyncWordSize)
	return int32(v.Bits()), v.IsPlain()
}

// isEnabled reports whether a parked thread can take its step. One whose word is not known can, since
// the model looks at the word itself afterwards.
func (m *machine) isEnabled(s *State, t *thread) bool {
	if t.status != active {
		return false
	}
	value, known := m.wordOf(s, t)
	return !known || t.next.low <= value && value <= t.next.high
}

// stop leaves the choice of the next thread to [machine.advance].
func (s *State) stop() { s.threads.undecided, s.entered = true, true }

// switchTo makes a thread the running one. A wake begins a new turn, even of the same thread.
func (m *machine) switchTo(s *State, thread int, wake Wake) {
	ts := s.threads
	ts.undecided = false
	if thread == ts.running && wake == "" && ts.current().status == active {
		return
	}
	if !m.sampling {
		past := ts.turn
		switch t := ts.current(); {
		case t.status == finished:
			past.stop = Ends
		case t.status == halted || m.isEnabled(s, t):
			past.stop, past.at = Preempted, s.UserNode()
		default:
			past.stop, past.at = Waits, s.UserNode()
		}
		ts.turn = pastTurn{thread: int32(thread), wake: wake, previous: &past}
	}
	t := ts.current()
	t.top, t.stackBytes, s.top.shared = s.top, s.stackBytes, true
	ts.running = thread
	t = ts.current()
	s.top, s.stackBytes, t.top = m.frames.copyOf(t.top), t.stackBytes, nil
}

// resume has a parked thread take its step, or a halted one execute its node again. scheduled says
// that the search has chosen it among others.
func (m *machine) resume(s *State, thread int, wake Wake, scheduled bool) {
	m.switchTo(s, thread, wake)
	t := s.threads.current()
	t.print, s.entered = memory.Fingerprint{}, !t.isNew
	if t.status == active {
		m.beginStep(s, wake, scheduled)
	}
}

// otherStacks yields the innermost frame of each thread that has not finished, but for the running one.
func (s *State) otherStacks(yield func(*Frame) bool) {
	if s.threads == nil {
		return
	}
	for i, t := range s.threads.all {
		if i != s.threads.running && t.status != finished && !yield(t.top) {
			return
		}
	}
}

// threading is what a machine has once one of its states has started a thread.
type threading struct {
	unseen *icfg.Unseen
	locals []*icfg.Site // the thread-local variables
	roles  []role       // by Node.ID, for the functions that are linked
	// search is nil unless the machine is that of a search.
	search *scheduleSearch
	// plain is the supervisor that the machine had before, which ends a state whole.
	plain       supervisor
	detectsRace bool
}

// prepareForThreads traps the nodes at which threads may meet. Until then they cost nothing.
func (m *machine) prepareForThreads() {
	if m.threading != nil {
		return
	}
	p := m.engine.program
	m.threading = &threading{
		unseen: m.engine.Graph().Unseen(), roles: make([]role, len(p.Nodes)), plain: m.supervisor,
		locals:      slices.DeleteFunc(slices.Clone(p.Sites), func(site *icfg.Site) bool { return !site.ThreadLocal }),
		detectsRace: slices.Contains(m.settings.Detect, DataRace) && m.follower == nil,
	}
	if search, ok := m.brancher.(searchSupervisor); ok {
		m.threading.search = newScheduleSearch(search.scheduler)
	}
	m.supervisor = threadSupervisor{m.supervisor, m}
	for _, f := range p.Functions {
		switch own := m.tiers.functions[f]; {
		case m.code[f.Entry().ID] == nil:
		case own == nil || own.code == nil:
			m.link(f)
		default:
			m.unfuse(f)
			m.setThreadTraps(f, own.code)
		}
	}
}
