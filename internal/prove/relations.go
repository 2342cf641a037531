package prove

// This file infers invariants that relate some members of every object of a struct, such as
// "used <= room", or some static variables. They are visible-state invariants (Müller, Poetzsch-Heffter
// and Leavens, "Modular Invariants for Layered Object Structures", 2006). A function that writes
// a member may break one for a while, and must restore it by the next point at which other code relies on it:
//
//   - a call that may lead to an access of one of the members, or a long jump;
//   - the head of a loop that has such a call or a store;
//   - a copy of the whole struct; and
//   - its own return.
//
// Houdini keeps the candidates that every writer restores. A state knows, for each, the condition that
// it is broken, and may assume it of any object where that is false. A member that has had no
// assignment is taken to have any value that suits, since to read it is an earlier fault.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// field is a scalar member of a record or, with no record, a place in a static variable.
type field struct {
	record *record
	index  int
	place  place
}

// relationSet is the invariants of some fields, which are all of one record or all static.
type relationSet struct {
	fields    []field
	relations []fieldRelation
	wrong     map[candidateKey]bool // by number
	// accesses gives the index of the field that each Load and Store names.
	accesses map[*icfg.Node]int
	copies   map[*icfg.Node]bool
	// relying are the functions that may lead to one of those.
	relying map[*icfg.Function]bool
	// isCalledBack says that the library or unseen code may call one of them.
	isCalledBack bool
	// naming are those of relying that need no such call to get there, and isUsedAtExit says that the
	// program may give one to the library. Only those count once the program has begun to exit.
	naming       map[*icfg.Function]bool
	isUsedAtExit bool
}

// breaches are the conditions, by relation, that the object which was last written violates it, and
// that an earlier one does. The zero value has none.
type breaches struct {
	base          *term.Term // of that object; nil if it is not known
	last, earlier []*term.Term
}

func conditionAt(conditions []*term.Term, i int) *term.Term {
	if conditions == nil {
		return term.Bool(false)
	}
	return conditions[i]
}

func (b breaches) of(i int) *term.Term {
	return term.Or(conditionAt(b.last, i), conditionAt(b.earlier, i))
}

func (b breaches) merge(own *term.Term, other breaches) breaches {
	count := max(len(b.last), len(other.last))
	if count == 0 {
		return b
	}
	merged := breaches{base: cmp.Or(b.base, other.base)}
	if b.last != nil && other.last != nil && (b.base == nil || other.base == nil || !term.Equal(b.base, other.base)) {
		merged.base = nil
	}
	for i := range count {
		merged.last = append(merged.last, term.Ite(own, conditionAt(b.last, i), conditionAt(other.last, i)))
		merged.earlier = append(merged.earlier, term.Ite(own, conditionAt(b.earlier, i), conditionAt(other.earlier, i)))
	}
	return merged
}

// fieldOf returns what a Load or a Store names, if it may be in a relation.
func (p *Prover) fieldOf(n *icfg.Node) (field, bool) {
	if n.Volatile || n.Kind != icfg.Load && n.Kind != icfg.Store {
		return field{}, false
	}
	if _, isPrivate := p.storesTo(placeOf(n)); isPrivate {
		return field{place: placeOf(n)}, isScalar(n.Type) && n.Type.Kind != icfg.Float
	}
	return p.memberOf(n)
}

func (p *Prover) memberOf(n *icfg.Node) (field, bool) {
	a := p.types().accessOf(n)
	if a.kind != namedMember || isElement(n) || n.Type.Kind == icfg.Float {
		return field{}, false
	}
	return field{record: a.record, index: a.record.fieldOf(n.Member)}, true
}

// valuesAt returns the fields of the object that n accesses through p, and the address of that.
func (s *state) valuesAt(n *icfg.Node, p value) (values []*term.Term, base *term.Term) {
	start := p
	if n.Member != nil {
		start = p.plus(s.word(n.Offset - n.Member.Offset))
	}
	base = s.word(0)
	for _, f := range s.relations.fields {
		var at byteRange
		if f.record == nil {
			at = rangeAt(s.address(icfg.Operand{Kind: icfg.SiteAddress, Site: f.place.site, Value: uint64(f.place.offset)}), int64(f.place.width/8))
		} else {
			shape := f.record.shape.Fields[f.index]
			at, base = rangeAt(start.plus(s.word(shape.Offset)), shape.Type.Size), start.bits
			at.access = f.access()
		}
		s.cells = slices.DeleteFunc(s.cells, func(c *cell) bool { return c.is(at) && c.restsOnType && c.access != at.access })
		v, known := s.recall(at)
		if !known {
			v = s.unread(at)
			s.learn(cell{byteRange: at, value: v, source: point{s.in, n}})
		}
		values = append(values, v.bits)
	}
	return values, base
}

func (f field) access() access {
	return access{kind: namedMember, scalar: scalarClassOf(f.record.shape.Fields[f.index].Type), record: f.record, position: f.record.positions[f.index]}
}

// assumeRelations precedes an access by n through p.
func (s *state) assumeRelations(n *icfg.Node, p value) {
	if !s.relations.isAccessedBy(n) {
		return
	}
	values, _ := s.valuesAt(n, p)
	for i, r := range s.relations.relations {
		if !s.relations.wrong[candidateKey{number: i}] {
			holds := term.Or(s.breaches.of(i), r.holds(values))
			s.relyOn(r.text, holds, func() { s.Assume(holds) })
		}
	}
}

func (set *relationSet) isAccessedBy(n *icfg.Node) bool {
	if set == nil {
		return false
	}
	_, is := set.accesses[n]
	return is
}

// noteBreaches follows a store by n through p.
func (s *state) noteBreaches(n *icfg.Node, p value) {
	if !s.relations.isAccessedBy(n) {
		return
	}
	values, base := s.valuesAt(n, p)
	before, after := s.breaches, breaches{base: base}
	for i, r := range s.relations.relations {
		earlier := before.of(i)
		if before.base != nil && term.Equal(before.base, base) {
			earlier = conditionAt(before.earlier, i)
		}
		after.last, after.earlier = append(after.last, term.Not(r.holds(values))), append(after.earlier, earlier)
	}
	s.breaches = after
}

// restoreRelations is for a point at which they hold: an inference must show that, and a proof may use it.
func (s *state) restoreRelations() {
	for i := 0; s.claim.Kind == inferring && s.inferred == nil && i < len(s.breaches.last); i++ {
		s.propose(s.relations.wrong, candidateKey{number: i}, term.Not(s.breaches.of(i)))
	}
	s.breaches = breaches{}
}

// checkRelationsBefore precedes any node.
func (s *state) checkRelationsBefore(n *icfg.Node) {
	if s.breaches.last != nil && (s.reliesOnRelations(n) || n.Kind == icfg.Return && s.relations.relying[n.Func]) {
		s.restoreRelations()
	}
}

// reliesOnRelations reports whether n, other than by an access of a field, may lead to code that assumes them.
func (a *analysis) reliesOnRelations(n *icfg.Node) bool {
	set := a.relations
	switch {
	case n.Func.Model:
		return false
	case n.Kind != icfg.Call:
		return set.copies[n] || n.IsOpaque()
	case a.neverReturns(n) && !a.mayJump(n):
		return set.naming[n.Callee()] || set.isUsedAtExit
	}
	return set.copies[n] || a.mayJump(n) || a.leadsTo(n, set)
}

func (p *Prover) leadsTo(call *icfg.Node, set *relationSet) bool {
	targets, areAll := p.targetsOf(call)
	return !areAll && set.isCalledBack || slices.ContainsFunc(targets, func(f *icfg.Function) bool {
		return set.relying[f] || set.isCalledBack && !isDefinedByUser(f) && p.runsOtherCode(semantics.ContractOf(f))
	})
}

// checkRelationsAtHead is for the states that enter a loop, and those that go round it.
func (s *state) checkRelationsAtHead(head *icfg.Node) {
	if s.breaches.last != nil && slices.ContainsFunc(s.infoOf(head.Func).Loop(head), func(n *icfg.Node) bool {
		return n.Kind == icfg.Store && s.relations.isAccessedBy(n) || s.reliesOnRelations(n)
	}) {
		s.restoreRelations()
	}
}

// Limits on inference.
const (
	mostFields       = 4 // of a set
	mostRelationSets = 3 // that one proof tries
)

// fieldsBehind returns groups of the fields on whose values some obligations depend, the likeliest first.
func (a *analysis) fieldsBehind(obligations []obligation) [][]field {
	var groups [][]field
	behind := dependencesOf(obligations)
	for _, variables := range [...]variableSet{behind.direct, behind.all, behind.onPath} {
		matters := variables.finder()
		for _, load := range slices.Backward(a.loads) {
			f, isField := a.fieldOf(load.node)
			if !isField || !matters(load.bits) {
				continue
			}
			i := slices.IndexFunc(groups, func(g []field) bool { return g[0].record == f.record })
			if i < 0 {
				groups = append(groups, []field{f})
			} else if len(groups[i]) < mostFields && !slices.Contains(groups[i], f) {
				groups[i] = append(groups[i], f)
			}
		}
	}
	return groups[:min(len(groups), mostRelationSets)]
}

// loaded is the value that a Load gave.
type loaded struct {
	node *icfg.Node
	bits *term.Term
}

// relationsOf returns the invariants of some fields, or nil if none is found. It fails only if ctx ends.
func (p *Prover) relationsOf(ctx context.Context, fields []field) (*relationSet, error) {
	isSame := func(set *relationSet) bool {
		return len(set.fields) == len(fields) && !slices.ContainsFunc(fields, func(f field) bool { return !slices.Contains(set.fields, f) })
	}
	i := slices.IndexFunc(p.relationSets, isSame)
	if i < 0 {
		set := p.guessRelations(fields)
		p.beginInference()
		if err := p.inferRelations(ctx, set); err != nil {
			return nil, err
		}
		i, p.relationSets = len(p.relationSets), append(p.relationSets, set)
	}
	if set := p.relationSets[i]; len(set.wrong) < len(set.relations) {
		return set, nil
	}
	return nil, nil
}

func (set *relationSet) stores() []*icfg.Node {
	var stores []*icfg.Node
	for n := range set.accesses {
		if n.Kind == icfg.Store {
			stores = append(stores, n)
		}
	}
	slices.SortFunc(stores, func(a, b *icfg.Node) int { return int(a.ID - b.ID) })
	return stores
}

func (p *Prover) inferRelations(ctx context.Context, set *relationSet) error {
	for before := -1; before < len(set.wrong); {
		before = len(set.wrong)
		for _, f := range functionsOf(set.stores()) {
			if len(set.wrong) == len(set.relations) {
				return nil
			}
			e := newEffort(shallowDepth)
			e.relations = set
			for _, n := range f.Nodes {
				e.scrutinies[n] = allInvariants
			}
			err := newAnalysis(ctx, p, &Claim{Kind: inferring, Nodes: f.Nodes}, f, nil, e).solve()
			if ctx.Err() != nil {
				return ctx.Err()
			} else if errors.Is(err, ErrNotShown) {
				set.relations, set.wrong = nil, nil
			}
		}
	}
	return nil
}
