package symbolic

// A concrete run takes the turns of its schedule. Past those, a thread runs until it waits, yields or
// has had its time slice, and then the next in order does. The run of a sample switches at random instead,
// by a seed that is one of its unknowns, so that mutation tries schedules as well.

import (
	"math/rand/v2"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/history"
)

// timeSlice is in steps.
const timeSlice = 10_000

// concreteSchedule chooses the threads of one concrete run, whose state is never copied.
type concreteSchedule struct {
	turns []Turn // that have yet to begin
	// left is the steps that the running thread may still take, and scripted says that a turn gave them.
	left     int
	scripted bool
	// random, if set, switches before one step in so many as period.
	random *rand.Rand
	period uint64
}

// scheduleSeed is the unknown that gives the schedule of a sample. Zero asks for no random switches.
var scheduleSeed = memory.Variable(memory.FromEngine, localName, 32)

func (m *machine) beginConcretely(s *State) {
	s.threads = newThreads(nil)
	if m.threading.detectsRace {
		s.threads.history = history.New(false)
	}
	c, seed := &concreteSchedule{left: timeSlice}, uint64(0)
	switch o := m.replay; {
	case o == nil:
		seed = s.path.Eval(scheduleSeed)
	case o.feed != nil:
		o.threads, seed = s.threads, o.feed.unknown(scheduleSeed)
	case o.given != nil:
		o.threads, c.turns = s.threads, o.given.Schedule
	default:
		o.threads, c.turns = s.threads, o.schedule
	}
	if seed != 0 {
		const periods = 8
		c.random = rand.New(rand.NewPCG(seed, 0))
		c.period = 2 << c.random.UintN(periods)
	}
	if len(c.turns) > 0 {
		c.scripted, c.left = true, 0
		if c.turns[0].Thread == 0 {
			c.left, c.turns = c.turns[0].Steps, c.turns[1:]
		}
	}
	s.threads.concrete = c
}

func (c *concreteSchedule) mayGoOn(t *thread) bool {
	if c.scripted && c.left == 0 && len(c.turns) == 0 {
		c.scripted, c.left = false, timeSlice
	}
	if c.left == 0 || !c.scripted && (t.next.sync.Has(semantics.Yields) || c.random != nil && c.random.Uint64N(c.period) == 0) {
		return false
	}
	c.left--
	return true
}

// choose passes over a turn that does not fit, as a run on other inputs may find.
func (c *concreteSchedule) choose(m *machine, s *State) {
	ts := s.threads
	for len(c.turns) > 0 {
		turn := c.turns[0]
		if c.turns = c.turns[1:]; turn.Thread >= len(ts.all) {
			continue
		}
		t := ts.all[turn.Thread]
		c.left = max(turn.Steps-1, 0)
		switch {
		case t.status == halted, turn.Steps > 0 && m.isEnabled(s, t):
			m.resume(s, turn.Thread, "", false)
			return
		case turn.Steps > 0 && t.status == active && turn.Wake.isAllowedBy(t.next.sync):
			m.resume(s, turn.Thread, turn.Wake, false)
			return
		}
	}
	c.chooseFreely(m, s)
}

func (c *concreteSchedule) chooseFreely(m *machine, s *State) {
	ts := s.threads
	first, timePasses := ts.running+1, c.left == 0 && !c.scripted
	if c.random != nil {
		first, timePasses = c.random.IntN(len(ts.all)), timePasses || c.random.Uint64N(c.period) == 0
	}
	c.scripted, c.left = false, timeSlice
	for _, isLastResort := range [...]bool{false, true} {
		for i := range ts.from(first) {
			switch t := ts.all[i]; {
			case m.isEnabled(s, t), isLastResort && t.status == halted:
				m.resume(s, i, "", false)
				return
			case (timePasses || isLastResort) && t.status == active && t.next.sync.Has(semantics.MayTimeOut):
				m.resume(s, i, WakesOnTimeout, false)
				return
			}
		}
	}
	if stuck := m.stuckThreads(s); m.reportDeadlock(s, stuck) {
		m.endInDeadlock(s, m.threading.plain, "deadlock: "+m.describeWaits(s, stuck))
	}
}
