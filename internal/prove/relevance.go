package prove

// This file spends effort where a failed obligation calls for it: on the calls, the loops and the
// places whose variables occur in it. That is abstraction refinement in the manner of stratified
// inlining (Lal, Qadeer and Lahiri, "A Solver for Reachability Modulo Theories", CAV 2012). A wrong
// choice costs only precision.

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// effort says how much an attempt may use. The attempts at one claim share its maps.
type effort struct {
	depth      int                 // to which all calls are followed
	follows    map[*icfg.Node]bool // the calls that are followed besides
	scrutinies map[*icfg.Node]scrutiny
	// ranks are negative for the slots of loops that the claim depends on.
	ranks map[slotKey]int
	// named are the members of which it is worth asking [Prover.isWrittenByName].
	named   map[access]bool
	assumed map[place]*invariant
	tables  map[*icfg.Site]bool // whose contents are used
	// relations are the invariants of members that are assumed.
	relations *relationSet
}

func newEffort(depth int) effort {
	return effort{
		depth: depth, follows: map[*icfg.Node]bool{}, scrutinies: map[*icfg.Node]scrutiny{}, named: map[access]bool{}, ranks: map[slotKey]int{},
		tables: map[*icfg.Site]bool{},
	}
}

func (e effort) clone() effort {
	e.follows, e.scrutinies, e.named = maps.Clone(e.follows), maps.Clone(e.scrutinies), maps.Clone(e.named)
	e.ranks, e.tables = maps.Clone(e.ranks), maps.Clone(e.tables)
	return e
}

// scrutiny says which invariants are tried for a loop.
type scrutiny uint8

const (
	noInvariants  scrutiny = iota
	fitnessOnly            // that values are initialised, or not null
	allInvariants          // and bounds, and relations
)

// widening is the variables that a pass has made at the head of a loop, by their numbers.
type widening struct {
	loop        *head
	start       iteration
	first, last uint64
}

// passedCall is a call that a pass could have followed, and did not.
type passedCall struct {
	node   *icfg.Node
	args   []value
	result *term.Term // nil if there is none
	// isBlamed says that the claim is about what happens inside it.
	isBlamed bool
}

// unknownCell is memory that a pass has read and knew nothing of, after so many passed calls.
type unknownCell struct {
	write
	pointer value
	bits    *term.Term
	calls   int
}

// variableSet holds the numbers of variables.
type variableSet map[uint64]bool

func (set variableSet) add(t *term.Term) {
	for _, v := range term.Vars(t) {
		set[v.Value()] = true
	}
}

func (set variableSet) occurIn(t *term.Term) bool {
	return t != nil && slices.ContainsFunc(term.Vars(t), func(v *term.Term) bool { return set[v.Value()] })
}

// finder returns occurIn for many terms, which takes each of their common subterms once.
func (set variableSet) finder() func(*term.Term) bool {
	occurs := map[*term.Term]bool{nil: false}
	isKnown := func(t *term.Term) bool { _, ok := occurs[t]; return ok }
	return func(root *term.Term) bool {
		term.Walk(root, isKnown, func(t *term.Term) {
			found := t.Op() == term.OpVar && set[t.Value()]
			for i := range t.NumArgs() {
				found = found || occurs[t.Arg(i)]
			}
			occurs[t] = found
		})
		return occurs[root]
	}
}

// dependences are the variables of some obligations.
type dependences struct {
	// direct are their own and those of the last few branches before them. all adds those of the
	// conditions on the way that share one with these, and onPath has those of every condition.
	direct, all, onPath variableSet
}

func dependencesOf(obligations []obligation) dependences {
	const lastBranches = 2
	d := dependences{variableSet{}, variableSet{}, variableSet{}}
	var conjuncts []*term.Term
	seen := map[*term.Term]bool{}
	for _, o := range obligations {
		own := o.guard.Conjuncts()
		for _, t := range append(slices.Clone(own[max(0, len(own)-lastBranches):]), o.bad) {
			d.direct.add(t)
		}
		for _, v := range o.checked.operands {
			d.direct.add(v.bits)
		}
		for _, t := range own {
			if !seen[t] {
				seen[t], conjuncts = true, append(conjuncts, t)
			}
		}
	}
	for v := range d.direct {
		d.all[v] = true
	}
	for _, t := range conjuncts {
		variables := term.Vars(t)
		isLinked := slices.ContainsFunc(variables, func(v *term.Term) bool { return d.direct[v.Value()] })
		for _, v := range variables {
			d.onPath[v.Value()] = true
			if isLinked {
				d.all[v.Value()] = true
			}
		}
	}
	return d
}

// placesBehind returns the places, latest first, on whose values some obligations depend.
func (a *analysis) placesBehind(obligations []obligation) []place {
	matters := dependencesOf(obligations).all.finder()
	var places []place
	for _, r := range slices.Backward(a.readings) {
		if matters(r.bits) && !slices.Contains(places, r.place) {
			places = append(places, r.place)
		}
	}
	return places
}

// refine raises the effort after an attempt has failed, and reports whether it found a way to.
func (a *analysis) refine() bool {
	if len(a.unshown) == 0 {
		return false
	}
	behind := dependencesOf(a.unshown)
	ofCandidates := dependencesOf(a.dropped)
	if a.followLatest(func(i int) bool { return a.passedOver[i].isBlamed }) || a.separateMembers(behind.all) {
		return true
	}
	// A route is often ruled out by its branches alone.
	if a.openTables(behind.all) || (a.claim.Kind == "" || len(a.claim.route) > 0) && a.openTables(behind.onPath) {
		return true
	}
	followsMore := a.followMore(behind.direct, behind.onPath)
	a.rankSlots(behind)
	looksCloser := a.scrutinise(behind.all, ofCandidates.all)
	return followsMore || looksCloser || a.followMore(behind.all, behind.onPath) || a.followMore(ofCandidates.direct, behind.onPath) ||
		a.claim.Kind == "" && a.followMore(behind.onPath, behind.onPath) || a.scrutiniseEarlierUses()
}

// separateMembers lets the members that give some variables outlast more writes, if one may have been lost to such a write.
func (a *analysis) separateMembers(variables variableSet) (changed bool) {
	for _, c := range a.unknownCells {
		if member := c.access; a.lostMembers[member] && !a.named[member] && variables[c.bits.Value()] && a.isWrittenByName(member) {
			a.named[member], changed = true, true
		}
	}
	return changed
}

func (a *analysis) rankSlots(behind dependences) {
	for _, w := range a.widenings {
		for x, v := range w.start.values {
			switch key := x.key(w.loop.head); {
			case behind.direct.occurIn(v.bits):
				a.ranks[key] = -2
			case behind.all.occurIn(v.bits):
				a.ranks[key] = min(a.ranks[key], -1)
			}
		}
	}
}

// scrutinise tries more invariants for the loops that have made any of some variables.
func (a *analysis) scrutinise(sets ...variableSet) (changed bool) {
	hasFitness := a.claim.Kind == semantics.NullDereference || a.claim.Kind == semantics.Uninitialised
	for _, w := range a.widenings {
		switch l := w.loop; {
		case !slices.ContainsFunc(sets, w.madeAny) || l.scrutiny == allInvariants:
		case l.scrutiny == noInvariants && hasFitness:
			a.scrutinies[l.head], changed = fitnessOnly, true
		default:
			a.scrutinies[l.head], changed = allInvariants, true
		}
	}
	return changed
}

// scrutiniseEarlierUses is for a pointer that an allocation gave. A loop on the way may have used it already.
func (a *analysis) scrutiniseEarlierUses() (changed bool) {
	if a.claim.Kind != semantics.NullDereference || !slices.ContainsFunc(a.unshown[0].checked.operands, func(v value) bool { return !v.unlisted && len(v.referents) > 0 }) {
		return false
	}
	for _, w := range a.widenings {
		if w.loop.scrutiny == noInvariants {
			a.scrutinies[w.loop.head], changed = fitnessOnly, true
		}
	}
	return changed
}

// mostAdded is how many calls one refinement may have followed.
const mostAdded = 6

// followMore picks the latest calls that give one of some variables, that may write the memory that
// does, or that are given one and may end the run or have their results tested.
func (a *analysis) followMore(variables, tested variableSet) bool {
	const writersPerCell = 2
	chosen := make([]bool, len(a.passedOver))
	addresses := variableSet{}
	for _, c := range a.unknownCells {
		if variables[c.bits.Value()] && c.pointer.anchor != nil {
			addresses.add(c.pointer.anchor)
		}
		for i, found := c.calls-1, 0; i >= 0 && found < writersPerCell && variables[c.bits.Value()]; i-- {
			if a.mayHaveWritten(a.passedOver[i], c) {
				chosen[i], found = true, found+1
			}
		}
	}
	for i, call := range a.passedOver {
		isGiven := slices.ContainsFunc(call.args[1:], func(v value) bool { return variables.occurIn(v.bits) })
		chosen[i] = chosen[i] || variables.occurIn(call.result) || addresses.occurIn(call.result) ||
			isGiven && (tested.occurIn(call.result) || a.mayEndRun(call.node) || a.claim.concernsLifetimes() && a.claim.Kind != semantics.Uninitialised)
	}
	return a.followLatest(func(i int) bool { return chosen[i] })
}

func (a *analysis) followLatest(isChosen func(int) bool) bool {
	added := 0
	for i, call := range slices.Backward(a.passedOver) {
		if !a.follows[call.node] && (added < mostAdded || call.isBlamed) && isChosen(i) {
			a.follows[call.node] = true
			added++
		}
	}
	return added > 0
}

// mayHaveWritten guesses whether a call has put a value in a cell on purpose.
func (a *analysis) mayHaveWritten(call passedCall, c unknownCell) bool {
	s := a.summaryOf(call.node)
	for i, v := range call.args[1:] {
		if isDerivedAlike(v, c.pointer) && (s.captures(i) || a.anyHits(&s.through[i], c.write)) {
			return true
		}
	}
	if c.site != nil && c.site.Storage == icfg.Static && !a.isShared(c.site) {
		return a.mayWriteByName(call.node, c.write)
	}
	return (c.site == nil || c.site.Storage == icfg.Static) && a.mayHit(s, c.write)
}

// mayEndRun reports whether a call may, near its top, make one that never returns.
func (p *Prover) mayEndRun(call *icfg.Node) bool {
	const depth = 2
	var ends func(n *icfg.Node, depth int) bool
	ends = func(n *icfg.Node, depth int) bool {
		f := n.Callee()
		return f != nil && (p.neverReturns(n) || depth > 0 && isDefinedByUser(f) && len(f.Nodes) <= largestFollowed &&
			slices.ContainsFunc(f.Nodes, func(inner *icfg.Node) bool { return ends(inner, depth-1) }))
	}
	return ends(call, depth)
}

// dependsOnEntry reports whether the obligation that failed may hold for what a caller passes.
func (a *analysis) dependsOnEntry() bool {
	if len(a.unshown) == 0 || a.claim.Kind == "" || a.claim.concernsLifetimes() || len(a.unshown[0].guard.Conjuncts()) == 0 && a.unshown[0].bad.IsConst() {
		return true
	}
	variables := dependencesOf(a.unshown).all
	return slices.ContainsFunc(a.given, variables.occurIn) || slices.ContainsFunc(a.unknownCells, func(c unknownCell) bool { return variables.occurIn(c.bits) }) ||
		slices.ContainsFunc(a.widenings, func(w widening) bool { return w.madeAny(variables) })
}

func (w widening) madeAny(variables variableSet) bool {
	for v := w.first; v <= w.last; v++ {
		if variables[v] {
			return true
		}
	}
	return false
}
