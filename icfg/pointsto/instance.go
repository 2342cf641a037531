package pointsto

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// The most nodes, with those of its own cloned callees, that a function may have
// and still be analysed for each call of it.
const (
	mostWrapperNodes = 400 // a model, or a function that allocates
	mostPlainNodes   = 48
)

// instance is one analysis of a function: for one direct call if it is a clone,
// and else for all its other calls together.
type instance struct {
	function  *icfg.Function
	survey    *registers
	calls     [ContextDepth]*icfg.Node // that lead to a clone, innermost first
	registers variableID               // the variable of register 0
	result    variableID
	constants map[icfg.Reg]int64 // parameters of a clone that have one value

	accesses []access
	callees  []callee
	refuses  bool // it, or a model that it calls, may reach a refusal
}

// access is a use of memory by a node.
type access struct {
	node         *icfg.Node
	mode         semantics.Mode
	address      variableID
	offset, size int64
}

// callee is an instance that a call may enter, or nil for unseen code.
type callee struct {
	call     *icfg.Node
	instance *instance
	args     []variableID // kept for a call from the user's code to a model
}

// profile is what decides whether a function is cloned.
type profile struct {
	visited, finished bool
	recursive         bool
	allocates         bool
	nodes             int
	cloned            bool
	*registers        // once the function is analysed
}

// chooseClones decides for f, after the functions that it calls directly.
func chooseClones(f *icfg.Function, profiles []profile) *profile {
	p := &profiles[f.Index]
	if p.visited {
		p.recursive = p.recursive || !p.finished
		return p
	}
	p.visited, p.nodes = true, len(f.Nodes)
	for _, n := range f.Nodes {
		p.allocates = p.allocates || n.Kind == icfg.Alloc && n.Site.Storage == icfg.Heap
		if g := n.Callee(); g != nil {
			if inner := chooseClones(g, profiles); inner.cloned {
				p.nodes += inner.nodes
				p.allocates = p.allocates || inner.allocates
			}
		}
	}
	p.finished = true
	p.cloned = !p.recursive && (p.nodes <= mostPlainNodes || (f.Model || p.allocates) && p.nodes <= mostWrapperNodes)
	return p
}

func (a *analysis) newInstance(f *icfg.Function) *instance {
	p := &a.profiles[f.Index]
	if p.registers == nil {
		p.registers = surveyRegisters(f, a.sound != nil)
		if a.sound != nil {
			p.forgetNumbers(f, a.pointerSize)
		}
	}
	a.size += int64(len(f.Nodes))
	in := &instance{function: f, survey: p.registers, registers: a.newVariables(len(f.Regs)), result: a.newVariables(1)}
	a.instances[f.Index] = append(a.instances[f.Index], in)
	a.ungenerated = append(a.ungenerated, in)
	return in
}

func (a *analysis) sharedInstance(f *icfg.Function) *instance {
	if a.shared[f.Index] == nil {
		a.shared[f.Index] = a.newInstance(f)
	}
	return a.shared[f.Index]
}

// clone returns a new instance of the function that call names.
func (a *analysis) clone(caller *instance, call *icfg.Node) *instance {
	f := call.Callee()
	in := a.newInstance(f)
	in.calls[0] = call
	copy(in.calls[1:], caller.calls[:])
	for i, arg := range call.Args[1:min(len(call.Args), len(f.Params)+1)] {
		param := f.Params[i]
		value, ok := caller.constant(arg)
		if ok && arg.Width == f.Regs[param].Width && in.survey.writers[param] == 1 {
			if in.constants == nil {
				in.constants = map[icfg.Reg]int64{}
			}
			in.constants[param] = value
		}
	}
	return in
}

// constant returns the value of o, as a signed number, if it has only one.
func (in *instance) constant(o icfg.Operand) (int64, bool) {
	if o.Kind == icfg.InRegister {
		value, ok := in.constants[o.Reg]
		return value, ok
	}
	return signed(o), o.Kind == icfg.Constant
}

// size returns a bound on a count of bytes.
func (in *instance) size(o icfg.Operand) int64 {
	if value, ok := in.constant(o); ok && value >= 0 {
		return value
	}
	return unbounded
}

func (in *instance) register(r icfg.Reg) variableID {
	if r == icfg.NoReg || !in.survey.matters[r] {
		return none
	}
	return in.registers + int(r)
}

// call adds the constraints of a call node.
func (a *analysis) call(caller *instance, n *icfg.Node) {
	switch f := n.Callee(); {
	case f == nil:
		a.derive(a.operand(caller, n.Args[0]), rule{kind: callRule, caller: caller, call: n})
	case a.profiles[f.Index].cloned:
		a.bind(caller, n, a.clone(caller, n))
	default:
		a.bind(caller, n, a.sharedInstance(f))
	}
}

// callThrough notes that the pointer of an indirect call may point to o or, if that is
// nil, wherever the collapsed node does.
func (a *analysis) callThrough(caller *instance, n *icfg.Node, o *object) {
	switch {
	case o == nil:
		a.bind(caller, n, a.dispatcherInstance())
	case o.function != nil:
		a.bind(caller, n, a.sharedInstance(o.function))
	case o == a.outside:
		a.bind(caller, n, nil)
	}
}

// bind passes the arguments of a call to an instance, or to unseen code if that
// is nil, and the result back.
func (a *analysis) bind(caller *instance, n *icfg.Node, to *instance) {
	args, result := n.Args[1:], caller.register(n.Succs[0].Dst)
	edge := callee{call: n, instance: to}
	if to != nil && to.function.Model && !caller.function.Model {
		for _, arg := range args {
			edge.args = append(edge.args, a.operand(caller, arg))
		}
	}
	caller.callees = append(caller.callees, edge)
	if to == nil || to.function.IsExternal() {
		a.escape(caller, args, result)
		return
	}
	f := to.function
	for i, arg := range args {
		switch {
		case i < len(f.Params) && to.calls[0] != nil:
			a.define(to, f.Params[i], a.operand(caller, arg))
		case i < len(f.Params):
			a.flow(a.operand(caller, arg), to.register(f.Params[i]))
		case f.Varargs != icfg.NoReg:
			offset := 8 * int64(i-len(f.Params))
			a.flow(a.operand(caller, arg), a.cellOf(a.objectOf(objectKey{site: f.VarargsSite}), span{offset, offset + 8}).stored)
		}
	}
	if n.Callee() == nil {
		a.flow(to.result, result)
	} else {
		a.define(caller, n.Succs[0].Dst, to.result)
	}
}

// escape hands args to unseen code, which gives result.
func (a *analysis) escape(in *instance, args []icfg.Operand, result variableID) {
	for _, arg := range args {
		a.flow(a.operand(in, arg), a.escaped)
	}
	a.flow(a.escaped, result)
	if !a.unseenRuns && a.sound == nil {
		a.admitUnseenCode()
	}
}

// admitUnseenCode gives unseen code the functions and variables that it can name.
func (a *analysis) admitUnseenCode() {
	a.unseenRuns = true
	for _, f := range a.program.Functions {
		// Whether the address of a static function escapes is left to the solver.
		if !f.Internal && !f.Model && a.unseen.MayCall(f) {
			a.include(a.escaped, a.functionObject(f).anywhere)
		}
	}
	for _, s := range a.program.Sites {
		if a.unseen.MayName(s) {
			a.include(a.escaped, a.objectOf(objectKey{site: s}).anywhere)
		}
	}
}

// admitHandlers lets the handlers run. That waits until the program reads something by which
// it could notice them, since most functions that nothing calls are merely unused.
func (a *analysis) admitHandlers() {
	if a.handlersRun {
		return
	}
	a.handlersRun = true
	for _, f := range a.unseen.Handlers() {
		a.calls = append(a.calls, indirectCall{callee: a.functionObject(f)})
	}
}

// enterFromOutside lets unseen code call f.
func (a *analysis) enterFromOutside(f *icfg.Function) {
	in := a.sharedInstance(f)
	for _, param := range f.Params {
		a.flow(a.escaped, in.register(param))
	}
	if f.Varargs != icfg.NoReg {
		a.flow(a.escaped, a.cellOf(a.objectOf(objectKey{site: f.VarargsSite}), whole).stored)
	}
	a.flow(in.result, a.escaped)
}
