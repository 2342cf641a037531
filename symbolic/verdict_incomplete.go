package symbolic

import (
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// obstacle says why something is not proved.
type obstacle struct {
	reason Reason
	detail string
	at     *icfg.Node // the place to name before detail, if any
}

// isStop reports whether m says only that the whole run was stopped.
func (m obstacle) isStop() bool { return m.reason == Timeout || m.reason == Interrupted }

func (m obstacle) String() string {
	if m.at == nil {
		return m.detail
	}
	return m.at.Pos.String() + ": " + m.detail
}

// note keeps the first cause. A bound gives way to any other, so that it is
// reported only when it is the sole one.
func (m *obstacle) note(other obstacle) {
	if m.reason == "" || m.reason == Bound && other.reason != Bound {
		*m = other
	}
}

// incompleteness records what one plan has left unexplored. Its workers share it.
type incompleteness struct {
	mu        sync.Mutex
	whole     obstacle
	obstacles []obstacle // by target
	floods    map[Reason]*icfg.Flood
	premises  map[semantics.Premise]*icfg.Flood
	rests     []semantics.Premises // by target
	// unfinished says, by target, that a state which could reach it was left when the run
	// was stopped, and stopped that any state was.
	unfinished []bool
	stopped    bool
	// firstFinished is a target before which isAllUnfinished need not look.
	firstFinished int
}

func (v *verdicts) cutShort(s *State, why Reason, detail string) {
	v.tellCut(s, why)
	if s.aux != nil || s.status == ended {
		return
	}
	m := obstacle{reason: why, detail: detail}
	if why != OutOfMemory && !m.isStop() {
		m.at = s.UserNode()
	}
	v.record(s, m)
}

// record puts an obstacle before each target that s could still reach.
func (v *verdicts) record(s *State, m obstacle) {
	l := &v.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noteWhole(m)
	if len(l.obstacles) == 0 {
		return
	}
	if l.floods[m.reason] == nil {
		l.floods[m.reason] = v.newFlood()
	}
	v.run.ahead(s, l.floods[m.reason], func(target int) { l.noteTarget(target, m) })
}

func (l *incompleteness) noteWhole(m obstacle) {
	if m.isStop() {
		l.stopped = true
	} else {
		l.whole.note(m)
	}
}

func (l *incompleteness) noteTarget(target int, m obstacle) {
	if m.isStop() {
		l.unfinished[target] = true
	} else {
		l.obstacles[target].note(m)
	}
}

// isWhole reports whether nothing has been cut short.
func (l *incompleteness) isWhole() bool { return l.whole.reason == "" && !l.stopped }

func (v *verdicts) tellCut(s *State, why Reason) {
	for _, h := range v.machine.hooks.all {
		if h.CutShort != nil && s.status != ended {
			h.CutShort(s, why)
		}
	}
	if s.status != ended {
		v.machine.bind(s)
	}
}

func (v *verdicts) incomplete(why Reason, detail string) {
	l := &v.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noteWhole(obstacle{reason: why, detail: detail})
}

// withholdProof keeps this plan from proving some targets that s has hit, or may have.
func (v *verdicts) withholdProof(s *State, targets []int, why Reason, detail string) {
	v.tellCut(s, why)
	if s.aux != nil || s.status == ended {
		return
	}
	m := obstacle{why, detail, s.UserNode()}
	l := &v.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noteWhole(m)
	for _, target := range targets {
		l.noteTarget(target, m)
	}
}

// rely notes that what s does from here on rests on a premise.
func (v *verdicts) rely(s *State, p semantics.Premise) {
	if s.aux != nil {
		return
	}
	v.run.premises.Or(uint32(semantics.Premises(0).With(p)))
	if len(v.run.options.Targets) == 0 {
		return
	}
	l := &v.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.premises[p] == nil {
		l.premises[p] = v.newFlood()
	}
	v.run.ahead(s, l.premises[p], func(target int) { l.rests[target] = l.rests[target].With(p) })
}

// newFlood returns an empty flood. A search from an entry whose variables are unknown
// stands for every call of that entry, so also for those that unseen code makes.
func (v *verdicts) newFlood() *icfg.Flood {
	flood := v.run.engine.Graph().NewFlood()
	if !v.run.options.InitialGlobals {
		flood.Entry = v.run.options.Entry
	}
	if len(v.run.options.Functions) > 0 {
		flood.IsSupplied = func(f *icfg.Function) bool { return v.run.options.Functions[f.Name] != nil }
	}
	return flood
}
