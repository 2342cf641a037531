package symbolic

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/playback"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// Func stands in for a C function: it is a model, written in Go. It may be called many times
// for one call in the program, from several goroutines, and must do the same whenever the
// methods of the Call give the same. So it keeps what must last in [Call.Static], and not in
// Go's variables. An error gives the path up.
type Func func(*Call) error

// Call is a call of a [Func]. Arguments count from zero. If the function returns a struct, the
// first is the pointer to that.
//
// Uint, Int, Text and Read make what they read concrete. If that was symbolic, the other values
// are given up, and what follows cannot be proved. The methods that deal in terms give up nothing.
//
// Once a method has met a fault, the call is void. Those four, IsNull, Term and Write then give
// zero values. Any other does not return: it stops the Func by a panic, which the engine recovers.
type Call struct {
	m       *machine
	s       *State
	f       *icfg.Function
	node    *icfg.Node
	caller  *Frame
	void    bool
	result  *term.Term
	pointer *Pointer // the result, in place of that
	given   givenTerms
	names   uint64 // of the inputs and objects that it has made
	steps   int
	effects pendingEffects
	// log is nil unless a native run is to repeat the call.
	log *playback.Call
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
	return c.given.add(t)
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
		if c.log != nil {
			c.log.ReadText(c.log.Argument(i))
		}
		text, ok = c.m.text(c.s, c.use(i, semantics.Reads), p)
	}
	c.void = !ok
	return text
}

func (c *Call) use(i int, mode semantics.Mode) use {
	return use{semantics.Subject{Node: c.node, Operand: i + 1}, mode}
}

func (c *Call) pinnedArg(i int, mode semantics.Mode) (memory.Value, bool) {
	p, _, ok := c.arg(i)
	if !ok {
		return p, false
	}
	return c.m.pinned(c.s, c.use(i, mode), p)
}

// Read returns size bytes at the pointer that is argument i, as they were when the
// call began.
func (c *Call) Read(i int, size uint64) (data []byte) {
	if c.log != nil && !c.void {
		c.log.Read(c.log.Argument(i), size)
	}
	p, ok := c.pinnedArg(i, semantics.Reads)
	if ok {
		data, ok = c.m.pinnedBytes(c.s, c.use(i, semantics.Reads), p, size)
	}
	c.void = !ok
	return data
}

// Write stores data at the pointer that is argument i, when the call returns.
func (c *Call) Write(i int, data []byte) {
	if c.log != nil && !c.void {
		c.log.Write(c.log.Argument(i), data)
	}
	p, ok := c.pinnedArg(i, semantics.Writes)
	c.void = !ok || !c.m.check(c.s, term.Bool(true), c.use(i, semantics.Writes), p, memory.Number(uint64(len(data))))
	if !c.void {
		c.effects.write(pendingWrite{to: p, size: uint64(len(data)), bytes: bytes.Clone(data)})
	}
}

// Return sets the result, which is truncated to the width of the function's.
func (c *Call) Return(bits uint64) { c.ReturnTerm(term.Const(64, bits)) }

// ReturnTerm is like Return for a result that is a term. A variable that the call did not
// give, such as one from [term.Var], is an arbitrary value that is new at each call. A witness
// lists it as [AssumesExternal].
func (c *Call) ReturnTerm(t *term.Term) { c.result, c.pointer = t, nil }

// ReturnPointer sets a result that is a pointer.
func (c *Call) ReturnPointer(p Pointer) { c.pointer = &p }

// Input returns a new input of the program, which has 1, 8, 16, 32 or 64 bits. A witness lists it
// by name.
func (c *Call) Input(name string, width uint8) *term.Term {
	c.proceed()
	size, kind := uint64(1), icfg.Bool
	if width != 1 {
		size, kind = c.sizeOf(width), icfg.Unsigned
	}
	if c.log != nil {
		c.log.Input(size)
	}
	v, ok := c.m.newInput(c.s, c.takeName(), func() string { return name }, size, kind)
	c.require(ok)
	return c.given.add(v.Term(width))
}

// Branch reports whether a condition holds. If that depends on the input, the path forks, and
// the Func is called again for the other side.
func (c *Call) Branch(cond *term.Term) bool {
	holds, ok := c.m.decide(c.s, c.condition(cond))
	c.require(ok)
	return holds
}

// Assume drops the inputs for which a condition does not hold. Proofs do not cover them.
func (c *Call) Assume(cond *term.Term) {
	cond = c.condition(cond)
	c.require(c.m.noteExposure(c.s) && c.m.assumeInThread(c.s, cond))
}

// Assert gives the program's call a fault of kind [Assertion], with a detail, on the inputs for
// which a condition does not hold.
func (c *Call) Assert(cond *term.Term, detail string) {
	o := c.m.certain(semantics.FailedAssertion)
	o.Subject.Node, o.Cond = c.node, term.Not(c.condition(cond))
	failed, ok := c.m.violated(c.s, semantics.Obligations{o})
	if failed != nil && c.log != nil {
		c.log.Fail()
	}
	c.require(ok && (failed == nil || c.m.fault(c.s, o, detail)))
}

// voidCall is the panic that stops a Func.
type voidCall struct{}

// require stops the Func unless the state may go on with the call.
func (c *Call) require(ok bool) {
	if c.void = c.void || !ok; c.void {
		panic(voidCall{})
	}
}

// refuse gives the path up, because the Func has misused the call.
func (c *Call) refuse(format string, args ...any) {
	c.require(c.m.giveUp(c.s, External, "the Go function for "+c.f.Name+" "+fmt.Sprintf(format, args...)))
}

// proceed begins a method. It heeds the limits, since a Func may loop for as long as a value is symbolic.
func (c *Call) proceed() {
	c.require(true)
	if c.m.effort += slowCost; c.m.replay == nil {
		c.require(c.m.brancher.mayContinue(c.s, false))
	}
	if c.steps++; c.steps > maxGoSteps {
		c.require(c.m.giveUp(c.s, Bound, fmt.Sprintf("the Go function for %s takes more than %d steps in one call", c.f.Name, maxGoSteps)))
	}
}

// takeName names an input or an object. The state that a fork makes comes to the same names.
func (c *Call) takeName() uint64 {
	c.names++
	return memory.Derive(c.s.top.id, goName, c.names)
}

// own checks a term that the Func has built. A variable of its own making would be one value in
// all calls, which no witness could give.
func (c *Call) own(t *term.Term) *term.Term {
	c.proceed()
	if v := c.given.stranger(t); v != nil {
		c.refuse("uses the variable %s, which the call did not give; make it with Input", v)
	}
	return t
}

// condition takes a term as C does: it holds unless it is zero.
func (c *Call) condition(t *term.Term) *term.Term {
	if c.own(t).Width() == 1 {
		return t
	}
	return term.Not(semantics.IsZero(t))
}

func (c *Call) sizeOf(width uint8) uint64 {
	if width != 8 && width != 16 && width != 32 && width != 64 {
		c.refuse("uses a value of %d bits, where it needs 8, 16, 32 or 64", width)
	}
	return uint64(width / 8)
}

// run calls body, which a method may stop.
func (c *Call) run(body Func) error {
	defer func() {
		if c.void {
			if r := recover(); r != nil && r != (voidCall{}) {
				panic(r)
			}
		}
	}()
	return body(c)
}

func (m *machine) callGo(s *State, f *icfg.Function, body Func) {
	c := &Call{m: m, s: s, f: f, node: s.top.caller.at, caller: s.top.caller, result: term.Const(64, 0)}
	if m.replay != nil && m.replay.playback != nil {
		c.log = m.replay.playback.Begin(f.Name)
	}
	var result memory.Value
	var width uint8
	err := c.run(func(c *Call) error {
		err := body(c)
		if err == nil && !c.void {
			result, width = c.resultValue()
		}
		return err
	})
	switch {
	case c.void:
	case err != nil:
		m.giveUp(s, External, fmt.Sprintf("%s: %v", f.Name, err))
	default:
		c.effects.apply(m, s)
		m.leave(s, result, width)
	}
}

func (c *Call) resultValue() (memory.Value, uint8) {
	if c.pointer != nil {
		p, address := c.resolve(*c.pointer)
		if c.log != nil {
			c.log.ReturnPointer(address)
		}
		return p, c.m.pointerWidth()
	}
	result := c.resultWithUnknowns()
	if c.log != nil {
		c.log.Return(c.m.eval(c.s, result))
	}
	return memory.FromTerm(result), result.Width()
}

// resultWithUnknowns renames the variables that the Go function made up, so that a
// concrete run meets the same ones and writes them down.
func (c *Call) resultWithUnknowns() *term.Term {
	if c.given.stranger(c.result) == nil {
		return c.result
	}
	type variable struct {
		id    uint64
		width uint8
	}
	renamed := map[variable]*term.Term{}
	for _, t := range c.given.all {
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
		renamed[variable{v.Value(), v.Width()}] = c.m.unknown(memory.FromExternal, name, v.Width(), c.node, c.f.Name).Term(v.Width())
	}
	return term.Substitute(c.result, func(v *term.Term) *term.Term { return renamed[variable{v.Value(), v.Width()}] })
}
