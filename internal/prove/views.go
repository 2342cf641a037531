package prove

// This file shows that some members of a struct are written only by name, but for whole structs that
// are copied or cleared. It finds every register that may point into such a struct, by following
// pointers backwards to where they were made and forwards to where they are used, without regard
// to control flow. A member stands for that of every object, as in targets.go.

import (
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// views is the search for the pointers into the objects of a record.
type views struct {
	*Prover
	record  *record
	members []access

	// isCleared says that an object may be filled with zeros, and isLost that it may be written otherwise.
	isCleared, isLost bool
	isAllocated       bool                // some object is on the heap
	copies            map[*icfg.Node]bool // of whole objects

	forwards, backwards map[register]bool
	work                []func()
	untyped             map[slotClass]bool // the memory whose accesses as another type have been followed
	contains            map[*icfg.Type]bool
	// holders are the structs that have the record in them. For untypesSlots, see [views.findUntypedSlots].
	holders      func() []*icfg.Type
	untypesSlots func() bool
}

// slotClass is a class of lvalues of one type, in a union or not.
type slotClass struct {
	access access
	t      *icfg.Type
	union  *record
	isRead bool // and not written
}

func (p *Prover) findViews(r *record, members []access) *views {
	v := &views{
		Prover: p, record: r, members: members, copies: map[*icfg.Node]bool{},
		forwards: map[register]bool{}, backwards: map[register]bool{}, untyped: map[slotClass]bool{}, contains: map[*icfg.Type]bool{},
	}
	v.holders = sync.OnceValue(func() []*icfg.Type {
		return slices.DeleteFunc(slices.Clone(p.types().all), func(t *icfg.Type) bool { return !isRecord(t) || !v.isIn(t) })
	})
	v.untypesSlots = sync.OnceValue(v.findUntypedSlots)
	v.isLost = v.castsSlots()
	for _, f := range p.graph.Program().UserFunctions() {
		v.seed(f)
	}
	for _, site := range p.graph.Program().Sites {
		v.checkInitialPointers(site)
	}
	for ; len(v.work) > 0 && !v.isLost; v.work = v.work[1:] {
		v.work[0]()
	}
	return v
}

// isIn reports whether the objects of a type have the record in them.
func (v *views) isIn(t *icfg.Type) bool {
	is, known := v.contains[t]
	if !known {
		is = slices.Contains(v.types().recordsIn(t), v.record)
		v.contains[t] = is
	}
	return is
}

func (v *views) isPointerTo(t *icfg.Type) bool {
	return t != nil && t.Kind == icfg.Pointer && v.isIn(t.Elem)
}

// checkInitialPointers gives up on a variable that starts with the address of such an object as
// another type, or with that of another object as this type.
func (v *views) checkInitialPointers(site *icfg.Site) {
	for _, r := range site.Relocs {
		if t, _ := site.Type.ScalarAt(r.Offset); r.Value.Kind == icfg.SiteAddress {
			v.isLost = v.isLost || v.isIn(r.Value.Site.Type) != v.isPointerTo(t)
		}
	}
}

func (v *views) seed(f *icfg.Function) {
	for r, declared := range f.Regs {
		if v.isPointerTo(declared.Type) {
			v.back(register{f, icfg.Reg(r)})
		}
	}
	for _, n := range f.Nodes {
		switch {
		case n.Kind == icfg.Alloc && v.isIn(n.Site.Type):
			v.forward(register{f, n.Dst})
		case n.Kind == icfg.Load && v.isPointerTo(n.Type):
			v.isLost = v.isLost || v.isExposed(n)
			v.forward(register{f, n.Dst})
		case n.Kind == icfg.Store && v.isPointerTo(n.Type):
			v.backFrom(n, 1)
		case n.Kind == icfg.Return && len(n.Args) > 0 && v.isPointerTo(f.Result):
			v.backFrom(n, 0)
		}
		if n.Member != nil && v.isIn(n.Member.Record) {
			v.backFrom(n, 0)
		}
		if v.leavesMember(n) {
			v.forward(register{f, n.Dst})
		}
		for i, o := range n.Args {
			if o.Kind == icfg.SiteAddress && v.isIn(o.Site.Type) {
				v.use(n, i)
			}
		}
	}
}

func (v *views) forward(r register) {
	if v.forwards[r] || r.reg == icfg.NoReg {
		return
	}
	v.forwards[r], v.work = true, append(v.work, func() {
		for _, n := range v.infoOf(r.function).readersOf(r.reg) {
			for i, o := range n.Args {
				if holds(o, r.reg) {
					v.use(n, i)
				}
			}
		}
	})
}

// use looks at what n does with an operand that may point into an object.
func (v *views) use(n *icfg.Node, i int) {
	switch {
	case n.Kind == icfg.Load, n.Kind == icfg.Branch, n.Kind == icfg.Free, n.Kind == icfg.Assign && (n.Op.IsComparison() || n.Pointers == icfg.Distance):
		v.copies[n] = v.copies[n] || n.Kind == icfg.Load && v.isIn(n.Type)
	case n.Kind == icfg.Store && i == 0:
		v.checkStore(n)
	case n.Kind == icfg.Store:
		v.followStored(n)
	case n.Kind == icfg.Copy:
		v.checkCopy(n, i, 0, 1, 2)
	case n.Kind == icfg.Fill:
		v.checkFill(n, 0, n.Args[1], 2)
	case n.Kind == icfg.Call:
		v.pass(n, i)
	case n.Kind == icfg.Return:
		v.giveBack(n)
	case n.Kind == icfg.Move || n.Kind == icfg.Assign:
		if !v.selectsOtherMember(n) {
			v.forward(register{n.Func, n.Dst})
		}
	default:
		v.isLost = true
	}
}

func (v *views) checkStore(n *icfg.Node) {
	a := v.types().accessOf(n)
	switch {
	case v.isIn(n.Type):
		v.copies[n] = true
	case (a.isBytes() || a.kind == memberBytes || a.kind == partOfUnion) && v.isOtherPart(n):
		// It stays within its member, which has none of those in question.
	case a.record != v.record:
		v.isLost = v.isLost || slices.ContainsFunc(v.members, func(m access) bool { return v.types().mayAlias(a, m) && (a.record == nil || !v.isOtherPart(n)) })
	}
}

// isOtherPart reports whether a Store names a member of a struct that holds the record, or lies in it. Any
// other struct is a view of the record's bytes.
func (v *views) isOtherPart(n *icfg.Node) bool {
	if n.Member == nil {
		return false
	}
	isPartOf := func(t *icfg.Type) bool {
		return slices.Contains(v.types().recordsIn(t), v.types().recordOf(n.Member.Record))
	}
	holder := v.pointeeOf(n, 0)
	return v.isIn(n.Member.Record) || isPartOf(v.record.shape) || v.isIn(holder) && isPartOf(holder)
}

// selectsOtherMember reports whether n computes the address of a part that has none of the members in question.
func (v *views) selectsOtherMember(n *icfg.Node) bool {
	if n.Kind != icfg.Assign || n.Pointers == icfg.Advance && n.Array == nil {
		return false
	}
	if n.Array != nil || n.Pointers == icfg.Text {
		return n.Array != nil && v.isOtherArray(n)
	}
	holder := v.pointeeOf(n, 0)
	if n.Op != term.OpAdd || n.Args[1].Kind != icfg.Constant || holder == nil {
		return false
	}
	offset := int64(n.Args[1].Value)
	i := slices.IndexFunc(holder.Fields, func(f icfg.Field) bool { return f.Offset == offset })
	if i < 0 || holder.Kind != icfg.Struct || v.isIn(holder.Fields[i].Type) || v.precedesMember(holder, offset) && v.overruns(n, holder.Fields[i].Type.Kind, holder.Fields[i].Type.Size) {
		return false
	}
	r := v.types().recordOf(holder)
	return r != v.record || !slices.ContainsFunc(v.members, func(m access) bool { return m.position == r.positions[i] })
}

// isOtherArray reports whether the array that n subscripts, or makes a pointer of, has none of the members in question.
func (v *views) isOtherArray(n *icfg.Node) bool {
	array := n.Array
	mayBeMember := slices.ContainsFunc(v.members, func(m access) bool {
		t := v.record.shape.Fields[slices.Index(v.record.positions, m.position)].Type
		return t.Kind == icfg.Array && elementOf(t).Size <= array.ElemSize
	})
	// One of no elements before other members marks the start of a block of them.
	isMarker := array.Length == 0 && !array.Last
	isOverrun := array.Length > 0 && !array.Last && array.Use == icfg.Decay && v.overruns(n, icfg.Array, array.Length*array.ElemSize)
	return array.ElemSize > 0 && array.ElemSize < v.record.shape.Size && !mayBeMember && !isMarker && !isOverrun
}

// pointeeOf returns the type, without its array dimensions, that an operand is declared or seen to point to, or nil.
func (p *Prover) pointeeOf(n *icfg.Node, operand int) *icfg.Type {
	switch o := n.Args[operand]; {
	case o.Kind == icfg.SiteAddress && o.Value == 0:
		return elementOf(o.Site.Type)
	case o.Kind != icfg.InRegister:
		return nil
	}
	t, writers := n.Func.Regs[n.Args[operand].Reg].Type, p.infoOf(n.Func).writersOf(n.Args[operand].Reg)
	if t == nil && len(writers) == 1 {
		switch w := writers[0]; {
		case w.Kind == icfg.Alloc:
			return elementOf(w.Site.Type)
		case w.Kind == icfg.Load:
			t = w.Type
		case w.Kind == icfg.Move, w.Pointers == icfg.Advance && w.Array == nil:
			return p.pointeeOf(w, 0)
		case w.Kind == icfg.Assign:
			return p.selectedBy(w)
		}
	}
	if t == nil || t.Kind != icfg.Pointer {
		return nil
	}
	return elementOf(t.Elem)
}

// selectedBy returns the type, without its array dimensions, of the member whose address an Assign computes, or nil.
func (p *Prover) selectedBy(n *icfg.Node) *icfg.Type {
	if n.Op != term.OpAdd || n.Args[1].Kind != icfg.Constant {
		return nil
	}
	if holder := p.pointeeOf(n, 0); holder != nil {
		for _, f := range holder.Fields {
			if f.Offset == int64(n.Args[1].Value) {
				return elementOf(f.Type)
			}
		}
	}
	return nil
}

// isWhole reports whether a block of n covers whole objects of a type that has the record in it.
func (v *views) isWhole(n *icfg.Node, pointer, size int) bool {
	t := v.pointeeOf(n, pointer)
	return v.isIn(t) && t.Size > 0 && v.isMultiple(n, size, t.Size)
}

func (v *views) isMultiple(n *icfg.Node, operand int, of int64) bool {
	o := n.Args[operand]
	if o.Kind != icfg.InRegister {
		return o.Kind == icfg.Constant && o.Value%uint64(of) == 0
	}
	writers := v.infoOf(n.Func).writersOf(o.Reg)
	return len(writers) == 1 && writers[0].Kind == icfg.Assign && writers[0].Op == term.OpMul && n.Func.Regs[o.Reg].Name == "" &&
		(v.isMultiple(writers[0], 0, of) || v.isMultiple(writers[0], 1, of))
}

func (v *views) checkCopy(n *icfg.Node, used, to, from, size int) {
	v.copies[n] = true
	if used == to {
		isAlike := v.isWhole(n, to, size) && v.isWhole(n, from, size) && v.types().recordOf(v.pointeeOf(n, to)) == v.types().recordOf(v.pointeeOf(n, from))
		v.isLost = v.isLost || !isAlike
	}
}

func (v *views) checkFill(n *icfg.Node, to int, with icfg.Operand, size int) {
	v.isCleared = true
	isZero := with.Kind == icfg.Constant && with.Value == 0
	// What is cleared as untyped memory in the function that allocates it is as from calloc.
	isNew := v.originsOf(n.Func).of(n.Args[to]).isOnlyNew() && !v.isIn(v.pointeeOf(n, to)) && v.isAllocationSize(n, to, size)
	v.isLost = v.isLost || !isZero || !v.isWhole(n, to, size) && !isNew
}

// isAllocationSize reports whether a block of n has the size that the call which gave its pointer was asked for.
func (v *views) isAllocationSize(n *icfg.Node, pointer, size int) bool {
	if n.Args[pointer].Kind != icfg.InRegister {
		return false
	}
	return !slices.ContainsFunc(v.infoOf(n.Func).writersOf(n.Args[pointer].Reg), func(w *icfg.Node) bool {
		return w.Kind != icfg.Undefine && (w.Kind != icfg.Call || !slices.Contains(w.Args, n.Args[size]))
	})
}

// followStored follows a pointer that is stored, to every load that may fetch it as another type.
func (v *views) followStored(store *icfg.Node) {
	written := slotClass{access: v.types().accessOf(store), t: store.Type}
	if store.InUnion && store.Member != nil {
		written.union = v.types().recordOf(store.Member.Record)
	}
	isTyped := written.union == nil && v.isPointerTo(store.Type)
	if v.isLost = v.isLost || !isTyped && v.isReadOutside(store); v.untyped[written] {
		return
	}
	v.untyped[written] = true
	for _, n := range v.graph.Program().Nodes {
		if n.Kind == icfg.Load && (isTyped && v.viewsSlot(n, store) || !isTyped && v.mayFetch(n, store)) {
			v.forward(register{n.Func, n.Dst})
		}
	}
}

// isLikeUntyped reports whether two scalars are numbers alike, or pointers to the same kind of thing.
func isLikeUntyped(t, u *icfg.Type) bool {
	return t.Kind == u.Kind && (t.Kind != icfg.Pointer || t.Elem.Kind == u.Elem.Kind && t.Elem.Size == u.Elem.Size)
}

func (v *views) pass(call *icfg.Node, i int) {
	targets, areAll := v.targetsOf(call)
	if i > 0 && (!areAll && !v.unseen.IsClosed() || slices.ContainsFunc(targets, (*icfg.Function).IsExternal)) {
		v.passToUnseen(call, i)
	}
	for _, f := range targets {
		switch c := semantics.ContractOf(f); {
		case i == 0 || f.IsExternal():
		case c != nil:
			v.passToLibrary(call, f, i)
		case f.Model || i > len(f.Params):
			v.isLost = v.isLost || f.Model || f.Varargs != icfg.NoReg
		default:
			v.forward(register{f, f.Params[i-1]})
		}
	}
}

func (v *views) passToLibrary(call *icfg.Node, f *icfg.Function, i int) {
	c := semantics.ContractOf(f).At(call)
	const blockOperands = 4
	switch use := c.Operand(f, i).Use; {
	case (f.Name == "memcpy" || f.Name == "memmove") && len(call.Args) == blockOperands:
		v.checkCopy(call, i, 1, 2, 3)
	case f.Name == "memset" && len(call.Args) == blockOperands:
		v.checkFill(call, 1, call.Args[2], 3)
	case use.Has(semantics.Write | semantics.Keep | semantics.Pass):
		v.isLost = true
	case use.Has(semantics.Copy):
		v.copies[call] = true
	}
	if slices.Contains(c.Result.Into, i) {
		v.forward(register{call.Func, call.Succs[0].Dst})
	}
}

// giveBack follows a result to the callers, but that of an allocator: each call of one has an object of its own.
func (v *views) giveBack(end *icfg.Node) {
	f := end.Func
	if v.originsOf(f).result.isOnlyNew() && !v.returnsTyped(f) {
		return
	}
	v.isLost = v.isLost || !v.unseen.IsClosed() && v.isEntered(f) && !v.isHandle(end, 0, f.Result)
	for _, call := range v.callsOf(f) {
		v.forward(register{call.Func, call.Succs[0].Dst})
	}
}

// returnsTyped reports whether f itself uses as the record what it may return.
func (v *views) returnsTyped(f *icfg.Function) bool {
	return v.isPointerTo(f.Result) || slices.ContainsFunc(f.Regs, func(r icfg.Register) bool { return v.isPointerTo(r.Type) }) ||
		slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return n.Member != nil && v.isIn(n.Member.Record) })
}

func (v *views) backFrom(n *icfg.Node, operand int) {
	switch o := n.Args[operand]; o.Kind {
	case icfg.InRegister:
		v.back(register{n.Func, o.Reg})
	case icfg.SiteAddress:
		v.isLost = v.isLost || !v.isIn(o.Site.Type)
	case icfg.Constant:
		v.isLost = v.isLost || o.Value != 0
	}
}

// back looks for where a register gets a pointer that is used as one to the record.
func (v *views) back(r register) {
	t := r.function.Regs[r.reg].Type
	if v.backwards[r] {
		return
	}
	if v.isPointerToUnrelated(t) {
		v.isLost = v.isLost || startsWithBytes(t.Elem)
		return
	}
	v.isLost = v.isLost || t != nil && (t.Kind != icfg.Pointer || t.Elem.Kind != icfg.Opaque && !isRecord(elementOf(t.Elem)))
	v.backwards[r], v.work = true, append(v.work, func() { v.findSources(r) })
	v.forward(r)
}

func isPointerToOtherRecord(t *icfg.Type) bool {
	return t != nil && t.Kind == icfg.Pointer && isRecord(t.Elem)
}

// isPointerToUnrelated reports whether t points to a struct that neither has the record in it nor starts it.
func (v *views) isPointerToUnrelated(t *icfg.Type) bool {
	return isPointerToOtherRecord(t) && !v.isPointerTo(t) && !v.startsRecord(t.Elem)
}

// startsRecord reports whether the record begins with a struct of a type, so that a pointer to that may be cast back.
func (v *views) startsRecord(t *icfg.Type) bool { return v.types().startsWith(v.record.shape, t) }

func (v *views) findSources(r register) {
	f := r.function
	if i := slices.Index(f.Params, r.reg); i >= 0 {
		// What the library, or a caller outside, passes untyped may be any bytes.
		v.isLost = v.isLost || !v.isPointerTo(f.Regs[r.reg].Type) && (v.isCalledFromOutside(f) || v.isGivenToLibrary(f))
		for _, call := range v.callsOf(f) {
			if !call.Func.Model && i+1 < len(call.Args) {
				v.backFrom(call, i+1)
			}
		}
	}
	for _, n := range v.infoOf(f).writersOf(r.reg) {
		switch {
		case n.Kind == icfg.Undefine:
		case n.Kind == icfg.Alloc:
			v.isLost = v.isLost || !v.isIn(n.Site.Type)
		case n.Kind == icfg.Assign && n.Op == term.OpIte:
			v.backFrom(n, 1)
			v.backFrom(n, 2)
		case v.keepsObject(n) || n.Pointers == icfg.Advance:
			v.isLost = v.isLost || v.carvesOut(n)
			v.backFrom(n, 0)
		case n.Kind == icfg.Load:
			v.findStored(n)
		case n.Kind == icfg.Call:
			v.findResult(n)
		default:
			v.isLost = true
		}
	}
}

func (v *views) findStored(load *icfg.Node) {
	switch t := load.Type; {
	case v.isPointerTo(t) && !load.InUnion:
		v.findStoredUntyped(load)
	case v.isPointerToUnrelated(t):
		v.isLost = v.isLost || startsWithBytes(t.Elem)
	case isVoidPointer(t) && (v.startsInPool() || v.getsUntypedBlocks()), !isVoidPointer(t) && !isPointerToOtherRecord(t):
		v.isLost = true
	default:
		for _, n := range v.graph.Program().Nodes {
			// A number in a union is no address unless it is seen to be made of one.
			if n.Kind == icfg.Store && v.mayFetch(load, n) && n.Type.Kind == icfg.Pointer {
				v.backFrom(n, 1)
			}
		}
	}
}

// findStoredUntyped is for a Load of a pointer to the record.
func (v *views) findStoredUntyped(load *icfg.Node) {
	read := slotClass{access: v.types().accessOf(load), isRead: true}
	if v.untyped[read] {
		return
	}
	v.untyped[read] = true
	for _, n := range v.graph.Program().Nodes {
		if n.Kind == icfg.Store && v.viewsSlot(n, load) {
			v.backFrom(n, 1)
		}
	}
}

func (v *views) findResult(call *icfg.Node) {
	targets, areAll := v.targetsOf(call)
	// Unseen code may be an allocator that clears, or may give a buffer of bytes.
	v.isLost = v.isLost || !areAll
	for _, f := range targets {
		switch c := semantics.ContractOf(f); {
		case isDefinedByUser(f):
			for _, end := range f.Nodes {
				if end.Kind == icfg.Return && len(end.Args) > 0 {
					v.backFrom(end, 0)
				}
			}
		case c != nil && c.Result.Same:
			v.backFrom(call, semantics.OperandAt(f, c.Result.Into[0]))
		case givesNewObject(c) && !c.Does(semantics.Read) || f.Name == "realloc" || f.Name == "reallocarray":
			v.isAllocated, v.isCleared = true, v.isCleared || f.Name == "calloc"
			// A wrapper is given the blocks of every type, and each keeps its own.
			if c.Does(semantics.Copy) && len(call.Args) > 1 && !slices.ContainsFunc(call.Func.Params, func(r icfg.Reg) bool { return holds(call.Args[1], r) }) {
				v.backFrom(call, 1)
			}
		default:
			v.isLost = true
		}
	}
}

// blockAccess returns the class of a block that a node of the user's writes through an operand.
func (p *Prover) blockAccess(n *icfg.Node, operand int) access {
	if all := p.originsOf(n.Func); n.Func.Model || isRecord(p.pointeeOf(n, operand)) || all == nil || all.of(n.Args[operand]).isOnlyNew() {
		return access{}
	}
	return access{kind: plainBytes}
}

// isWrittenByName reports whether only stores that name a member, and blocks of whole structs, may change it.
func (p *Prover) isWrittenByName(member access) bool {
	is, known := p.writtenByName[member]
	if !known {
		if is = p.isSealed(member.record); is {
			found := p.findViews(member.record, []access{member})
			is = !found.isLost && (p.unseen.IsClosed() || found.isAllocated)
		}
		p.writtenByName[member] = is
	}
	return is
}
