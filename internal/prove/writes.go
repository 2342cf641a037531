package prove

// This file summarises what a call may write, by the classes of access.go, and which of its
// arguments it may keep. It is the side-effect analysis of Banning (POPL 1979), solved by a worklist
// over the functions below the first call that needs it.

import (
	"slices"

	"golang.org/x/tools/container/intsets"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// write is a class of stores to a static object that has escaped or, with no site, to any object that has.
type write struct {
	access access
	site   *icfg.Site
}

// writeSet holds indexes into writeTable.writes.
type writeSet = intsets.Sparse

// summary is what some code may do to the objects that exist when it starts.
type summary struct {
	shared writeSet
	// named are the writes to the static variables that only their names lead to.
	named   writeSet
	through []writeSet // by parameter, the writes to the object that it points into
	// captured are the parameters that it may store, return, free or compute with.
	captured parameterSet
	frees    bool
	// runsUnseen says that it may run unseen code, or see what such code has done beside it. That may
	// call the program's functions.
	runsUnseen bool

	callers map[*icfg.Function]bool // nil stands for otherCode
	hits    map[write]verdict       // see mayHit
}

// writeTable has the summaries that have been asked for.
type writeTable struct {
	writes  []write
	indexes map[write]int
	// byFunction has, under nil, whatever the library may call back.
	byFunction map[*icfg.Function]*summary
	byCall     map[*icfg.Node]*summary
	pending    []*icfg.Function
	isPending  map[*icfg.Function]bool
}

func newWriteTable() writeTable {
	return writeTable{
		indexes: map[write]int{}, byFunction: map[*icfg.Function]*summary{},
		byCall: map[*icfg.Node]*summary{}, isPending: map[*icfg.Function]bool{},
	}
}

func (t *writeTable) indexOf(w write) int {
	i, known := t.indexes[w]
	if !known {
		i = len(t.writes)
		t.indexes[w], t.writes = i, append(t.writes, w)
	}
	return i
}

func (t *writeTable) enqueue(f *icfg.Function) {
	if !t.isPending[f] {
		t.isPending[f], t.pending = true, append(t.pending, f)
	}
}

// summaryOf returns that of a call, with its operands after the first for parameters. That of nil
// is for unseen code.
func (p *Prover) summaryOf(call *icfg.Node) *summary {
	t := &p.writeTable
	if s := t.byCall[call]; s != nil {
		return s
	}
	var s *summary
	for s == nil || len(t.pending) > 0 {
		p.settleSummaries()
		s = p.summariseCall(call, p.summarySoFar)
	}
	t.byCall[call] = s
	return s
}

// summaryOfCallbacks returns that of all that the library may call back, threads included.
func (p *Prover) summaryOfCallbacks() *summary {
	s := p.summarySoFar(nil)
	p.settleSummaries()
	return s
}

func (p *Prover) summarySoFar(f *icfg.Function) *summary {
	t := &p.writeTable
	if t.byFunction[f] == nil {
		t.byFunction[f] = &summary{callers: map[*icfg.Function]bool{}}
		if f != nil {
			t.byFunction[f].through = make([]writeSet, len(f.Params))
		}
		t.enqueue(f)
	}
	return t.byFunction[f]
}

// settleSummaries iterates to the least fixed point. A summary that has been handed out does not
// change, since all below it were settled with it.
func (p *Prover) settleSummaries() {
	t := &p.writeTable
	for len(t.pending) > 0 {
		f := t.pending[0]
		t.pending, t.isPending[f] = t.pending[1:], false
		s := t.byFunction[f]
		before := s.size()
		if f != nil && !p.spend(len(f.Nodes)) {
			p.saturate(s)
		} else {
			p.summariseBody(f, s, func(callee *icfg.Function) *summary {
				below := p.summarySoFar(callee)
				below.callers[f] = true
				return below
			})
		}
		if s.size() != before {
			for caller := range s.callers {
				t.enqueue(caller)
			}
		}
	}
}

// saturate lets a summary allow anything.
func (p *Prover) saturate(s *summary) {
	p.addUnseen(s)
	s.captured = ^parameterSet(0)
}

func (p *Prover) addUnseen(s *summary) {
	s.shared.Insert(p.writeTable.indexOf(write{}))
	s.frees, s.runsUnseen = true, true
}

// addCall adds what a call does apart from its arguments.
func (s *summary) addCall(called *summary) {
	s.shared.UnionWith(&called.shared)
	s.named.UnionWith(&called.named)
	s.frees, s.runsUnseen = s.frees || called.frees, s.runsUnseen || called.runsUnseen
}

// summarySize grows whenever its summary does.
type summarySize struct {
	writes            int
	captured          parameterSet
	frees, runsUnseen bool
}

func (s *summary) size() summarySize {
	size := summarySize{s.shared.Len() + s.named.Len(), s.captured, s.frees, s.runsUnseen}
	for i := range s.through {
		size.writes += s.through[i].Len()
	}
	return size
}

// summariseBody adds to s what the nodes of f do or, if that is nil, what the library may call back.
func (p *Prover) summariseBody(f *icfg.Function, s *summary, below func(*icfg.Function) *summary) {
	if f == nil {
		p.summariseCallbacks(s, below)
		return
	}
	all := p.originsOf(f)
	for _, n := range p.infoOf(f).returning.Order {
		switch {
		case n.Kind == icfg.Call && p.isLastOfRun(n):
		case n.Kind == icfg.Call:
			called := p.summariseCall(n, below)
			s.addCall(called)
			for i, o := range n.Args[1:] {
				p.addWrites(s, all.of(o), &called.through[i])
				if called.captures(i) {
					s.captured |= all.of(o).parameters
				}
			}
		default:
			p.summariseNode(s, n, all)
		}
	}
}

func (s *summary) captures(i int) bool { return i >= mostParameters || s.captured.has(i) }

func (p *Prover) summariseNode(s *summary, n *icfg.Node, all *origins) {
	if n.Undefined && !p.options.Exact {
		return
	}
	if n.IsOpaque() || isMarkedRead(n) && p.mayBeInterrupted() {
		p.addUnseen(s)
	}
	s.frees = s.frees || n.Kind == icfg.Free && n.Site == nil
	if p.infoOf(n.Func).movesByDistance[n] {
		p.addWrites(s, origin{site: all.of(n.Args[0]).site}, p.setOf(write{})) // the origin of its result is lost
	}
	isAccessed := make([]bool, len(n.Args))
	for _, a := range semantics.EffectOf(n).Accesses {
		isAccessed[a.Pointer] = a.Mode != semantics.Frees
		if a.Mode == semantics.Writes {
			class := p.types().accessOf(n)
			if n.Kind == icfg.Copy || n.Kind == icfg.Fill {
				class = p.blockAccess(n, a.Pointer)
			}
			p.addWrites(s, all.of(n.Args[a.Pointer]), p.setOf(write{access: class}))
		}
	}
	isComparison := n.Kind == icfg.Branch || n.Kind == icfg.Switch || n.Kind == icfg.Assign && n.Op.IsComparison()
	for i, o := range n.Args {
		isFollowed := i == 0 && p.keepsObject(n) || n.Kind == icfg.Assign && n.Op == term.OpIte
		if !isAccessed[i] && !isComparison && !isFollowed && !p.isHarmlessDistance(n) {
			s.captured |= all.of(o).parameters
		}
		if n.IsOpaque() {
			p.addWrites(s, all.of(o), p.setOf(write{}))
		}
	}
}

// isHarmlessDistance reports whether n subtracts two pointers that C requires to be in one object.
func (p *Prover) isHarmlessDistance(n *icfg.Node) bool {
	return n.Pointers == icfg.Distance && !p.options.Exact && len(p.infoOf(n.Func).movesByDistance) == 0
}

func (p *Prover) setOf(w write) *writeSet {
	var set writeSet
	set.Insert(p.writeTable.indexOf(w))
	return &set
}

// addWrites adds some that have no sites, made through a pointer of an origin.
func (p *Prover) addWrites(s *summary, to origin, writes *writeSet) {
	if writes.IsEmpty() {
		return
	}
	for i := range s.through {
		if to.parameters.has(i) {
			s.through[i].UnionWith(writes)
		}
	}
	switch {
	case to.isElsewhere:
		s.shared.UnionWith(writes)
	case to.site != nil && !to.site.ReadOnly:
		set := &s.named
		if p.isShared(to.site) {
			set = &s.shared
		}
		for _, i := range writes.AppendTo(nil) {
			set.Insert(p.writeTable.indexOf(write{p.writeTable.writes[i].access, to.site}))
		}
	}
}

// isShared reports whether a pointer of unknown provenance may write a static object.
func (p *Prover) isShared(site *icfg.Site) bool {
	switch {
	case site.ReadOnly && !site.Undefined:
		return false
	case p.unseen.IsClosed():
		return site.Model || site.Undefined || p.unseen.Escapes(site)
	}
	return p.unseen.MayWrite(site)
}

func (p *Prover) summariseCallbacks(s *summary, below func(*icfg.Function) *summary) {
	if !p.unseen.IsClosed() {
		p.addUnseen(s)
		return
	}
	for _, f := range p.graph.Program().UserFunctions() {
		if p.libraryMayCall(f) {
			s.addCallback(below(f))
		}
	}
}

// addCallback adds a call with arguments that are not known.
func (s *summary) addCallback(called *summary) {
	s.addCall(called)
	for i := range called.through {
		s.shared.UnionWith(&called.through[i])
	}
}

func (p *Prover) summariseCall(call *icfg.Node, below func(*icfg.Function) *summary) *summary {
	s := &summary{}
	if call == nil {
		p.addUnseen(s)
		return s
	}
	s.through = make([]writeSet, len(call.Args)-1)
	targets, areAll := p.targetsOf(call)
	for _, f := range targets {
		switch contract := semantics.ContractOf(f); {
		case contract != nil:
			p.summariseLibrary(s, call, f, below)
		case f.Model || f.IsExternal():
			areAll = false
			s.addCallback(below(nil))
		default:
			called := below(f)
			s.addCall(called)
			s.captured |= called.captured
			for i := range s.through {
				if i < len(f.Params) {
					s.through[i].UnionWith(&called.through[i])
				} else if f.Varargs != icfg.NoReg {
					s.captured |= 1 << i
				}
			}
		}
	}
	if !areAll {
		s.shared.Insert(p.writeTable.indexOf(write{}))
		s.captured, s.frees, s.runsUnseen = ^parameterSet(0), true, s.runsUnseen || !p.unseen.IsClosed()
	}
	return s
}

func (p *Prover) summariseLibrary(s *summary, call *icfg.Node, f *icfg.Function, below func(*icfg.Function) *summary) {
	c, bytes := semantics.ContractOf(f).At(call), p.writeTable.indexOf(write{})
	state := p.writeTable.indexOf(write{access: access{kind: libraryState}})
	const onState = semantics.UsesState | semantics.UsesStream
	writesMapping := c.Has(onState|semantics.Synchronises) && p.sharesMapping()
	if writesMapping || c.Has(onState) && p.lendsToLibrary() {
		state = p.writeTable.indexOf(write{access: access{kind: plainBytes}})
	}
	if writesMapping || c.Has(semantics.SetsErrno|onState) {
		s.shared.Insert(state)
	}
	s.frees = s.frees || c.Does(semantics.Free)
	if p.runsOtherCode(c) {
		s.addCallback(below(nil))
	}
	for i := 1; i < len(call.Args); i++ {
		use := c.Operand(f, i).Use
		isResult := call.Succs[0].Dst != icfg.NoReg && slices.ContainsFunc(c.Result.Into, func(position int) bool { return semantics.OperandAt(f, position) == i })
		isStream := takesStream(f, i)
		// An address that is printed may be read back.
		isPrinted := p.options.Exact && i > len(f.Params) && use.Has(semantics.Read)
		if isResult || isPrinted || use.Has(semantics.Keep|semantics.Pass|semantics.Call) || use.Has(semantics.Free) && !isStream || use == 0 && call.Args[i].Width == p.width {
			s.captured |= 1 << (i - 1)
		}
		switch {
		case isStream:
			s.shared.Insert(state)
			if use.Has(semantics.Free) {
				s.captured |= 1 << (i - 1)
			}
		case use.Has(semantics.Write) && use.Has(semantics.Indirect):
			s.shared.Insert(bytes)
			s.through[i-1].Insert(bytes)
		case use.Has(semantics.Write):
			s.through[i-1].Insert(p.writeTable.indexOf(write{access: p.blockAccess(call, i)}))
		}
	}
}

// takesStream reports whether an operand of a call of the library's f is a FILE.
func takesStream(f *icfg.Function, operand int) bool {
	if operand > len(f.Params) {
		return false
	}
	t := f.Regs[f.Params[operand-1]].Type
	return t != nil && t.Kind == icfg.Pointer && t.Elem.Definition != nil && t.Elem.Tag == "_IO_FILE"
}

// findLending reports whether the program may give the library memory to write later, as setvbuf does.
func findLending(program *icfg.Program) bool {
	return slices.ContainsFunc(program.Functions, func(f *icfg.Function) bool {
		c := semantics.ContractOf(f)
		return c != nil && slices.ContainsFunc(c.Parameters, func(p semantics.Parameter) bool {
			return p.Use.Has(semantics.Keep) && p.Use.Has(semantics.Write)
		})
	})
}

// verdict says whether some writes may change what is read.
type verdict struct {
	// byName is for stores to that member, blocks of structs and unknown code, and otherwise for all else.
	byName, otherwise bool
}

// mayHit reports whether a summary's shared writes may change what an access reads, in an object of
// its site if it has one.
func (p *Prover) mayHit(s *summary, read write) bool { return p.verdictOn(s, read) != verdict{} }

func (p *Prover) verdictOn(s *summary, read write) verdict {
	v, known := s.hits[read]
	if !known {
		for _, i := range s.shared.AppendTo(nil) {
			if w := p.writeTable.writes[i]; p.hits(w, read) {
				v = verdict{v.byName || !isNameless(w.access, read.access), v.otherwise || isNameless(w.access, read.access)}
			}
		}
		if s.hits == nil {
			s.hits = map[write]verdict{}
		}
		s.hits[read] = v
	}
	return v
}

// isNameless reports whether a write that may alias a member is one that views.go would see reach it.
func isNameless(w, read access) bool {
	return read.kind == namedMember && w.kind != anyBytes && w.kind != libraryState && w.record != read.record
}

// changes applies to a verdict what the attempt knows of the member that is read.
func (a *analysis) changes(v verdict, read access) bool {
	if v.otherwise && !v.byName {
		a.lostMembers[read] = true
	}
	return v.byName || v.otherwise && !a.named[read]
}

func (p *Prover) anyHits(writes *writeSet, read write) bool {
	return slices.ContainsFunc(writes.AppendTo(nil), func(i int) bool { return p.hits(p.writeTable.writes[i], read) })
}

func (p *Prover) hits(w, read write) bool {
	isOutsideRecords := func(a, b write) bool {
		return a.site != nil && b.access.kind == namedMember && p.types().isLoneScalar(a.site, b.access.record)
	}
	switch {
	case w.site != nil && read.site != nil:
		return w.site == read.site && p.types().mayAlias(w.access, read.access)
	case isOutsideRecords(w, read) || isOutsideRecords(read, w):
		return false
	case w.access.kind == libraryState && read.site != nil && read.site.Storage == icfg.Stack && p.unseen.IsClosed():
		return false
	}
	return p.types().mayAlias(w.access, read.access)
}
