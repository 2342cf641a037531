package prove

// This file guesses the invariants of relations.go, and keeps those that objects have when they are made.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// fieldRelation is a condition on the fields of a set. Each holds where all of them are 1, so no
// choice of them contradicts itself.
type fieldRelation struct {
	text  string
	holds func(values []*term.Term) *term.Term
}

// describe returns what the source calls a field, and its type if that is known.
func (f field) describe() (string, *icfg.Type) {
	if f.record == nil {
		return f.place.describe()
	}
	shape := f.record.shape.Fields[f.index]
	return shape.Name, shape.Type
}

func (f field) width() uint8 {
	if f.record == nil {
		return f.place.width
	}
	return uint8(8 * f.record.shape.Fields[f.index].Type.Size)
}

// guessRelations returns a set with no candidates if the writes of the fields are not all known.
func (p *Prover) guessRelations(fields []field) *relationSet {
	set := &relationSet{fields: fields, wrong: map[candidateKey]bool{}, accesses: map[*icfg.Node]int{}}
	r := fields[0].record
	if p.startsThreads || p.installsHandlers && p.handlersWrite(fields) || p.handlersJump() || r != nil && !p.isSealed(r) || !p.findAccesses(set) {
		return set
	}
	writers := functionsOf(set.stores())
	if len(writers) > mostWriters || slices.ContainsFunc(writers, func(f *icfg.Function) bool { return len(f.Nodes) > largestWriter }) {
		return set
	}
	starts, areKnown := p.initialValues(set)
	if !areKnown {
		return set
	}
	p.findRelying(set)
	set.relations = slices.DeleteFunc(p.candidateRelations(set), func(r fieldRelation) bool {
		return slices.ContainsFunc(starts, func(values []*term.Term) bool { return !semantics.IsFalse(term.Not(r.holds(values))) })
	})
	return set
}

// handlersWrite reports whether a signal handler may change a field in the midst of other code.
func (p *Prover) handlersWrite(fields []field) bool {
	return slices.ContainsFunc(fields, func(f field) bool {
		if f.record == nil {
			return p.unseen.MayChange(f.place.site) && !p.isLeftAloneByHandlers(f.place)
		}
		return p.mayHit(p.summaryOfCallbacks(), write{access: f.access()})
	})
}

// isSealed reports whether only the program names the members of a record, and only as that type.
func (p *Prover) isSealed(r *record) bool {
	return !r.isInLibrary() && (p.unseen.IsClosed() || r.isPrivate) && !r.isInUnion && !p.types().isCast(r)
}

// findAccesses reports whether each of them is to a whole field, and is not volatile.
func (p *Prover) findAccesses(set *relationSet) bool {
	r := set.fields[0].record
	for _, n := range p.graph.Program().Nodes {
		f := field{place: placeOf(n)}
		if r != nil {
			f = field{}
			if n.Member != nil && !n.Member.BitField && p.types().recordOf(n.Member.Record) == r {
				f = field{record: r, index: r.fieldOf(n.Member)}
			}
		}
		if i := slices.Index(set.fields, f); i >= 0 {
			if n.Volatile || n.Atomic || n.Type == nil || 8*n.Type.Size != int64(f.width()) {
				return false
			}
			set.accesses[n] = i
		}
	}
	return true
}

// initialValues returns those of the fields in each object that starts with some, and whether that
// is all which no store by name gives them. It notes where the objects are copied.
func (p *Prover) initialValues(set *relationSet) (starts [][]*term.Term, areKnown bool) {
	r := set.fields[0].record
	if r == nil {
		var values []*term.Term
		for _, f := range set.fields {
			values = append(values, p.initialValue(f.place.site, f.place.offset, f.width()))
		}
		return [][]*term.Term{values}, true
	}
	var members []access
	var zeros []*term.Term
	for _, f := range set.fields {
		members, zeros = append(members, f.access()), append(zeros, term.Const(f.width(), 0))
	}
	found := p.findViews(r, members)
	if set.copies = found.copies; found.isCleared {
		starts = append(starts, zeros)
	}
	isStatic := false
	for _, site := range p.graph.Program().Sites {
		if site.Storage != icfg.Static || !found.isIn(site.Type) {
			continue
		}
		if site.Undefined || site.Size != site.Type.Size || p.mayBeReplaced(site.Weak) {
			return nil, false
		}
		isStatic = isStatic || site.Name != ""
		for _, offset := range found.offsetsIn(site.Type, 0, extentOfInitialiser(site)) {
			var values []*term.Term
			for _, f := range set.fields {
				values = append(values, p.initialValue(site, offset+r.shape.Fields[f.index].Offset, f.width()))
			}
			starts = append(starts, values)
		}
	}
	// A struct that the program never makes to last is one that its callers make.
	return starts, !found.isLost && (p.unseen.IsClosed() || found.isAllocated || isStatic)
}

// extentOfInitialiser returns the offset from which a static object starts as zeros.
func extentOfInitialiser(site *icfg.Site) int64 {
	extent := int64(len(site.Init))
	for _, r := range site.Relocs {
		extent = max(extent, r.Offset+1)
	}
	return extent
}

// offsetsIn returns those of the record in an object of a type that lies at start. Of the elements of
// an array that lie past extent, it takes only the first.
func (v *views) offsetsIn(t *icfg.Type, start, extent int64) (offsets []int64) {
	switch {
	case !v.isIn(t):
	case t.Kind == icfg.Array:
		for at := start; at < start+t.Size && at < max(extent, start+1)+t.Elem.Size; at += t.Elem.Size {
			offsets = append(offsets, v.offsetsIn(t.Elem, at, extent)...)
		}
	case v.types().recordOf(t) == v.record:
		offsets = []int64{start}
	default:
		for _, f := range t.Fields {
			offsets = append(offsets, v.offsetsIn(f.Type, start+f.Offset, extent)...)
		}
	}
	return offsets
}

// initialValue is a constant. The relations ask of an address only whether it is zero.
func (p *Prover) initialValue(site *icfg.Site, offset int64, width uint8) *term.Term {
	if bits, isNumber := initialBits(site, offset, int64(width/8), int64(p.width/8)); isNumber {
		return term.Const(width, bits)
	}
	if t, _ := site.Type.ScalarAt(offset); t != nil && t.Kind == icfg.Pointer {
		return term.Const(width, semantics.NullPage)
	}
	return term.Var(width, 0)
}

func (p *Prover) findRelying(set *relationSet) {
	var users []*icfg.Function
	for n := range set.accesses {
		users = append(users, n.Func)
	}
	for n, copies := range set.copies {
		if copies {
			users = append(users, n.Func)
		}
	}
	set.naming = p.withCallers(users)
	set.relying = set.naming
	for f := range set.naming {
		set.isCalledBack = set.isCalledBack || p.isEntered(f)
		set.isUsedAtExit = set.isUsedAtExit || f.AddressTaken && p.libraryMayCall(f) || slices.Contains(p.graph.Program().Destructors, f)
	}
	for _, n := range p.graph.Program().Nodes {
		if set.isCalledBack && !n.Func.Model && (n.Kind == icfg.Unsupported || n.Kind == icfg.Call && p.leadsTo(n, set)) {
			users = append(users, n.Func)
		}
	}
	set.relying = p.withCallers(users)
}

// withCallers returns some functions of the user's, and those that may call them at any depth.
func (p *Prover) withCallers(functions []*icfg.Function) map[*icfg.Function]bool {
	found := map[*icfg.Function]bool{}
	for work := slices.Clone(functions); len(work) > 0; work = work[1:] {
		if f := work[0]; !found[f] && !f.Model {
			found[f] = true
			for _, call := range p.callsOf(f) {
				work = append(work, call.Func)
			}
		}
	}
	return found
}

func (p *Prover) candidateRelations(set *relationSet) []fieldRelation {
	var all []fieldRelation
	owner := ""
	if r := set.fields[0].record; r != nil {
		owner = " in every such struct"
		if tag := r.shape.Tag; tag != "" {
			owner = " in every struct " + tag
		}
	}
	add := func(holds func([]*term.Term) *term.Term, text string) {
		all = append(all, fieldRelation{text + owner, holds})
	}
	for i, f := range set.fields {
		name, t := f.describe()
		if t == nil {
			continue
		}
		isSet := func(values []*term.Term) *term.Term { return term.Not(semantics.IsZero(values[i])) }
		if t.Kind == icfg.Pointer {
			add(isSet, name+" is not null")
		} else {
			add(isSet, name+" is not 0")
			for _, c := range p.boundsOf(set, i, t) {
				add(func(values []*term.Term) *term.Term { return c.holds(values[i]) }, describeConditions(name, t, f.width(), []condition{c}))
			}
		}
		for j, g := range set.fields {
			other, u := g.describe()
			switch {
			case i == j || u == nil:
			case t.Kind == icfg.Pointer:
				for _, c := range p.excusesOf(set, j, u) {
					add(func(values []*term.Term) *term.Term { return term.Or(isSet(values), term.Not(c.holds(values[j]))) },
						name+" is not null if "+describeCase(other, u, g.width(), c))
				}
			case u.Kind == t.Kind && u.Size == t.Size:
				op := term.OpUle
				if t.Kind == icfg.Signed {
					op = term.OpSle
				}
				add(func(values []*term.Term) *term.Term { return term.Binary(op, values[i], values[j]) }, name+" is at most "+other)
			}
		}
	}
	return all
}

// boundsOf returns those that are worth trying for a number.
func (p *Prover) boundsOf(set *relationSet, i int, t *icfg.Type) []condition {
	unsigned := t.Kind != icfg.Signed
	var all []condition
	if !unsigned {
		all = append(all, condition{atLeast, []uint64{0}, false})
	}
	width := set.fields[i].width()
	for _, k := range p.constantsNear(set, i) {
		for _, limit := range distinct([]uint64{k - 1, k}, width) {
			if term.Signed(width, limit) >= 1 {
				all = append(all, condition{atMost, []uint64{limit}, unsigned})
			}
		}
	}
	return all
}

// excusesOf returns conditions on a field under which a pointer beside it may have to be set.
func (p *Prover) excusesOf(set *relationSet, i int, t *icfg.Type) []condition {
	all := []condition{{relation: otherThan, constants: []uint64{0}}}
	if t.Kind == icfg.Signed {
		all = append(all, condition{atLeast, []uint64{1}, false})
	}
	for _, k := range p.constantsNear(set, i) {
		all = append(all, condition{relation: oneOf, constants: []uint64{k}})
	}
	return all
}

// constantsNear returns the first few that are stored in a field, or with which what is loaded from it is compared at once.
func (p *Prover) constantsNear(set *relationSet, i int) []uint64 {
	const most = 16
	var found []uint64
	for n, index := range set.accesses {
		operands := n.Args[len(n.Args)-1:]
		if next := n.Succs[0]; n.Kind == icfg.Load && next.Kind == icfg.Branch {
			operands = next.Args
		}
		for _, o := range operands {
			if index == i && o.Kind == icfg.Constant {
				found = append(found, o.Value)
			}
		}
	}
	slices.Sort(found)
	found = distinct(found, set.fields[i].width())
	return found[:min(len(found), most)]
}

// describeCase puts in words a condition that need not hold.
func describeCase(name string, t *icfg.Type, width uint8, c condition) string {
	switch {
	case c.relation == otherThan && t.Kind == icfg.Pointer:
		return name + " is not"
	case c.relation == otherThan:
		return name + " is not 0"
	case c.relation == oneOf:
		return name + " is " + spell(t, width, c.constants[0])
	}
	return describeConditions(name, t, width, []condition{c})
}
