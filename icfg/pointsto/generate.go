package pointsto

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// mostCopied is the size of the largest copy that keeps its words apart.
const mostCopied = 256

// operand returns the variable of o, or none.
func (a *analysis) operand(in *instance, o icfg.Operand) variableID {
	switch o.Kind {
	case icfg.Constant:
		return none
	case icfg.InRegister:
		return in.register(o.Reg)
	}
	l := a.addressOf(o)
	id, ok := a.addresses[l]
	if !ok {
		id = a.newVariables(1)
		a.addresses[l] = id
		a.include(id, l)
	}
	return id
}

// generate adds the constraints of every node of an instance.
func (a *analysis) generate(in *instance) {
	f := in.function
	if f.Varargs != icfg.NoReg {
		a.allocate(in.register(f.Varargs), objectKey{site: f.VarargsSite})
	}
	for _, n := range f.Nodes {
		effect := semantics.EffectOf(n)
		for _, access := range effect.Accesses {
			a.access(in, n, access)
		}
		a.result(in, n, effect)
		a.transfer(in, n, effect)
		if (n.Volatile || n.Atomic) && a.sound == nil {
			a.readVolatile(in, n, effect)
		}
	}
}

// readVolatile adds what something unseen may have left in the memory that n reads.
func (a *analysis) readVolatile(in *instance, n *icfg.Node, effect *semantics.Effect) {
	for _, use := range effect.Accesses {
		if use.Mode != semantics.Reads {
			continue
		}
		value := a.newVariables(1)
		if address := a.operand(in, n.Args[use.Pointer]); address != none {
			a.flow(a.derive(address, rule{kind: volatileRule}), value)
		} else {
			a.include(value, a.outside.anywhere) // a device
		}
		a.flow(value, in.register(n.Dst))
	}
}

// result adds the constraints on the register that n writes.
func (a *analysis) result(in *instance, n *icfg.Node, effect *semantics.Effect) {
	dst := in.register(n.Dst)
	switch effect.Result {
	case semantics.NoResult, semantics.Indeterminate, semantics.AnyNumber:
	case semantics.Returned: // bind connects it
	case semantics.Forwarded:
		a.define(in, n.Dst, a.operand(in, n.Args[0]))
	case semantics.Computed:
		if dst != none {
			a.assign(in, n)
		}
	case semantics.Loaded:
		if access := effect.Accesses[0]; dst != none {
			load := rule{kind: loadRule, offset: semantics.Displacement(n), size: in.extent(n, access)}
			a.define(in, n.Dst, a.derive(a.operand(in, n.Args[access.Pointer]), load))
		}
	case semantics.NewObject:
		key := objectKey{site: n.Site}
		if n.Site.Storage == icfg.Heap {
			key.calls = in.calls
		}
		a.allocate(dst, key)
	case semantics.Thrown:
		a.flow(a.thrown, dst)
	case semantics.SuppliedText:
		if dst != none {
			a.include(dst, a.supplied.anywhere)
		}
	default:
		a.escape(in, n.Args, dst)
	}
}

// transfer adds the constraints for the operands that n puts elsewhere than in its
// register. Every other node writes only numbers to memory.
func (a *analysis) transfer(in *instance, n *icfg.Node, effect *semantics.Effect) {
	if n.Kind == icfg.Store || n.Kind == icfg.Fill || n.Kind == icfg.Copy {
		a.writePart(in, n, in.extent(n, effect.Accesses[0]))
	}
	switch {
	case n.Kind == icfg.Store, n.Kind == icfg.Fill:
		a.store(a.operand(in, n.Args[0]), semantics.Displacement(n), in.extent(n, effect.Accesses[0]), a.operand(in, n.Args[1]))
	case n.Kind == icfg.Copy:
		if size := in.extent(n, effect.Accesses[0]); a.sound == nil || size != unbounded || fillsNewObject(n) {
			a.copy(a.operand(in, n.Args[0]), a.operand(in, n.Args[1]), size)
		}
	case n.Kind == icfg.Call:
		a.call(in, n)
	case n.Kind == icfg.Return:
		for _, arg := range n.Args {
			a.flow(a.operand(in, arg), in.result)
		}
	case n.Is(icfg.LongJump):
		a.flow(a.operand(in, n.Args[1]), a.thrown)
	case n.Is(icfg.Refuse):
		in.refuses = true
	}
}

func (a *analysis) allocate(dst variableID, key objectKey) {
	if o := a.objectOf(key); dst != none {
		a.include(dst, a.locate(location{object: o, exact: true}))
	}
}

// access records a use of memory by n.
func (a *analysis) access(in *instance, n *icfg.Node, use semantics.Access) {
	if use.Mode == semantics.Calls {
		return
	}
	if address, size := a.operand(in, n.Args[use.Pointer]), in.extent(n, use); address != none && size > 0 {
		in.accesses = append(in.accesses, access{n, use.Mode, address, semantics.Displacement(n), size})
	}
}

// extent returns a bound on the bytes that an access of n touches.
func (in *instance) extent(n *icfg.Node, use semantics.Access) int64 {
	bytes, fixed := use.Bytes(n)
	switch {
	case use.Extent == semantics.OperandBytes:
		return in.size(n.Args[use.Length])
	case fixed:
		return int64(bytes)
	case use.Mode == semantics.Measures:
		return 1 // so that it depends on what frees the object
	}
	return unbounded
}

// define says that a node gives r what a variable holds. A register that nothing
// else writes needs no variable of its own.
func (a *analysis) define(in *instance, r icfg.Reg, from variableID) {
	if dst := in.register(r); dst != none && from != none && in.survey.writers[r] == 1 {
		a.unify(from, dst)
	} else {
		a.flow(from, dst)
	}
}

func (a *analysis) store(address variableID, offset, size int64, value variableID) {
	if value != none {
		a.flow(value, a.derive(address, rule{kind: storeRule, offset: offset, size: size}))
	}
}

func (a *analysis) assign(in *instance, n *icfg.Node) {
	sources, result := in.survey.sources(n), rule{kind: blurRule}
	switch op := n.Op; {
	case n.Pointers == icfg.Distance:
		both := a.newVariables(1)
		for _, source := range sources {
			a.flow(a.operand(in, source), both)
		}
		a.define(in, n.Dst, a.derive(both, rule{kind: distanceRule}))
		return
	case op == term.OpIte || op == term.OpZExt || op == term.OpSExt || op == term.OpTrunc:
		result.kind = noRule
	case (op == term.OpAdd || op == term.OpSub) && int64(n.Args[1].Width/8) == a.pointerSize:
		by, ok := in.constant(n.Args[1])
		if !ok {
			break
		}
		if op == term.OpSub {
			by = -by
		}
		sources, result = n.Args[:1], rule{kind: shiftRule, offset: by}
		if n.Pointers == icfg.Text && a.sound != nil {
			result.size = n.Offset
		} else if by == 0 {
			result.kind = noRule
		}
	}
	var inputs []variableID
	for _, source := range sources {
		if id := a.operand(in, source); id != none {
			inputs = append(inputs, a.derive(id, result))
		}
	}
	for _, id := range inputs {
		if len(inputs) == 1 {
			a.define(in, n.Dst, id)
		} else {
			a.flow(id, in.register(n.Dst))
		}
	}
}

// fillsNewObject reports whether a Copy is like that of realloc, or a Fill like that of calloc.
func fillsNewObject(n *icfg.Node) bool {
	return n.Args[0].Kind == icfg.InRegister &&
		slices.ContainsFunc(n.Func.Nodes, func(m *icfg.Node) bool { return m.Kind == icfg.Alloc && m.Dst == n.Args[0].Reg })
}

// copy moves what is stored at one variable to another, a word at a time if the
// size is known and small.
func (a *analysis) copy(to, from variableID, size int64) {
	step := a.pointerSize
	if size > mostCopied {
		step = size
	}
	for offset := int64(0); offset < size; offset += step {
		length := min(step, size-offset)
		a.store(to, offset, length, a.derive(from, rule{kind: loadRule, offset: offset, size: length}))
	}
}
