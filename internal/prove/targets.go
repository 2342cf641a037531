package prove

// This file resolves calls through pointers, and so finds all the callers of a callback. It follows a
// pointer backwards, without regard to control flow, through registers, parameters, results, static
// variables and members, of which each stands for that of every object: the field-based analysis of
// Heintze and Tardieu (PLDI 2001). Where it loses the pointer, any function that fits may be called.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// targetSet is the functions that a pointer may lead to. Unless areAll, it may lead to unseen code too.
type targetSet struct {
	functions []*icfg.Function
	areAll    bool
	// isMixed says that the functions include those that other pointers, perhaps of other types, lead to.
	isMixed bool
}

// callTable is what has been found of the calls through pointers.
type callTable struct {
	targets map[*icfg.Node]targetSet
	callers map[*icfg.Function][]*icfg.Node
	// stores are those that may write a pointer to a function.
	stores []*icfg.Node
	// These are nil until they are needed.
	copiedOver     map[*record]bool
	givenToLibrary map[*icfg.Function]bool
	// copiesFunctions is found with copiedOver: see givesFunctionsAsBytes.
	copiesFunctions bool
}

// targetsOf returns the functions that a call may run, and whether it can run no unseen code besides.
func (p *Prover) targetsOf(call *icfg.Node) (targets []*icfg.Function, areAll bool) {
	set, known := p.calls.targets[call]
	if f := call.Callee(); !known && f != nil {
		set = targetSet{functions: []*icfg.Function{f}, areAll: p.calleeOf(call) == f}
	} else if !known {
		set = p.functionsIn(call, 0)
		// The engine makes a call that does not fit, as a processor does.
		if set.isMixed && !p.options.Exact {
			set.functions = slices.DeleteFunc(set.functions, func(f *icfg.Function) bool { return !p.fits(call, f) })
		}
	}
	p.calls.targets[call] = set
	return set.functions, set.areAll
}

// fits reports whether a call through a pointer gives f all its parameters, and takes no result that f lacks.
func (p *Prover) fits(call *icfg.Node, f *icfg.Function) bool {
	result, width := call.Succs[0].Dst, p.infoOf(f).resultWidth
	if width == 0 && isScalar(f.Result) {
		width = uint8(8 * f.Result.Size) // it has no return statement, as one that exits need not
	}
	lacksResult := result != icfg.NoReg && !f.IsExternal() && width != call.Func.Regs[result].Width
	return !lacksResult && len(call.Args)-1 >= len(f.Params)
}

// functionsIn returns those that an operand may be the address of.
func (p *Prover) functionsIn(n *icfg.Node, operand int) targetSet {
	flow := backwardFlow{Prover: p, seen: map[register]bool{}}
	if operand == 0 {
		flow.call = n
	}
	flow.add(n.Func, n.Args[operand])
	for ; len(flow.work) > 0 && !flow.isLost; flow.work = flow.work[1:] {
		flow.follow(flow.work[0])
	}
	set := targetSet{functions: flow.functions, areAll: true, isMixed: flow.isMixed}
	if flow.isLost {
		all := slices.DeleteFunc(slices.Clone(p.graph.Program().Functions), func(f *icfg.Function) bool { return !f.AddressTaken })
		set = targetSet{functions: all, isMixed: true}
	}
	set.areAll = set.areAll && !slices.ContainsFunc(set.functions, func(f *icfg.Function) bool { return p.mayBeReplaced(f.Weak && !f.Model) })
	return set
}

type backwardFlow struct {
	*Prover
	call      *icfg.Node // of the pointer, if that is how it is used
	functions []*icfg.Function
	work      []register
	seen      map[register]bool
	isLost    bool
	isMixed   bool // see targetSet
}

func (flow *backwardFlow) add(f *icfg.Function, o icfg.Operand) {
	switch r := (register{f, o.Reg}); {
	case o.Kind == icfg.FuncAddress && !slices.Contains(flow.functions, o.Func):
		flow.functions = append(flow.functions, o.Func)
	case o.Kind == icfg.InRegister && !flow.seen[r]:
		flow.seen[r], flow.work = true, append(flow.work, r)
	}
}

func (flow *backwardFlow) follow(r register) {
	f := r.function
	flow.isLost = flow.isLost || f.Model
	if i := slices.Index(f.Params, r.reg); i >= 0 && !f.Model {
		flow.followParameter(f, i)
	}
	for _, n := range flow.infoOf(f).writersOf(r.reg) {
		switch {
		case n.Kind == icfg.Undefine:
		case n.Kind == icfg.Move:
			flow.add(f, n.Args[0])
		case n.Kind == icfg.Assign && n.Op == term.OpIte:
			flow.add(f, n.Args[1])
			flow.add(f, n.Args[2])
		case n.Kind == icfg.Load:
			flow.followLoad(n)
		case n.Kind == icfg.Call && isDefinedByUser(flow.calleeOf(n)):
			for _, end := range n.Callee().Nodes {
				if end.Kind == icfg.Return && len(end.Args) > 0 {
					flow.add(end.Func, end.Args[0])
				}
			}
		default:
			flow.isLost = true
		}
	}
}

func isDefinedByUser(f *icfg.Function) bool { return f != nil && !f.Model && !f.IsExternal() }

func (flow *backwardFlow) followParameter(f *icfg.Function, i int) {
	calls := flow.graph.Callers(f)
	if f.AddressTaken || flow.isCalledFromOutside(f) || len(calls) == 0 {
		flow.isLost = true
		return
	}
	for _, call := range calls {
		if call.Callee() == f && i+1 < len(call.Args) {
			flow.add(call.Func, call.Args[i+1])
		}
	}
}

func (flow *backwardFlow) followLoad(n *icfg.Node) {
	at, read := placeOf(n), flow.types().accessOf(n)
	if stores, areAll := flow.storesTo(at); areAll {
		for _, store := range stores {
			flow.add(store.Func, store.Args[1])
		}
		flow.addInitial(at.site, func(offset int64) bool { return offset == at.offset })
		return
	}
	if table := flow.originsOf(n.Func); table != nil {
		if site := table.of(n.Args[0]).soleSite(); site != nil && flow.unseen.IsConstant(site) && !flow.mayBeReplaced(site.Weak) {
			flow.addInitial(site, func(int64) bool { return true })
			flow.isMixed = flow.isMixed || !isFunctionPointer(elementOf(site.Type))
			return
		}
	}
	if read.kind != namedMember || !isFunctionPointer(n.Type) || !flow.unseen.IsClosed() || read.record.isInLibrary() || flow.taint().exposedNames[n.Member.Name] || flow.isCopiedOver(read.record) {
		flow.isLost = true
		return
	}
	flow.isMixed = true
	for _, store := range flow.storesOfFunctions() {
		if flow.types().mayAlias(flow.types().accessOf(store), read) {
			flow.add(store.Func, store.Args[1])
		}
	}
	for _, site := range flow.graph.Program().Sites {
		flow.addInitial(site, func(offset int64) bool {
			return flow.types().mayHaveMemberAt(site.Type, offset, read) && !flow.isOfOtherType(site, offset, read.record)
		})
	}
}

// isOfOtherType reports whether a function in a static object of other structs takes fewer arguments
// than the call gives. Its member then ends no common initial sequence with one of the record's.
func (flow *backwardFlow) isOfOtherType(site *icfg.Site, offset int64, r *record) bool {
	if flow.types().isCast(r) || r.isInUnion || flow.call == nil || !isRecord(elementOf(site.Type)) {
		return false
	}
	f := site.Relocs[slices.IndexFunc(site.Relocs, func(r icfg.Reloc) bool { return r.Offset == offset })].Value.Func
	return isDefinedByUser(f) && f.Varargs == icfg.NoReg && len(f.Params) < len(flow.call.Args)-1 && !slices.Contains(flow.types().recordsIn(site.Type), r)
}

// isCopiedOver reports whether a block that is not of its own type may be copied to a struct that has a record in it.
func (p *Prover) isCopiedOver(r *record) bool {
	if p.calls.copiedOver == nil {
		p.calls.copiedOver = map[*record]bool{}
		p.calls.copiesFunctions = slices.ContainsFunc(p.graph.Program().Nodes, p.givesFunctionsAsBytes)
		for _, n := range p.graph.Program().Nodes {
			to := 0
			if c := semantics.ContractOf(n.Callee()); c != nil && c.Does(semantics.Copy) && len(n.Args) > 2 && c.Operand(n.Callee(), 1).Use.Has(semantics.Write) {
				to = 1
			} else if n.Kind != icfg.Copy || n.Func.Model {
				continue
			}
			if t, from := p.pointeeOf(n, to), p.pointeeOf(n, to+1); isRecord(t) && (to == 1 || from != nil) && (!isRecord(from) || p.types().recordOf(from) != p.types().recordOf(t)) {
				for _, part := range p.types().recordsIn(t) {
					p.calls.copiedOver[part] = true
				}
			}
		}
	}
	return p.calls.copiedOver[r] || p.calls.copiesFunctions
}

// givesFunctionsAsBytes reports whether n is a call that may copy pointers to functions from or to no struct.
func (p *Prover) givesFunctionsAsBytes(n *icfg.Node) bool {
	for i := 1; n.Kind == icfg.Call && !n.Func.Model && i < len(n.Args); i++ {
		if isFunctionPointer(p.pointeeOf(n, i)) && takesBytes(n.Callee(), i) {
			return true
		}
	}
	return false
}

func (flow *backwardFlow) addInitial(site *icfg.Site, isChosen func(offset int64) bool) {
	for _, r := range site.Relocs {
		if r.Value.Kind == icfg.FuncAddress && isChosen(r.Offset) {
			flow.add(nil, r.Value)
		}
	}
}

// mayHaveMemberAt reports whether the scalar at an offset in a type may be read by an access to a member.
func (table *typeTable) mayHaveMemberAt(t *icfg.Type, offset int64, read access) bool {
	for {
		if t = elementOf(t); t == nil || t.Kind != icfg.Struct || t.Size == 0 {
			// A literal of no type, a union, or scalars that are cast to the struct.
			return t == nil || isRecord(t) || table.mayHoldRecord(scalarClassOf(t), read.record)
		}
		offset %= t.Size
		i := slices.IndexFunc(t.Fields, func(f icfg.Field) bool { return f.Offset <= offset && offset < f.Offset+f.Type.Size })
		if i < 0 {
			return true
		}
		if r, part := table.recordOf(t), elementOf(t.Fields[i].Type); isScalar(part) {
			return table.mayAlias(access{kind: namedMember, scalar: scalarClassOf(part), record: r, position: r.positions[i]}, read)
		}
		t, offset = t.Fields[i].Type, offset-t.Fields[i].Offset
	}
}

func isFunctionPointer(t *icfg.Type) bool {
	return t != nil && t.Kind == icfg.Pointer && t.Elem.Kind == icfg.Func
}

// storesOfFunctions returns those of a pointer to a function, or of one to void through an untyped
// address, in a union or in a struct that is cast.
func (p *Prover) storesOfFunctions() []*icfg.Node {
	if p.calls.stores == nil {
		program := p.graph.Program()
		hidesFunctions := p.types().castsFunctionSlots || slices.ContainsFunc(program.Nodes, p.untypesFunction) || slices.ContainsFunc(program.Sites, startsWithUntypedFunction)
		p.calls.stores = slices.DeleteFunc(slices.Clone(program.Nodes), func(n *icfg.Node) bool {
			isUntyped := isVoidPointer(n.Type) && (n.Member == nil || n.InUnion || p.types().isCast(p.types().recordOf(n.Member.Record)))
			return n.Kind != icfg.Store || n.Func.Model || !isFunctionPointer(n.Type) && (!isUntyped || !hidesFunctions)
		})
	}
	return p.calls.stores
}

// untypesFunction reports whether n hands on a pointer to a function as one to void. A result that points
// to const void does not count: that is how a value's identity is given out, to be printed or hashed.
func (p *Prover) untypesFunction(n *icfg.Node) bool {
	if n.Kind == icfg.Return && isVoidPointer(n.Func.Result) && n.Func.Result.Const {
		return false
	}
	return slices.ContainsFunc(untypedOperands(n), func(i int) bool {
		to := p.pointeeOf(n, i)
		return n.Args[i].Kind == icfg.FuncAddress || to != nil && to.Kind == icfg.Func
	})
}

func startsWithUntypedFunction(site *icfg.Site) bool {
	return !site.Model && slices.ContainsFunc(site.Relocs, func(r icfg.Reloc) bool {
		t, _ := site.Type.ScalarAt(r.Offset)
		return r.Value.Kind == icfg.FuncAddress && isVoidPointer(t)
	})
}

// libraryMayCall reports whether the C library may be given f to call.
func (p *Prover) libraryMayCall(f *icfg.Function) bool {
	return p.unseen.LibraryMayCall(f) && (p.options.Exact || p.hooksLibrary || !p.unseen.IsClosed() || p.isGivenToLibrary(f))
}

func (p *Prover) isGivenToLibrary(f *icfg.Function) bool {
	if p.calls.givenToLibrary == nil {
		p.calls.givenToLibrary = p.findGivenToLibrary()
	}
	return p.calls.givenToLibrary[f]
}

// findGivenToLibrary counts every function that is handed to it, or put in one of its structs.
func (p *Prover) findGivenToLibrary() map[*icfg.Function]bool {
	given, program := map[*icfg.Function]bool{}, p.graph.Program()
	add := func(n *icfg.Node, operand int) {
		for _, f := range p.functionsIn(n, operand).functions {
			given[f] = true
		}
	}
	readsSlots := slices.ContainsFunc(program.Functions, func(f *icfg.Function) bool {
		c := semantics.ContractOf(f)
		return c != nil && c.Does(semantics.Call) && c.Does(semantics.Indirect)
	})
	if readsSlots && slices.ContainsFunc(program.Nodes, p.givesFunctionsAsBytes) {
		for _, f := range program.Functions {
			given[f] = f.AddressTaken
		}
	}
	for _, n := range p.storesOfFunctions() {
		// A store that names nothing may go through the address of a member, such as &action.sa_handler.
		if n.Member != nil && p.types().recordOf(n.Member.Record).isInLibrary() || n.Member == nil && readsSlots && p.mayBeInMember(n) {
			add(n, 1)
		}
	}
	for _, n := range program.Nodes {
		for i := 1; n.Kind == icfg.Call && i < len(n.Args); i++ {
			isMeant := func(f *icfg.Function) bool { return f.Model && mayTakeFunction(f, i) }
			if n.Func.Model {
				if o := n.Args[i]; o.Kind == icfg.FuncAddress {
					given[o.Func] = true // a destructor
				}
			} else if targets, _ := p.targetsOf(n); slices.ContainsFunc(targets, isMeant) {
				add(n, i)
			}
		}
	}
	for _, site := range program.Sites {
		if site.Type == nil || site.Model || slices.ContainsFunc(p.types().recordsIn(site.Type), (*record).isInLibrary) {
			for _, r := range site.Relocs {
				given[r.Value.Func] = true
			}
		}
	}
	return given
}

// mayBeInMember reports whether a Store may go to anything but a variable that is made of no structs.
func (p *Prover) mayBeInMember(store *icfg.Node) bool {
	site := icfg.Referents(store.Func)(store.Args[0])
	return site == nil || site.Type == nil || isRecord(elementOf(site.Type))
}

// mayTakeFunction reports whether an operand of a call of the library's f may be a function to call.
func mayTakeFunction(f *icfg.Function, operand int) bool {
	if operand <= len(f.Params) && f.Regs[f.Params[operand-1]].Type != nil {
		return isFunctionPointer(f.Regs[f.Params[operand-1]].Type)
	}
	c := semantics.ContractOf(f)
	return c == nil || c.Operand(f, operand).Use.Has(semantics.Call)
}

// isCalledFromOutside reports whether code that is not in the program may call f by its name.
func (p *Prover) isCalledFromOutside(f *icfg.Function) bool {
	program := p.graph.Program()
	isNamed := !f.Internal && !program.IsMain(f) && (!f.Hidden || p.mayNameHidden)
	return isNamed && (!p.unseen.IsClosed() || p.hooksLibrary && p.unseen.LibraryMayCall(f)) ||
		slices.Contains(program.Constructors, f) || slices.Contains(program.Destructors, f)
}

// isEntered reports whether something other than a call in the program, or the start of main, may run f.
func (p *Prover) isEntered(f *icfg.Function) bool {
	return p.isCalledFromOutside(f) || p.libraryMayCall(f) || f.AddressTaken && p.mayInterrupt(f)
}

// mayInterrupt reports whether the program has no use for f but to list it, as in a vector table.
func (p *Prover) mayInterrupt(f *icfg.Function) bool {
	return !p.installsHandlers && slices.Contains(p.handlers(), f) || !slices.ContainsFunc(p.callsOf(f), isIndirect)
}

func isIndirect(call *icfg.Node) bool { return call.Callee() == nil }

// callsOf returns those in the program that may run f. It leaves out the library's calls through pointers.
func (p *Prover) callsOf(f *icfg.Function) []*icfg.Node {
	calls, known := p.calls.callers[f]
	if !known {
		calls = slices.DeleteFunc(slices.Clone(p.graph.Callers(f)), func(n *icfg.Node) bool {
			if n.Kind != icfg.Call || n.Func.Model && isIndirect(n) {
				return true
			}
			targets, _ := p.targetsOf(n)
			return !slices.Contains(targets, f)
		})
		p.calls.callers[f] = calls
	}
	return calls
}

// knowsCallers reports whether f is called, and only from the user's code.
func (p *Prover) knowsCallers(f *icfg.Function) bool {
	calls := p.callsOf(f)
	return len(calls) > 0 && !p.isEntered(f) && !slices.ContainsFunc(calls, func(n *icfg.Node) bool { return n.Func.Model })
}
