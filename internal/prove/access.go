package prove

// This file says which two accesses may touch the same bytes, where nothing is known of their
// addresses. It is the type-based alias analysis of Diwan, McKinley and Moss (PLDI 1998), on the
// rules of C11 6.5p7, but trusts them less than a compiler does:
//
//   - Members of different structs are told apart only if they cannot end a common initial sequence
//     (Yong, Horwitz and Reps, PLDI 1999).
//   - Two types between whose pointers the program casts are not told apart at all.
//   - An array of characters may hold an object of any type.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// accessKind is the form of an lvalue.
type accessKind uint8

const (
	anyBytes     accessKind = iota // a block of structs, or what is not known
	plainBytes                     // characters, or a block that is not seen to be of structs
	plainScalar                    // one that names no member, as *p and a[i] do
	namedMember                    // a member, or an element of one that is an array
	memberBytes                    // an element of a member that is an array of characters
	partOfUnion                    // which may be read as another member
	bitField                       // a store to one, which puts back the bits beside it
	libraryState                   // the library's writes to its variables, and to what it lends
)

// scalarClass is a set of the kinds of scalar that C lets alias.
type scalarClass struct {
	pointers aliasClass
	kind     icfg.TypeKind // of a number
	size     int64
}

func scalarClassOf(t *icfg.Type) scalarClass {
	switch t.Kind {
	case icfg.Pointer:
		return scalarClass{pointers: classOfType(t)}
	case icfg.Float:
		return scalarClass{kind: icfg.Float, size: t.Size}
	}
	return scalarClass{kind: icfg.Signed, size: t.Size}
}

func (c scalarClass) meets(d scalarClass) bool { return c == d || c.pointers&d.pointers != 0 }

// access is a class of lvalues. The zero value may alias any.
type access struct {
	kind     accessKind
	scalar   scalarClass
	record   *record
	position position
}

func (a access) isBytes() bool { return a.kind == anyBytes || a.kind == plainBytes }

// record is a struct or a union, as all the units that define it have it.
type record struct {
	shape     *icfg.Type // of one of those units
	positions []position // by field
	isInUnion bool       // of some type of the program
	// isPrivate says that no header defines it.
	isPrivate bool
	// isGivenToLibrary says that the prototype of one of its functions leads to the record. That is how
	// those of the host's headers are known.
	isGivenToLibrary bool
}

// position identifies the members that the same sequence of scalars and aggregates comes before. A
// variable that is a pointer has a negative one.
type position int

// typeTable is what the types and the casts of a program say of aliasing.
type typeTable struct {
	isTrusted bool // otherwise any two accesses may alias
	all       []*icfg.Type
	records   map[*icfg.Type]*record
	byLayout  map[string]*record
	positions map[prefix]position
	// puns is a disjoint-set forest of the types that are cast to one another.
	puns map[punned]punned
	// starts has the scalars whose addresses are cast to those of structs that start with one, and
	// castToUnions those whose addresses are cast to a union's.
	starts       map[scalarClass][]*record
	castToUnions map[scalarClass]bool
	// castsFunctionSlots says that the address of a pointer to a function is cast.
	castsFunctionSlots bool
}

// prefix is a member at an offset, after the one at a position.
type prefix struct {
	before position
	offset int64
}

// punned is a record, or else a class of scalars.
type punned struct {
	record *record
	scalar scalarClass
}

func newTypeTable(program *icfg.Program, isTrusted bool) *typeTable {
	table := &typeTable{
		isTrusted: isTrusted, all: typesOf(program), records: map[*icfg.Type]*record{}, byLayout: map[string]*record{},
		positions: map[prefix]position{}, puns: map[punned]punned{}, starts: map[scalarClass][]*record{}, castToUnions: map[scalarClass]bool{},
	}
	for _, t := range table.all {
		if t.Kind == icfg.Union {
			for _, r := range table.recordsIn(t) {
				r.isInUnion = true
			}
		}
	}
	for _, t := range typesFrom(typesOfLibrary(program)) {
		if isRecord(t) {
			table.recordOf(t).isGivenToLibrary = true
		}
	}
	for _, cast := range program.Casts {
		table.castsFunctionSlots = table.castsFunctionSlots || isFunctionPointer(cast.From)
		switch from := elementOf(cast.From); {
		case !isScalar(from):
		case cast.To.Kind == icfg.Union:
			table.castToUnions[scalarClassOf(from)] = true
		case cast.To.Kind == icfg.Struct && table.startsWith(cast.To, from):
			table.starts[scalarClassOf(from)] = append(table.starts[scalarClassOf(from)], table.recordsIn(cast.To)...)
		}
		if cast.From.Kind != icfg.Opaque && cast.To.Kind != icfg.Opaque && !table.startsWith(cast.From, cast.To) && !table.startsWith(cast.To, cast.From) {
			table.join(slices.Concat(table.partsOf(cast.From), table.partsOf(cast.To)))
		}
	}
	return table
}

// typesOf returns those that the variables and the accesses of a program lead to.
func typesOf(program *icfg.Program) []*icfg.Type {
	var roots []*icfg.Type
	for _, site := range program.Sites {
		roots = append(roots, site.Type)
	}
	for _, f := range program.UserFunctions() {
		roots = append(roots, f.Result)
		for _, r := range f.Regs {
			roots = append(roots, r.Type)
		}
		for _, n := range f.Nodes {
			roots = append(roots, n.Type)
			if n.Member != nil {
				roots = append(roots, n.Member.Record)
			}
		}
	}
	return typesFrom(roots)
}

// typesOfLibrary returns those of the results and the declared parameters of the program's calls to it.
func typesOfLibrary(program *icfg.Program) (types []*icfg.Type) {
	for _, n := range program.Nodes {
		if f := n.Callee(); f != nil && f.Model && !n.Func.Model && n.Signature != nil {
			declared := n.Signature.Params[:min(len(f.Params), len(n.Signature.Params))]
			types = append(append(types, n.Signature.Result), declared...)
		}
	}
	return types
}

// typesFrom returns some types, and those that they point to or are made of.
func typesFrom(roots []*icfg.Type) []*icfg.Type {
	var all []*icfg.Type
	seen := map[*icfg.Type]bool{nil: true}
	add := func(t *icfg.Type) {
		if !seen[t] {
			seen[t], all = true, append(all, t)
		}
	}
	for _, t := range roots {
		add(t)
	}
	for i := 0; i < len(all); i++ {
		add(all[i].Elem)
		for _, f := range all[i].Fields {
			add(f.Type)
		}
	}
	return all
}

func isRecord(t *icfg.Type) bool { return t != nil && (t.Kind == icfg.Struct || t.Kind == icfg.Union) }

// elementOf returns the type itself, or what it is an array of at any depth.
func elementOf(t *icfg.Type) *icfg.Type {
	for t != nil && t.Kind == icfg.Array {
		t = t.Elem
	}
	return t
}

func (table *typeTable) recordOf(t *icfg.Type) *record {
	r := table.records[t]
	if r != nil {
		return r
	}
	var layout strings.Builder
	fmt.Fprint(&layout, t.Kind, t.Size)
	for _, f := range t.Fields {
		fmt.Fprint(&layout, " ", f.Name, " ", f.Offset)
	}
	if r = table.byLayout[layout.String()]; r == nil {
		r = &record{shape: t, isPrivate: true}
		var before position
		for _, f := range t.Fields {
			key := prefix{before, f.Offset}
			if table.positions[key] == 0 {
				table.positions[key] = position(len(table.positions) + 1)
			}
			before = table.positions[key]
			r.positions = append(r.positions, before)
		}
		table.byLayout[layout.String()] = r
	}
	r.isPrivate = r.isPrivate && t.Definition != nil && t.Definition.Private
	table.records[t] = r
	return r
}

func (r *record) isInLibrary() bool {
	return r.shape.Definition == nil || r.shape.Definition.InLibrary || r.isGivenToLibrary
}

// fieldOf returns the index of a member that is no bit-field.
func (r *record) fieldOf(m *icfg.Member) int {
	return slices.IndexFunc(r.shape.Fields, func(f icfg.Field) bool { return f.Offset == m.Offset && f.Name == m.Name })
}

// recordsIn returns those that an object of a type is made of, its own included.
func (table *typeTable) recordsIn(t *icfg.Type) []*record {
	var found []*record
	for work := []*icfg.Type{t}; len(work) > 0; work = work[1:] {
		if part := elementOf(work[0]); isRecord(part) && !slices.Contains(found, table.recordOf(part)) {
			found = append(found, table.recordOf(part))
			for _, f := range part.Fields {
				work = append(work, f.Type)
			}
		}
	}
	return found
}

// partsOf returns the records in a type or, if it has none, its scalar.
func (table *typeTable) partsOf(t *icfg.Type) []punned {
	if !isRecord(elementOf(t)) {
		return []punned{{scalar: scalarClassOf(elementOf(t))}}
	}
	var parts []punned
	for _, r := range table.recordsIn(t) {
		parts = append(parts, punned{record: r})
	}
	return parts
}

// startsWith reports whether an object of a type has one of another at its start, so that C lets
// a pointer to either be converted to one to the other.
func (table *typeTable) startsWith(outer, inner *icfg.Type) bool {
	outer, inner = elementOf(outer), elementOf(inner)
	switch {
	case !isRecord(outer):
		return !isRecord(inner) && scalarClassOf(outer).meets(scalarClassOf(inner))
	case isRecord(inner) && table.recordOf(outer) == table.recordOf(inner):
		return true
	}
	return outer.Kind == icfg.Struct && len(outer.Fields) > 0 && outer.Fields[0].Offset == 0 && table.startsWith(outer.Fields[0].Type, inner)
}

func (table *typeTable) find(p punned) (root punned, isCast bool) {
	root, isCast = table.puns[p]
	for isCast && root != p {
		p, root = root, table.puns[root]
	}
	return root, isCast
}

func (table *typeTable) isCast(r *record) bool {
	_, is := table.puns[punned{record: r}]
	return is
}

func (table *typeTable) join(parts []punned) {
	for _, p := range parts {
		if _, isCast := table.puns[p]; !isCast {
			table.puns[p] = p
		}
		first, _ := table.find(parts[0])
		own, _ := table.find(p)
		table.puns[own] = first
	}
}

func (table *typeTable) arePunned(p, q punned) bool {
	first, isCast := table.find(p)
	second, _ := table.find(q)
	return isCast && first == second
}

// accessOf returns the class of what a node loads or stores.
func (table *typeTable) accessOf(n *icfg.Node) access {
	t, m := n.Type, n.Member
	switch {
	case n.Kind != icfg.Load && n.Kind != icfg.Store || !table.isTrusted || n.Func.Model || n.Atomic || !isScalar(t):
		return access{}
	case n.InUnion:
		return access{kind: partOfUnion}
	case m == nil && t.Size == 1:
		return access{kind: plainBytes}
	case m != nil && m.BitField && n.Kind == icfg.Load:
		return access{}
	case m == nil:
		return access{kind: plainScalar, scalar: scalarClassOf(t)}
	}
	r := table.recordOf(m.Record)
	if m.BitField {
		return access{kind: bitField, record: r}
	}
	field := r.fieldOf(m)
	a := access{kind: namedMember, scalar: scalarClassOf(t), record: r, position: r.positions[field]}
	if t.Size == 1 && r.shape.Fields[field].Type.Kind == icfg.Array {
		a.kind = memberBytes
	}
	return a
}

func (table *typeTable) mayAlias(a, b access) bool {
	return a.isBytes() || b.isBytes() || table.covers(a, b) || table.covers(b, a)
}

// covers reports whether the rule for the kind of a lets it touch b.
func (table *typeTable) covers(a, b access) bool {
	isPunned := func(p punned) bool { return b.record != nil && table.arePunned(p, punned{record: b.record}) }
	switch a.kind {
	case libraryState:
		return b.record == nil || b.record.isInLibrary() || isPunned(punned{record: b.record})
	case partOfUnion:
		return b.record == nil || b.record.isInUnion || isPunned(punned{record: b.record}) || table.castToUnions[b.scalar]
	case memberBytes:
		return b.kind != libraryState && (a.record != b.record || a.position == b.position)
	case plainScalar:
		own := punned{scalar: a.scalar}
		return a.scalar.meets(b.scalar) || table.arePunned(own, punned{scalar: b.scalar}) || isPunned(own)
	case bitField:
		if b.kind == bitField && a.record == b.record {
			return true
		}
	case namedMember:
		areAlike := a.scalar.meets(b.scalar) || a.scalar.pointers != 0 && b.scalar.pointers != 0
		if b.kind == namedMember && areAlike && (a.position == b.position || table.mayHoldRecord(b.scalar, a.record)) {
			return true
		}
	}
	return isPunned(punned{record: a.record})
}

// mayHoldRecord reports whether the program casts the address of a scalar of a class to that of a record.
func (table *typeTable) mayHoldRecord(class scalarClass, r *record) bool {
	return slices.Contains(table.starts[class], r) || table.arePunned(punned{scalar: class}, punned{record: r})
}

// isLoneScalar reports whether a site is a variable that is a scalar, and so no member of a record.
func (table *typeTable) isLoneScalar(site *icfg.Site, r *record) bool {
	if !table.isTrusted || site.Storage == icfg.Heap || !isScalar(site.Type) {
		return false
	}
	_, isCast := table.find(punned{scalar: scalarClassOf(site.Type)})
	return !isCast && !table.mayHoldRecord(scalarClassOf(site.Type), r)
}
