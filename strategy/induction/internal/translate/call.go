package translate

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// context is a function and the calls that led to it.
type context struct {
	caller    *context
	call      *icfg.Node // in the caller
	function  *icfg.Function
	code      *function
	recursion int // how many of the callers are the same function
	registers int // the first slot
	callees   map[callee]*context
	objects   []*object // on the stack
	// cuts are the heads of the loops that are not unrolled.
	cuts map[*icfg.Node]bool
}

type callee struct {
	call     *icfg.Node
	function *icfg.Function
}

// mostRecursion is how many times a function may be among its own callers.
const mostRecursion = 2

func (t *translator) newContext(caller *context, call *icfg.Node, f *icfg.Function) *context {
	c := &context{caller: caller, call: call, function: f, code: t.function(f), callees: map[callee]*context{}, cuts: map[*icfg.Node]bool{}}
	for outer := caller; outer != nil; outer = outer.caller {
		if outer.function == f {
			c.recursion++
		}
	}
	if c.recursion == len(c.code.frames) {
		pad := func() { t.slots = append(t.slots, make([]slot, -len(t.slots)&(fanout-1))...) }
		pad()
		c.code.frames = append(c.code.frames, len(t.slots))
		for _, r := range f.Regs {
			t.newSlot(slot{width: r.Width})
		}
		pad()
	}
	c.registers = c.code.frames[c.recursion]
	return c
}

// call runs each function that the pointer may name, and joins the runs that come back.
func (m *machine) call(n *icfg.Node, operands []*value) bool {
	var returned []*machine
	targets := slices.DeleteFunc(slices.Clone(operands[0].referents), func(r referent) bool { return r.object.function == nil })
	for _, r := range targets {
		inner := m.Clone()
		if len(targets) > 1 {
			inner.Assume(r.when)
		}
		if inner = inner.invoke(n, r.object.function, operands[1:]); inner != nil {
			returned = append(returned, inner)
		}
	}
	if len(returned) == 0 {
		return false
	}
	*m = *semantics.Join[*value](returned)
	return true
}

// invoke returns the runs that come back from f, or nil.
func (m *machine) invoke(n *icfg.Node, f *icfg.Function, arguments []*value) *machine {
	caller, key := m.context, callee{n, f}
	if caller.callees[key] == nil {
		caller.callees[key] = m.newContext(caller, n, f)
	}
	c := caller.callees[key]
	if c.recursion > mostRecursion || c.recursion > 0 && (m.isProbe || m.Turns > 0 && m.isPure(f, map[*icfg.Function]bool{})) {
		return m.summarise(n, f, arguments)
	}
	m.context, m.node = c, f.Entry()
	defer func(r *region) { r.context, r.node = caller, n }(m.region)
	for i, param := range f.Params {
		if i < len(arguments) {
			m.write(c.registers+int(param), m.Resize(arguments[i], f.Regs[param].Width))
		} else {
			m.write(c.registers+int(param), number(m.unknown(f.Regs[param].Width)))
		}
	}
	if f.Varargs != icfg.NoReg {
		m.passVarargs(f, arguments[min(len(f.Params), len(arguments)):])
	}
	return m.run(c, f.Entry(), m, false)
}

func (m *machine) passVarargs(f *icfg.Function, arguments []*value) {
	const each = 8 // bytes
	p := m.allocate(f.VarargsSite, m.word(each*uint64(len(arguments))))
	for i, v := range arguments {
		at := m.advance(p, each*uint64(i))
		m.store(f.Entry(), at, v)
		if width := v.bits.Width(); width < 8*each {
			m.store(f.Entry(), m.advance(at, uint64(width/8)), number(term.Const(8*each-width, 0)))
		}
	}
	m.write(m.context.registers+int(f.Varargs), p)
}

// leave ends the invocation, and hands the caller its result, if it gives one.
func (m *machine) leave(results []*value) {
	c := m.context
	for _, o := range c.objects {
		m.release(o, always)
	}
	m.values.clear(c.registers, len(c.function.Regs))
	if c.caller == nil && m.isProbe {
		if len(results) > 0 {
			m.results = append(m.results, innerCall{m.Term(), []*term.Term{results[0].bits}})
		}
		return
	}
	if c.caller == nil {
		m.checkLeaks()
		return
	}
	if site := c.call.Succs[0]; site.Dst != icfg.NoReg {
		width := site.Func.Regs[site.Dst].Width
		if len(results) == 0 {
			results = []*value{number(m.unknown(width))}
		}
		m.write(c.caller.registers+int(site.Dst), m.Resize(results[0], width))
	}
}

// stack is the [icfg.CallStack] of the node that is being translated.
func (r *region) stack(yield func(*icfg.Node) bool) {
	for n, c := r.node, r.context; c != nil && yield(n); n, c = c.call, c.caller {
	}
}

// userNode returns the node that is to blame for what happens now.
func (r *region) userNode() *icfg.Node {
	for n := range r.stack {
		if !n.Func.Model && !n.Func.IsExternal() {
			return n
		}
	}
	return r.node
}
