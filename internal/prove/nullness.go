package prove

// This file finds the pointers that are null only if they are zero. A null pointer plus an offset,
// such as &p->member, is null too (see [semantics.IsNull]) but passes the test "if (q)". So that
// test protects a pointer of unknown provenance only if the program can put no such value there.
//
// The analysis is a taint analysis of the whole program, by chaotic iteration. It is insensitive
// to context and to flow, except that it sees the tests and dereferences before each use of a
// register. aliasing.go divides memory. The analysis also finds the results, parameters and static
// variables that are never null.

import (
	"context"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// level is a chain of three sets of values, each of which includes those before it.
type level uint8

const (
	valid     level = iota // pointers into objects
	nullable               // and zero
	displaced              // and null plus an offset, and every other integer
)

// nullness has an upper bound on the level of each place.
type nullness struct {
	*Prover
	// These are by Function.Index.
	parameters, registers [][]level
	results               []level
	// variables are the static ones that are written only by name. Other memory is nullable, unless it is tainted.
	variables map[place]*level
	memory    *memory

	ceilings map[use]level
	changed  bool
	// isSaturated says that the budget ran out, so that every place is displaced.
	isSaturated bool
}

// use is a read of a register.
type use struct {
	node     *icfg.Node
	register icfg.Reg
}

func newNullness(p *Prover) *nullness {
	program := p.graph.Program()
	all := &nullness{Prover: p, results: make([]level, len(program.Functions)), ceilings: map[use]level{}, changed: true}
	all.variables, all.memory = map[place]*level{}, p.taint()
	for _, f := range program.Functions {
		all.parameters, all.registers = append(all.parameters, all.givenFromOutside(f)), append(all.registers, make([]level, len(f.Regs)))
	}
	if p.options.Exact || slices.ContainsFunc(program.Sites, all.startsDisplaced) {
		all.taint(nil, anyLvalue)
	}
	return all
}

// complete iterates to the fixed point. If ctx ends first, the levels mean nothing until a later
// call has gone on from there.
func (all *nullness) complete(ctx context.Context) error {
	for all.changed {
		all.changed = false
		for _, f := range all.graph.Program().UserFunctions() {
			if err := ctx.Err(); err != nil {
				all.changed = true
				return err
			}
			if !all.spend(len(f.Nodes)) {
				all.isSaturated, all.changed = true, false
				return nil
			}
			for i, r := range f.Params {
				all.raise(&all.registers[f.Index][r], all.parameters[f.Index][i])
			}
			for _, n := range all.infoOf(f).returning.Order {
				all.propagate(n)
			}
		}
	}
	return nil
}

// givenFromOutside returns the levels of the parameters of f, before the program's own calls count.
func (all *nullness) givenFromOutside(f *icfg.Function) []level {
	levels := make([]level, len(f.Params))
	for i, r := range f.Params {
		if t := f.Regs[r].Type; f.Model || t != nil && t.Kind != icfg.Pointer {
			levels[i] = displaced
		} else if !all.knowsCallers(f) {
			levels[i] = nullable
		}
	}
	return levels
}

// startsDisplaced reports whether a variable starts with a pointer that is a number other than zero.
func (all *nullness) startsDisplaced(site *icfg.Site) bool {
	size := int64(all.width / 8)
	for at, b := range site.Init {
		if b != 0 && !site.Model && hasPointerAt(site.Type, int64(at)) &&
			!slices.ContainsFunc(site.Relocs, func(r icfg.Reloc) bool { return r.Offset <= int64(at) && int64(at) < r.Offset+size }) {
			return true
		}
	}
	return false
}

// hasPointerAt reports whether a byte belongs to a pointer, in any member of a union.
func hasPointerAt(t *icfg.Type, offset int64) bool {
	switch {
	case t == nil || offset < 0:
		return false
	case t.Kind == icfg.Array:
		return t.Elem.Size > 0 && (t.Size == 0 || offset < t.Size) && hasPointerAt(t.Elem, offset%t.Elem.Size)
	case t.Kind == icfg.Pointer:
		return offset < t.Size
	}
	return slices.ContainsFunc(t.Fields, func(f icfg.Field) bool { return hasPointerAt(f.Type, offset-f.Offset) })
}

func (all *nullness) raise(place *level, to level) {
	if *place < to {
		*place, all.changed = to, true
	}
}

func (all *nullness) propagate(n *icfg.Node) {
	switch f := n.Func; {
	case n.Kind == icfg.Call:
		all.passArguments(n)
	case n.Kind == icfg.Return && len(n.Args) > 0:
		all.raise(&all.results[f.Index], all.operand(n, 0))
	case n.Kind == icfg.Return:
		all.raise(&all.results[f.Index], displaced)
	case n.Kind == icfg.Store && all.variableOf(n) != nil:
		all.raise(all.variableOf(n), all.operand(n, 1))
	case n.Kind == icfg.Store:
		if all.isDisplaced(n, 1) {
			all.taint(all.memory.positionsOf(n), classOfAccess(n))
		}
	case n.Dst != icfg.NoReg && f.Regs[n.Dst].Width == all.width:
		all.raise(&all.registers[f.Index][n.Dst], all.written(n))
	}
}

func (all *nullness) isDisplaced(n *icfg.Node, operand int) bool {
	return n.Args[operand].Width == all.width && all.operand(n, operand) == displaced
}

func (all *nullness) taint(positions []position, class aliasClass) {
	isNew := all.memory.taint(positions, class)
	all.changed = all.changed || isNew
}

// variableOf returns the level of the static pointer that n loads or stores, if nothing else can access it.
func (all *nullness) variableOf(n *icfg.Node) *level {
	at := placeOf(n)
	held, known := all.variables[at]
	if known || at.width != all.width {
		return held
	}
	if _, isPrivate := all.storesTo(at); isPrivate {
		held = new(level)
		switch bits, isNumber := initialBits(at.site, at.offset, at.end()-at.offset, at.end()-at.offset); {
		case isNumber && bits == 0:
			*held = nullable
		case !slices.ContainsFunc(at.site.Relocs, func(r icfg.Reloc) bool { return r.Offset == at.offset }):
			*held = displaced
		}
	}
	all.variables[at] = held
	return held
}

func (all *nullness) callees(call *icfg.Node) []*icfg.Function {
	targets, _ := all.targetsOf(call)
	return targets
}

func (all *nullness) passArguments(call *icfg.Node) {
	for _, f := range all.callees(call) {
		contract := semantics.ContractOf(f)
		for i := len(call.Args) - 1; i < len(f.Params); i++ {
			all.raise(&all.parameters[f.Index][i], displaced)
		}
		for i := 1; i < len(call.Args); i++ {
			switch {
			case contract != nil:
				// To copy just the bytes of a pointer is how C turns an integer into one.
				p := contract.Operand(f, i)
				if p.Use.Has(semantics.Copy) && p.Size != 0 && p.Size < len(call.Args) && call.Args[p.Size] == all.pointerSize() {
					all.taint(nil, anyLvalue)
				}
				if p.Use.Has(semantics.Pass) && !p.Use.Has(semantics.Read|semantics.Write) && all.isDisplaced(call, i) {
					all.displaceContext(call, f)
				}
			case f.Model || f.IsExternal():
			case i <= len(f.Params):
				all.raise(&all.parameters[f.Index][i-1], all.operand(call, i))
			case f.Varargs != icfg.NoReg && all.isDisplaced(call, i):
				all.taint(variableArguments, anyPointer)
			}
		}
	}
}

// displaceContext is for a call that gives the library's f a displaced value to hand to its callbacks.
func (all *nullness) displaceContext(call *icfg.Node, f *icfg.Function) {
	for i := 1; i < len(call.Args); i++ {
		if !semantics.ContractOf(f).Operand(f, i).Use.Has(semantics.Call) {
			continue
		}
		for _, callback := range all.functionsIn(call, i).functions {
			for j := range callback.Params {
				all.raise(&all.parameters[callback.Index][j], displaced)
			}
		}
	}
}

func (all *nullness) pointerSize() icfg.Operand {
	return icfg.Operand{Kind: icfg.Constant, Width: all.width, Value: uint64(all.width / 8)}
}

// written returns the level of what n writes to its register.
func (all *nullness) written(n *icfg.Node) level {
	switch n.Kind {
	case icfg.Alloc:
		return valid
	case icfg.Undefine: // to use it is a fault of another kind, but it may well be zero
		if all.infoOf(n.Func).liveness().IsLive(n.Succs[0], n.Dst) {
			return nullable
		}
		return valid
	case icfg.Move:
		return all.operand(n, 0)
	case icfg.Load:
		return all.loadedBy(n)
	case icfg.ReturnSite:
		return all.resultOf(all.infoOf(n.Func).Preds(n)[0])
	case icfg.Assign:
		if n.Op == term.OpIte {
			return max(all.operand(n, 1), all.operand(n, 2))
		}
		moves := n.Pointers == icfg.Advance || (n.Op == term.OpAdd || n.Op == term.OpSub) && n.Args[1].Kind == icfg.Constant
		if moves && all.operand(n, 0) == valid {
			return valid
		}
		if moves && n.Args[1].Kind == icfg.Constant && n.Args[1].Value == 0 {
			return all.operand(n, 0)
		}
	}
	return displaced
}

// loadedBy returns the level of the memory that n accesses.
func (all *nullness) loadedBy(n *icfg.Node) level {
	if variable := all.variableOf(n); variable != nil {
		return *variable
	}
	if classOfType(n.Type) == 0 || all.memory.isTainted(n) {
		return displaced
	}
	return nullable
}

// resultOf returns the level of what a call returns.
func (all *nullness) resultOf(call *icfg.Node) level {
	result := valid
	if _, areAll := all.targetsOf(call); !areAll {
		result = nullable // the callee may be unseen
	}
	for _, f := range all.callees(call) {
		switch {
		case f.IsExternal():
			result = max(result, nullable)
		case f.Model:
			result = max(result, all.resultOfLibrary(call, f))
		case isIndirect(call) && !all.fits(call, f):
			result = displaced
		default:
			result = max(result, all.results[f.Index])
		}
	}
	return result
}

func (all *nullness) resultOfLibrary(call *icfg.Node, f *icfg.Function) level {
	c := semantics.ContractOf(f)
	if c == nil {
		return displaced
	}
	givesPointer := len(c.Result.Into) > 0 || c.Result.Lent || !c.Result.Bounded && (c.Acquires == semantics.Memory || c.Acquires == semantics.Handle)
	// MAP_FAILED and SIG_ERR are small numbers.
	if !givesPointer || c.Result.Lent && (c.Acquires == semantics.Mapping || c.Does(semantics.Call)) {
		return displaced
	}
	result := nullable
	for _, position := range c.Result.Into {
		if i := semantics.OperandAt(f, position); i < len(call.Args) && !isDereferencedBy(c.Operand(f, i)) {
			result = max(result, all.operand(call, i))
		}
	}
	return result
}

func isDereferencedBy(p semantics.Parameter) bool { return p.NeedsNonNull() && p.Size == 0 }

func (all *nullness) operand(n *icfg.Node, i int) level {
	switch o := n.Args[i]; {
	case o.Kind == icfg.SiteAddress || o.Kind == icfg.FuncAddress:
		return valid
	case o.Kind == icfg.Constant && o.Value == 0:
		return nullable
	case o.Width != all.width || isInteger(n, i):
		return displaced
	}
	r := n.Args[i].Reg
	held := all.registers[n.Func.Index][r]
	if held == valid || held <= all.excludedAt(use{n, r}) {
		return valid
	}
	return held
}

// excludedAt returns the highest level of which, on every path to a use, only the valid pointers
// get there. That is nullable after a test for zero, and displaced after a dereference.
func (all *nullness) excludedAt(u use) level {
	ceiling, known := all.ceilings[u]
	if !known {
		ceiling = all.searchBackwards(u)
		all.ceilings[u] = ceiling
	}
	return ceiling
}

func (all *nullness) searchBackwards(u use) level {
	info := all.infoOf(u.node.Func)
	if info.setsJump {
		return valid
	}
	ceiling, seen := displaced, map[*icfg.Node]bool{u.node: true}
	for work := []*icfg.Node{u.node}; len(work) > 0; work = work[1:] {
		if work[0] == u.node.Func.Entry() {
			return valid
		}
		for _, before := range info.returning.Preds(work[0]) {
			switch {
			case before.Dst == u.register:
				return valid
			case dereferences(before, u.register):
			case findsNonZero(before, work[0], u.register):
				ceiling = nullable
			case !seen[before]:
				seen[before], work = true, append(work, before)
			}
		}
	}
	return ceiling
}

func holds(o icfg.Operand, r icfg.Reg) bool { return o.Kind == icfg.InRegister && o.Reg == r }

// dereferences reports whether no run gets past n with a null pointer in r.
func dereferences(n *icfg.Node, r icfg.Reg) bool {
	if n.Kind == icfg.Load || n.Kind == icfg.Store {
		return holds(n.Args[0], r)
	}
	f := n.Callee()
	if c := semantics.ContractOf(f); c != nil && c.OnlyReads() {
		// Only the first argument is surely read: strstr(s, t) need not look at t.
		return len(n.Args) == 2 && holds(n.Args[1], r) && isDereferencedBy(c.Operand(f, 1))
	}
	return false
}

// findsNonZero reports whether the edge from n to next is taken only if r is not zero.
func findsNonZero(n, next *icfg.Node, r icfg.Reg) bool {
	return testsForZero(n, r) && (next == n.Succs[0]) == (n.Op == term.OpNe)
}

// findsZero reports whether the edge from n to next is taken only if r is zero.
func findsZero(n, next *icfg.Node, r icfg.Reg) bool {
	return testsForZero(n, r) && !findsNonZero(n, next, r)
}

func testsForZero(n *icfg.Node, r icfg.Reg) bool {
	return n.Kind == icfg.Branch && (n.Op == term.OpEq || n.Op == term.OpNe) && n.Succs[0] != n.Succs[1] &&
		holds(n.Args[0], r) && n.Args[1].Kind == icfg.Constant && n.Args[1].Value == 0
}
