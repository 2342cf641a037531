package symbolic

import (
	"fmt"
	"path"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// Package semantics says when a node faults. This file asks whether those conditions can
// hold for a state, and words what it finds.

// certain returns the obligation of a fault that the current node has, whatever the input.
func (m *machine) certain(cause semantics.Cause) semantics.Obligation {
	return semantics.Obligation{Kind: cause.Kind(), Cause: cause, Subject: semantics.Subject{Node: m.step.Node, Operand: WholeNode}, Cond: term.Bool(true)}
}

// violated returns the first obligation that s violates, if any. Where that depends on the
// input, s keeps the inputs that do, and a new state executes the node again.
func (m *machine) violated(s *State, all semantics.Obligations) (first *semantics.Obligation, ok bool) {
	for i := range all {
		if m.follower != nil {
			if m.follower.violates(s, all[i]) {
				return &all[i], true
			}
			continue
		}
		holds, ok := m.decide(s, all[i].Cond)
		if !ok {
			return nil, false
		}
		if holds {
			return &all[i], true
		}
	}
	return nil, true
}

// forbid ends, with a fault, the runs of s that violate an obligation. o is the object
// that they are about, if there is one.
func (m *machine) forbid(s *State, all semantics.Obligations, o *memory.Object) bool {
	first, ok := m.violated(s, all)
	return ok && (first == nil || m.fault(s, *first, describeFault(*first, o)))
}

// fault ends s with a fault. The witness meets as many of the wishes as it can.
func (m *machine) fault(s *State, o semantics.Obligation, detail string, wishes ...*term.Term) bool {
	if !m.noteExposure(s) {
		return false
	}
	path, fault := s.path, newFault(o.Cause, s.UserNode(), m.subjectOf(s, o), detail)
	if m.replay == nil && !m.sampling && m.supervisor.wants(fault.Kind, fault.Node) {
		for _, wish := range wishes {
			if side := m.brancher.narrowed(path, wish); side.Status == solve.Sat {
				path = side.Path
			}
		}
	}
	if m.supervisor.report(s, path, fault, s.Stack) {
		m.ending = fault
		m.supervisor.end(s, Faulted)
		m.ending = nil
	}
	return false
}

// notice reports a fault that ends nothing, if s may violate the obligation.
func (m *machine) notice(s *State, o semantics.Obligation) bool {
	if m.follower != nil {
		m.follower.violates(s, o)
		return true
	}
	n := s.UserNode()
	switch side := m.narrowed(s, o.Cond); side.Status {
	case solve.Sat:
		return m.supervisor.report(s, side.Path, newFault(o.Cause, n, m.subjectOf(s, o), describeFault(o, nil)), s.Stack)
	case solve.Unknown:
		if m.brancher.postpone(s) {
			return false
		}
		m.brancher.missedFault(s, FaultKind(o.Kind), n, m.brancher.whyUnsolved())
	}
	return s.status == queued
}

func newFault(cause semantics.Cause, n *icfg.Node, subject *Subject, detail string) *Fault {
	return &Fault{Kind: Cause(cause).Kind(), Cause: Cause(cause), Subject: subject, File: n.Pos.File, Line: int(n.Pos.Line), Detail: detail, Node: n}
}

// describeFault returns the Detail of a fault, which concerns the object o if any.
func describeFault(fault semantics.Obligation, o *memory.Object) string {
	n := fault.Subject.Node
	if n.Fault != nil {
		return n.Fault.Detail
	}
	switch fault.Cause {
	case semantics.FailedAssertion:
		return "an assertion fails"
	case semantics.AbortCalled:
		return "abort is called"
	case semantics.NullPointer:
		return "a null pointer is used"
	case semantics.NoObject, semantics.FreeOfNoObject:
		return "the pointer does not point to an object"
	case semantics.ReadOfCode:
		return "read of the function " + o.String()
	case semantics.CallOfData:
		if o.Function() != nil {
			return "call of the middle of a function"
		}
		return "call of " + describe(o) + ", which is not a function"
	case semantics.UseOfFreed:
		return "use of " + describe(o) + " after it was freed"
	case semantics.UseOutOfScope:
		return "use of " + describe(o) + " after its scope has ended"
	case semantics.WriteToReadOnly:
		return "write to " + describe(o) + ", which is read-only"
	case semantics.FreeOfNonHeap:
		if isFuzzInput(o.Site()) {
			return "free of " + describe(o) + ", which only the fuzzer may free"
		}
		return "free of " + describe(o) + ", which is not on the heap"
	case semantics.DoubleFree:
		return describe(o) + " is freed twice"
	case semantics.FreeOfInterior:
		return "free of a pointer that is not the start of " + describe(o)
	case semantics.NegativeSize:
		return "an object on the stack is given a negative size"
	case semantics.StackExhausted:
		return fmt.Sprintf("an object is larger than the usual stack of %d MiB", semantics.StackLimit>>20)
	case semantics.UninitialisedUse:
		if fault.Subject.Operand == WholeNode {
			return "the library is given bytes that are not initialised"
		}
		return "a value is used before it is initialised"
	case semantics.DivisionByZero:
		return "division by zero"
	case semantics.DivisionOverflow:
		return "the lowest number is divided by -1"
	case semantics.ShiftCount:
		return fmt.Sprintf("the count is negative, or not below the width of %d bits", n.Args[0].Width)
	case semantics.WaitsForever:
		return "the only thread waits, and there is no other to wake it"
	case semantics.LockedTwice:
		return "the thread locks what it already holds"
	case semantics.UnlockOfUnheld:
		return "the thread unlocks what it does not hold"
	case semantics.ResultOverflow:
		return fmt.Sprintf("the result does not fit in %d bits", n.Args[0].Width)
	}
	return strings.ReplaceAll(string(fault.Cause), "-", " ")
}

// fuzzInputModel reads and allocates the input of a libFuzzer harness, and nothing else.
const fuzzInputModel = "fuzz_input.c"

func isFuzzInput(site *icfg.Site) bool {
	return site != nil && site.Storage == icfg.Heap && site.Model && path.Base(site.Pos.File) == fuzzInputModel
}

func describe(o *memory.Object) string {
	site := o.Site()
	switch {
	case site != nil && site.Name == "...":
		return "the variable arguments of a call"
	case o.Function() != nil || o.IsMadeUp() || site != nil && site.Name != "":
		return o.String()
	case site == nil:
		return "an argument"
	case isFuzzInput(site):
		return "the fuzzer's input"
	case site.Storage == icfg.Heap:
		return "the object allocated at " + allocator(o).Pos.String()
	case site.ReadOnly:
		return "a literal"
	}
	return "an unnamed object"
}
