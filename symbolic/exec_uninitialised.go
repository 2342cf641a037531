package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// checkInitialised looks for a use, in the user's code, of a value that depends on
// uninitialised memory.
func (m *machine) checkInitialised(s *State, n *icfg.Node, args []memory.Value) bool {
	for i, v := range args {
		if v.IsPlain() || !semantics.IsUse(n, i) || !m.supervisor.wants(Uninitialised, n) {
			continue
		}
		use := semantics.Obligation{Kind: semantics.Uninitialised, Cause: semantics.UninitialisedUse, Subject: semantics.Subject{Node: n, Operand: i}, Cond: term.Bool(false)}
		v.Terms(func(t *term.Term) { use.Cond = term.Or(use.Cond, m.dependsOnUndefined(t)) })
		if !m.notice(s, use) {
			return false
		}
	}
	return n.Kind != icfg.Call || n.Func.Model || m.checkSentBytes(s, n, args)
}

// checkExamined looks for an uninitialised character that the library has just read.
func (m *machine) checkExamined(s *State, n *icfg.Node) bool {
	v := m.step.Result
	if v.IsPlain() || !v.IsNumber() || !semantics.MayExamine(n) || !m.supervisor.wants(Uninitialised, s.UserNode()) {
		return true
	}
	f := s.top
	for f.caller != nil && isLibrary(f.caller.at.Func) {
		f = f.caller
	}
	if !semantics.ExaminesLoad(f.at.Func, n) {
		return true
	}
	return m.noticeInLibrary(s, m.dependsOnUndefined(v.Term(n.Result().Width)))
}

// checkSentBytes looks for uninitialised bytes among those that a call sends out of the program.
func (m *machine) checkSentBytes(s *State, n *icfg.Node, args []memory.Value) bool {
	if args[0].Object() == nil {
		return true
	}
	pointer, factors, sends := semantics.SentBytes(args[0].Object().Function())
	if !sends || slices.Max(append(factors, pointer)) >= len(args) || !m.supervisor.wants(Uninitialised, n) {
		return true
	}
	width := m.pointerWidth()
	size, sent := term.Const(width, 1), term.Bool(false)
	for _, i := range factors {
		size = term.Binary(term.OpMul, size, m.sizeOperand(n, args, i).Term(width))
	}
	for _, a := range m.casesOf(args[pointer]) {
		if o := a.Value.Object(); o != nil && o.Function() == nil && s.heap.IsLive(o) {
			sent = term.Or(sent, term.And(a.Guard, m.holdsUndefined(s, o, a.Value.Term(width), size)))
		}
	}
	return m.noticeInLibrary(s, sent)
}

// holdsUndefined returns the condition that size bytes at an offset lie within o, and that some are uninitialised.
func (m *machine) holdsUndefined(s *State, o *memory.Object, offset, size *term.Term) *term.Term {
	width, end := offset.Width(), term.Binary(term.OpAdd, offset, size)
	_, most := term.Range(o.Size().Term(width))
	some := term.Bool(false)
	var runs []memory.Run
	s.heap.Runs(o, most, func(r memory.Run) {
		switch last := len(runs) - 1; {
		case r.Kind == memory.ArrayRun && last >= 0 && runs[last].Kind == r.Kind && runs[last].Offset+runs[last].Size == r.Offset:
			runs[last].Size += r.Size
		case r.Kind == memory.ArrayRun, r.Kind == memory.BlankRun, r.Kind == memory.CellRun && r.Value.IsNumber():
			runs = append(runs, r)
		}
	})
	for _, r := range runs {
		meets := term.And(term.Binary(term.OpUlt, offset, term.Const(width, r.Offset+r.Size)), term.Binary(term.OpUlt, term.Const(width, r.Offset), end))
		switch {
		case meets == term.Bool(false):
			continue
		case r.Kind == memory.ArrayRun:
			some = term.Or(some, term.And(meets, m.arrayHoldsUndefined(o, r, offset, size)))
			continue
		case r.Kind == memory.BlankRun:
			r.Value, r.Size = m.mmu.Read(&s.heap, o, r.Offset, 1), 1
		}
		some = term.Or(some, term.And(meets, m.dependsOnUndefined(r.Value.Term(uint8(8*r.Size)))))
	}
	return term.And(some, term.Not(term.Or(semantics.IsZero(size), semantics.IsOutside(offset, size, o.Size().Term(width)))))
}

// arrayHoldsUndefined is holdsUndefined for the bytes of a [memory.ArrayRun]. A variable, which no path
// constrains, stands for the offset of the byte that is uninitialised.
func (m *machine) arrayHoldsUndefined(o *memory.Object, r memory.Run, offset, size *term.Term) *term.Term {
	width := offset.Width()
	at := memory.Variable(memory.FromEngine, memory.Derive(o.ID(), undefinedOffsetName, 0), width)
	span := memory.Span{Low: r.Offset, Stride: 1, Count: r.Size, Index: term.Binary(term.OpSub, at, term.Const(width, r.Offset)), Offset: at}
	v, ok := m.mmu.ReadArray(o, span, 1)
	m.mmu.TakeExposure() // the program has not read the byte yet
	if !ok {
		return term.Bool(true) // and a concrete run decides
	}
	isUndefined := term.Bool(false)
	v.Terms(func(t *term.Term) { isUndefined = term.Or(isUndefined, m.dependsOnUndefined(t)) })
	isSent := term.Binary(term.OpUlt, term.Binary(term.OpSub, at, offset), size)
	return term.And(term.And(isSent, inRange(at, r.Offset, r.Offset+r.Size-1)), isUndefined)
}

func (m *machine) noticeInLibrary(s *State, holds *term.Term) bool {
	use := m.certain(semantics.UninitialisedUse)
	use.Cond = holds
	return holds == term.Bool(false) || m.notice(s, use)
}

// dependsOnUndefined returns the condition that other uninitialised bytes would
// give t another value. A concrete run has no solver, and tries a few.
func (m *machine) dependsOnUndefined(t *term.Term) *term.Term {
	if m.replay == nil {
		renamed := term.Substitute(t, func(v *term.Term) *term.Term {
			if memory.OriginOf(v) != memory.FromUndefined {
				return nil
			}
			return memory.Variable(memory.FromEngine, memory.Derive(v.Value(), 0, 0), v.Width())
		})
		if term.Equal(t, renamed) {
			return term.Bool(false)
		}
		return term.Not(term.Eq(t, renamed))
	}
	actual := term.Eval(t, m.replay.peek)
	for attempt := range uint64(16) {
		other := term.Eval(t, func(v *term.Term) uint64 {
			switch {
			case memory.OriginOf(v) != memory.FromUndefined:
				return m.replay.peek(v)
			case attempt < 2:
				return -attempt
			}
			return memory.Derive(v.Value(), 0, attempt)
		})
		if other != actual {
			m.replay.eval(t)
			return term.Bool(true)
		}
	}
	return term.Bool(false)
}
