package cfront

import (
	"strconv"

	"github.com/lutra/lutra/cfront/internal/simplify"
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// builder lowers one function. Its code is plain and wasteful; finish tightens it.
type builder struct {
	*basicTypes
	unit   *unit
	linker *linker
	fn     *icfg.Function
	facts  *functionFacts

	nodes []*icfg.Node
	regs  []icfg.Register
	open  *icfg.Node // the node that falls through to the next, or nil
	spare []icfg.Node

	// Where the next node comes from.
	pos                 icfg.Pos
	firstLine, lastLine int32
	performing          syntax.Span   // the operation
	sources             []syntax.Span // by register; see noteSource
	described           syntax.Span   // the last that was
	description         *icfg.Expr

	result    *ctype
	variables map[*syntax.Decl]value
	lengths   map[syntax.Expr]icfg.Operand // of variable-length arrays
	scope     *scope
	control
	clauseState
	joined   map[icfg.Reg]bool // the temporaries that several arms write
	lastCall *icfg.Node
	inlined  map[*icfg.Node]string

	skolemised map[*syntax.Quantifier]bool // see skolemise

	// isScratch marks a builder whose code is thrown away: it serves to learn
	// the type or the constant value of an expression.
	isScratch bool
	// isStatic says that the expression initialises a static object.
	isStatic bool
	sawLocal bool
	// sawAbsent says that it has taken an undefined weak name for null.
	sawAbsent bool
}

// functionFacts is what one attempt at lowering a function leaves for the next.
// An attempt puts a scalar in a register unless it knows better.
type functionFacts struct {
	addressTaken map[*syntax.Decl]bool
	setsJump     bool
	changed      bool                  // the attempt learned something, and its code is wrong
	labelValues  map[*syntax.Label]int // of the labels whose address is taken
}

func newBuilder(u *unit, fn *icfg.Function) *builder {
	fn.Params, fn.Varargs = nil, icfg.NoReg
	f := &builder{basicTypes: u.types.basicTypes, unit: u, linker: u.linker, fn: fn, facts: &functionFacts{}, pos: fn.Pos}
	f.result = f.void
	f.place(f.newLabel())
	f.openScope()
	return f
}

// finish tightens the code of a function, and hands it over.
func (f *builder) finish() {
	f.expandCrossings()
	f.fn.Nodes, f.fn.Regs = f.nodes, f.regs
	if err := simplify.Function(f.linker.ctx, f.fn, f.end, f.joined); err != nil {
		panic(bailout{err})
	}
	for _, n := range f.fn.Nodes {
		if name, ok := f.inlined[n]; ok {
			f.linker.noteInlined(name, n)
		}
	}
}

// scratch returns a builder for an expression that is not run. It lies in the
// function that outer builds, or at file scope if outer is nil.
func (u *unit) scratch(outer *builder) *builder {
	f := newBuilder(u, &icfg.Function{Pos: u.linker.working})
	f.isScratch = true
	if outer != nil {
		f.facts, f.result = outer.facts, outer.result
	}
	return f
}

// isQuery reports whether f serves only to learn a type or an integer constant.
func (f *builder) isQuery() bool { return f.isScratch && !f.isStatic }

// at says that the nodes to come belong to a token.
func (f *builder) at(token syntax.Pos) { f.pos = f.unit.position(token) }

func (f *builder) here() icfg.Pos { return f.pos }

func (f *builder) fail(format string, args ...any) { failAt(f.here(), format, args...) }

func (f *builder) newNode(kind icfg.Kind) *icfg.Node {
	if len(f.spare) == 0 {
		f.spare = make([]icfg.Node, min(len(f.nodes)+2, 64))
	}
	n := &f.spare[0]
	f.spare = f.spare[1:]
	n.Kind, n.Dst = kind, icfg.NoReg
	return n
}

// newLabel returns a node that can be jumped to before it is placed.
func (f *builder) newLabel() *icfg.Node {
	n := f.newNode(icfg.Nop)
	n.Implicit = true
	return n
}

// place appends n, which the open node falls through to.
func (f *builder) place(n *icfg.Node) *icfg.Node {
	f.linker.poll()
	n.Pos = f.pos
	n.FirstLine, n.LastLine = n.Pos.Line, n.Pos.Line
	if f.firstLine <= n.Pos.Line && n.Pos.Line <= f.lastLine {
		n.FirstLine, n.LastLine = f.firstLine, f.lastLine
	}
	f.goTo(n)
	f.nodes, f.open = append(f.nodes, n), n
	return n
}

func (f *builder) goTo(n *icfg.Node) {
	if f.open != nil {
		f.open.Succs = []*icfg.Node{n}
		f.open = nil
	}
}

func (f *builder) emit(kind icfg.Kind, args ...icfg.Operand) *icfg.Node {
	n := f.place(f.newNode(kind))
	n.Args = args
	f.nameRegisters(n)
	if kind == icfg.Return || kind == icfg.Branch || kind == icfg.Switch {
		f.open = nil
	}
	return n
}

// define gives n a new temporary to write, and returns it.
func (f *builder) define(n *icfg.Node, width uint8) icfg.Operand {
	o := f.newRegister(icfg.Register{Width: width})
	n.Dst = o.Reg
	return o
}

func (f *builder) newRegister(r icfg.Register) icfg.Operand {
	f.regs, f.sources = append(f.regs, r), append(f.sources, syntax.Span{})
	return icfg.Operand{Kind: icfg.InRegister, Width: r.Width, Reg: icfg.Reg(len(f.regs) - 1)}
}

// newJoin returns a temporary for the arms of a conditional to write.
func (f *builder) newJoin(width uint8) icfg.Operand {
	o := f.newRegister(icfg.Register{Width: width})
	if f.joined == nil {
		f.joined = map[icfg.Reg]bool{}
	}
	f.joined[o.Reg] = true
	return o
}

func (f *builder) move(to, from icfg.Operand) { f.emit(icfg.Move, from).Dst = to.Reg }

// snapshot returns the present value of o, which later writes leave alone.
func (f *builder) snapshot(o icfg.Operand) icfg.Operand {
	if o.Kind != icfg.InRegister {
		return o
	}
	return f.define(f.emit(icfg.Move, o), o.Width)
}

func (f *builder) intrinsic(p icfg.Primitive, width uint8, args ...icfg.Operand) icfg.Operand {
	n := f.emit(icfg.Intrinsic, args...)
	n.Primitive, f.lastCall = p, n
	if p.Ends() {
		f.open = nil
	}
	if width == 0 || p.Ends() {
		return constant(width, 0)
	}
	return f.define(n, width)
}

// unsupported gives up the paths that get here, and returns a stand-in of type t.
func (f *builder) unsupported(what string, t *ctype, operands ...icfg.Operand) value {
	n := f.emit(icfg.Unsupported, operands...)
	n.Text = what
	switch {
	case t.kind == voidType:
		return value{t: t}
	case t.fitsRegister():
		return value{t: t, op: f.define(n, t.width())}
	}
	return objectAt(t, f.define(n, f.size.width()))
}

// integerConstant evaluates a constant expression, extended to 64 bits.
func (u *unit) integerConstant(e syntax.Expr) (n uint64, ok bool) {
	if number, ok := e.(*syntax.Number); ok {
		if n, err := strconv.ParseUint(number.Text, 10, 31); err == nil && number.Text[0] != '0' {
			return n, true
		}
	}
	f := u.scratch(nil)
	v := f.expr(e)
	if !v.t.isInteger() || !f.isPure() {
		return 0, false
	}
	o := f.convert(v, f.int64).op
	return o.Value, o.Kind == icfg.Constant
}

// isPure reports whether the code so far does nothing when it runs.
func (f *builder) isPure() bool {
	n := f.nodes[0]
	for range f.nodes {
		if n.Kind != icfg.Nop || len(n.Succs) == 0 {
			break
		}
		n = n.Succs[0]
	}
	return n.Kind == icfg.Nop && len(n.Succs) == 0
}
