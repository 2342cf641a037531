package symbolic

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// Func stands in for a C function. It may be called many times for one call in the
// program, from several goroutines, and must do the same for the same arguments.
// An error gives the path up.
type Func func(*Call) error

// Call is a call of a [Func]. Arguments count from zero.
//
// A method that gives a Go value makes what it reads concrete. If that was
// symbolic, the other values are given up, and what follows cannot be proved. Once
// a method has met a fault, the call is void and all give zero values.
type Call struct {
	m      *machine
	s      *State
	node   *icfg.Node
	caller *Frame
	void   bool
	result *term.Term
	given  []*term.Term // what Term has returned
	writes []pendingWrite
}

type pendingWrite struct {
	to    memory.Value
	bytes []byte
}

// NumArgs returns the number of arguments.
func (c *Call) NumArgs() int { return len(c.node.Args) - 1 }

func (c *Call) arg(i int) (memory.Value, uint8, bool) {
	if !c.void && (i < 0 || i >= c.NumArgs()) {
		c.void = !c.m.giveUp(c.s, External, fmt.Sprintf("a Go function asks for argument %d of %d", i+1, c.NumArgs()))
	}
	if c.void {
		return memory.Value{}, 64, false
	}
	return c.m.operand(c.caller, c.node.Args[i+1]), c.node.Args[i+1].Width, true
}

// Term returns an argument that is a number, and leaves it symbolic.
func (c *Call) Term(i int) *term.Term {
	v, width, _ := c.arg(i)
	t := c.m.mmu.Term(v, width)
	c.given = append(c.given, t)
	return t
}

// Uint returns an unsigned argument, or the bits of a float.
func (c *Call) Uint(i int) (bits uint64) {
	v, width, ok := c.arg(i)
	if ok {
		bits, ok = c.m.pin(c.s, v, width, "an argument of a Go function")
	}
	c.void = !ok
	return bits
}

// Int returns a signed argument.
func (c *Call) Int(i int) int64 {
	_, width, _ := c.arg(i)
	return term.Signed(width, c.Uint(i))
}

// IsNull reports whether an argument is a null pointer.
func (c *Call) IsNull(i int) (null bool) {
	v, width, ok := c.arg(i)
	if ok {
		null, ok = c.m.decide(c.s, term.Not(c.m.isNonZero(v, width)))
	}
	c.void = !ok
	return null
}

// Text returns the string that an argument points to.
func (c *Call) Text(i int) (text string) {
	p, _, ok := c.arg(i)
	if ok {
		text, ok = c.m.text(c.s, c.use(i, semantics.Reads), p)
	}
	c.void = !ok
	return text
}

func (c *Call) use(i int, mode semantics.Mode) use {
	return use{semantics.Subject{Node: c.node, Operand: i + 1}, mode}
}

func (c *Call) pointer(i int, mode semantics.Mode) (memory.Value, bool) {
	p, _, ok := c.arg(i)
	if !ok {
		return p, false
	}
	return c.m.pinned(c.s, c.use(i, mode), p)
}

// Read returns size bytes at the pointer that is argument i, as they were when the
// call began.
func (c *Call) Read(i int, size uint64) (data []byte) {
	p, ok := c.pointer(i, semantics.Reads)
	if ok {
		data, ok = c.m.pinnedBytes(c.s, c.use(i, semantics.Reads), p, size)
	}
	c.void = !ok
	return data
}

// Write stores data at the pointer that is argument i, when the call returns.
func (c *Call) Write(i int, data []byte) {
	p, ok := c.pointer(i, semantics.Writes)
	c.void = !ok || !c.m.check(c.s, term.Bool(true), c.use(i, semantics.Writes), p, memory.Number(uint64(len(data))))
	c.writes = append(c.writes, pendingWrite{p, bytes.Clone(data)})
}

// Return sets the result, which is truncated to the width of the function's.
func (c *Call) Return(bits uint64) { c.result = term.Const(64, bits) }

// ReturnTerm is like Return for a result that is computed from Term. A variable that
// Term did not give, such as one from [term.Var], is an arbitrary value that is new at each
// call. A witness lists it as [AssumesExternal].
func (c *Call) ReturnTerm(t *term.Term) { c.result = t }

func (m *machine) callGo(s *State, f *icfg.Function, body Func) {
	c := &Call{m: m, s: s, node: s.top.caller.at, caller: s.top.caller, result: term.Const(64, 0)}
	err := body(c)
	if c.void {
		return
	}
	if err != nil {
		m.giveUp(s, External, fmt.Sprintf("%s: %v", f.Name, err))
		return
	}
	for _, w := range c.writes {
		m.mmu.WriteBytes(w.to.Object(), w.to.Bits(), w.bytes)
		m.changed(s, Access{Writes, w.to.Object(), w.to.Bits(), uint64(len(w.bytes))})
	}
	m.leave(s, memory.FromTerm(c.resultWithUnknowns(f)), c.result.Width())
}

// resultWithUnknowns renames the variables that the Go function made up, so that a
// concrete run meets the same ones and writes them down.
func (c *Call) resultWithUnknowns(f *icfg.Function) *term.Term {
	type variable struct {
		id    uint64
		width uint8
	}
	renamed := map[variable]*term.Term{}
	for _, t := range c.given {
		for _, v := range term.Vars(t) {
			renamed[variable{v.Value(), v.Width()}] = v
		}
	}
	own := slices.DeleteFunc(term.Vars(c.result), func(v *term.Term) bool { return renamed[variable{v.Value(), v.Width()}] != nil })
	// They are named by rank, since the IDs may come from a counter.
	slices.SortFunc(own, func(a, b *term.Term) int {
		return cmp.Or(cmp.Compare(a.Value(), b.Value()), cmp.Compare(a.Width(), b.Width()))
	})
	for i, v := range own {
		name := memory.Derive(c.s.top.id, resultName, uint64(i))
		renamed[variable{v.Value(), v.Width()}] = c.m.unknown(memory.FromExternal, name, v.Width(), c.node, f.Name).Term(v.Width())
	}
	return term.Substitute(c.result, func(v *term.Term) *term.Term { return renamed[variable{v.Value(), v.Width()}] })
}
