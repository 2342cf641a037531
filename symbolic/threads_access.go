package symbolic

// This file tells a state's history what each node accesses, and reports the data races that it finds.

import (
	"fmt"
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/history"
)

// touch is an access before its pointer has been looked at.
type touch struct {
	p, size memory.Value
	// With whole it is to all of the object. With vague it may not be made, and is no race; if it then has
	// no size, it is to any part from p on.
	whole, vague bool
	mode         semantics.Mode
	// sync, unless it is zero, is the sharing of a step of synchronisation.
	sync semantics.Sharing
}

// mostAtomicBytes is the size of the largest access that orders others without being declared atomic.
const mostAtomicBytes = 16

// watchAccesses records those of n, which is about to execute. It reports whether s may go on.
func (m *machine) watchAccesses(s *State, n *icfg.Node) bool {
	if s.threads.history == nil {
		return true
	}
	var buffer [2]touch
	return m.recordAll(s, m.appendTouches(buffer[:0], s, n)...)
}

// watchAttempt records that a thread is parked at the Await n. A wait that never ends still conflicts with
// the steps that keep it waiting. It has not happened, though, so it must not stand for an earlier access.
func (m *machine) watchAttempt(s *State, n *icfg.Node) bool {
	if s.threads.history == nil {
		return true
	}
	t := s.threads.current()
	t.point, t.scheduled = t.next.point, false
	var buffer [1]touch
	all := m.appendTouches(buffer[:0], s, n)
	for i := range all {
		all[i].vague = true
	}
	return m.recordAll(s, all...)
}

func (m *machine) appendTouches(all []touch, s *State, n *icfg.Node) []touch {
	f := s.top
	switch {
	case n.Is(icfg.Await):
		if sharing := semantics.SyncAt(n).Sharing(); sharing != semantics.Unshared {
			all = append(all, touch{p: m.operand(f, n.Args[semantics.AwaitObject]), size: memory.Number(semantics.SyncWordSize), sync: sharing})
		}
	case n.Kind == icfg.Return:
		all = appendFrees(all, f, false)
	case n.Kind == icfg.Free:
		return append(all, touch{p: m.operand(f, n.Args[0]), whole: true, mode: semantics.Frees})
	case n.Is(icfg.LongJump):
		for g := f; g != nil; g = g.caller {
			all = appendFrees(all, g, true)
		}
	case n.Kind == icfg.External && f.caller != nil:
		for _, arg := range f.caller.at.Args[1:] {
			all = append(all, touch{p: m.operand(f.caller, arg), vague: true, mode: semantics.Writes})
		}
	}
	for _, a := range semantics.EffectOf(n).Accesses {
		if a.Mode == semantics.Calls {
			continue
		}
		t := touch{p: m.displace(m.operand(f, n.Args[a.Pointer]), semantics.Displacement(n)), mode: a.Mode}
		switch bytes, fixed := a.Bytes(n); {
		case fixed && bytes > 0:
			t.size = memory.Number(bytes)
		case a.Extent == semantics.OperandBytes:
			length := n.Args[a.Length]
			t.size = m.mmu.Resize(m.number(m.operand(f, length), length.Width), length.Width, m.pointerWidth())
		default:
			t.vague = true
		}
		all = append(all, t)
	}
	return all
}

// appendFrees adds the end of the life of each object of a frame.
func appendFrees(all []touch, f *Frame, vague bool) []touch {
	for l := f.objects; l != nil; l = l.next {
		all = append(all, touch{p: l.object.Start(), whole: true, vague: vague, mode: semantics.Frees})
	}
	return all
}

func (m *machine) recordAll(s *State, all ...touch) bool {
	for _, t := range all {
		places := t.p.Alternatives()
		if places == nil && !m.record(s, t, t.p, term.Bool(true)) {
			return false
		}
		for _, at := range places {
			if (m.replay == nil || m.mayHold(s, at.Guard)) && !m.record(s, t, at.Value, at.Guard) {
				return false
			}
		}
	}
	return true
}

// record adds an access through a pointer that has one object, in the runs where guard holds.
func (m *machine) record(s *State, t touch, p memory.Value, guard *term.Term) bool {
	ts, o, n := s.threads, p.Object(), s.top.at
	if o == nil || o.Function() != nil || !m.threading.mayShare(o.Site()) {
		return true
	}
	a := history.Access{Thread: ts.running, Sharing: t.sync, Object: o.ID(), Point: ts.all[ts.running].point, Node: s.UserNode()}
	if !m.locate(s, &a, t, p, guard) {
		return true
	}
	orders := false
	switch {
	case t.sync != semantics.Unshared:
	case o.Site() != nil && o.Site().Ghost:
		a.Sharing = semantics.SharingOf(t.mode, true) // a checker neither causes a race nor hides one
	default:
		orders = n.Atomic || s.atomicDepth > 0 || isLibrary(n.Func) && semantics.IsLockedByLibrary(o.Site(), o.Calls())
		a.Sharing = semantics.SharingOf(t.mode, orders)
	}
	m.effort += watchingCost
	var races []*history.Access
	ts.history.Record(a, func(earlier *history.Access) {
		if round := ts.searching.round; round != nil {
			round.noteConflict(s, earlier.Point, a.Point)
		}
		if m.threading.detectsRace && a.Sharing.RacesWith(earlier.Sharing) && !slices.Contains(races, earlier) {
			races = append(races, earlier)
		}
	})
	if word := (history.Location{Object: a.Object, Offset: a.Low}); orders && !a.Partial && (n.Atomic || a.High-a.Low <= mostAtomicBytes) {
		if a.Sharing.IsRead() {
			ts.acquire(word)
		} else {
			ts.history.Release(ts.running, word, true)
		}
	}
	for _, earlier := range races {
		if !m.reportRace(s, o, earlier, &a) {
			return false
		}
	}
	return true
}

// locate fills in the bytes of an access, and reports whether it may have any.
func (m *machine) locate(s *State, a *history.Access, t touch, p memory.Value, guard *term.Term) bool {
	width := m.pointerWidth()
	_, room := m.bounds(s, p.Object().Size())
	low, high := m.bounds(s, p.Offset())
	least, most := m.bounds(s, t.size)
	switch {
	case t.whole:
		low, high, least, most, room = 0, 0, math.MaxUint64, math.MaxUint64, max(room, 1)
	case t.vague && most == 0:
		most = room
	}
	start := min(high, room)
	a.Low, a.High = low, start+min(most, room-start)
	isSure := guard.IsConst() || m.replay != nil
	a.Partial = t.vague || !isSure || low != high || least != most
	if a.Partial && !t.vague && m.threading.detectsRace {
		a.Extent = &history.Extent{Guard: guard, Offset: p.Offset().Term(width), Size: t.size.Term(width)}
		if t.whole {
			a.Extent.Offset, a.Extent.Size = term.Const(width, 0), term.Const(width, a.High)
		}
	}
	return a.Low < a.High
}

func (ts *threads) acquire(word history.Location) {
	ts.history.Acquire(ts.running, word)
	if ts.all[ts.running].scheduled {
		ts.history.ContinueScheduledStep(ts.running)
	}
}

// extentOf returns nil for an access whose bytes are not known.
func extentOf(a *history.Access, width uint8) *history.Extent {
	if a.Partial {
		return a.Extent
	}
	return &history.Extent{Guard: term.Bool(true), Offset: term.Const(width, a.Low), Size: term.Const(width, a.High-a.Low)}
}

// reportRace reports a fault at each of two unordered accesses, if they may share a byte.
func (m *machine) reportRace(s *State, o *memory.Object, earlier, later *history.Access) bool {
	x, y := extentOf(earlier, m.pointerWidth()), extentOf(later, m.pointerWidth())
	if x == nil || y == nil || !m.supervisor.wants(DataRace, earlier.Node) && !m.supervisor.wants(DataRace, later.Node) {
		return true
	}
	startsWithin := func(a, b *history.Extent) *term.Term {
		return term.And(term.Not(semantics.IsZero(a.Size)), term.Binary(term.OpUlt, term.Binary(term.OpSub, a.Offset, b.Offset), b.Size))
	}
	side := m.narrowed(s, term.And(term.And(x.Guard, y.Guard), term.Or(startsWithin(x, y), startsWithin(y, x))))
	report := func(a, other *history.Access, stack icfg.CallStack) bool {
		switch side.Status {
		case solve.Sat:
			detail := fmt.Sprintf("the %s of %s by thread %d races with the %s by thread %d at %s",
				verbOf(a), describe(o), a.Thread, verbOf(other), other.Thread, other.Node.Pos)
			fault := newFault(semantics.UnorderedAccesses, a.Node, newSubject(a.Node, WholeNode), detail)
			fault.Thread, fault.Other = a.Thread, newParty(other.Thread, other.Node)
			return m.supervisor.report(s, side.Path, fault, stack)
		case solve.Unknown:
			m.brancher.missedFault(s, DataRace, a.Node, m.brancher.whyUnsolved())
		}
		return s.status == queued
	}
	return report(later, earlier, s.Stack) && report(earlier, later, slices.Values([]*icfg.Node{earlier.Node}))
}

func verbOf(a *history.Access) string {
	switch a.Sharing {
	case semantics.PlainRead:
		return "read"
	case semantics.PlainWrite:
		return "write"
	case semantics.AtomicRead:
		return "atomic read"
	case semantics.AtomicWrite:
		return "atomic write"
	}
	return "use"
}

func newParty(thread int, n *icfg.Node) *Party {
	return &Party{Thread: thread, Place: Place{Function: n.Func.Name, File: n.Pos.File, Line: int(n.Pos.Line)}}
}
