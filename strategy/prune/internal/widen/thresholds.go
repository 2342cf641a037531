package widen

// This file chooses the thresholds of widening, as in Blanchet et al., "A Static Analyzer
// for Large Safety-Critical Software" (2003), and the predicates that partition states.

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// thresholds are the constants that the user's code compares with. Bounds that
// hold in every iteration of a loop tend to lie next to one.
type thresholds struct {
	byFunction map[*icfg.Function][]int64
	// predicates has, for a variable, the numbers at which some inequality on it changes.
	predicates map[variable][]predicate
}

// variable is a static object, or else a register.
type variable struct {
	site     *icfg.Site
	function *icfg.Function
	reg      icfg.Reg
}

// predicate is the test "x op value", with a strict op.
type predicate struct {
	op    term.Op
	value uint64
}

const (
	mostThresholds = 16
	mostPredicates = 6
)

func newThresholds(x *symbolic.Search) *thresholds {
	l := &thresholds{byFunction: map[*icfg.Function][]int64{}, predicates: map[variable][]predicate{}}
	for _, f := range x.Engine().Graph().Reachable(x.Entry()) {
		if f.Model {
			continue
		}
		found, loaded := map[int64]bool{}, map[icfg.Reg]*icfg.Site{}
		for _, n := range f.Nodes {
			if n.Kind == icfg.Load && n.Args[0].Kind == icfg.SiteAddress {
				loaded[n.Dst] = n.Args[0].Site
			}
			if n.Kind != icfg.Branch && n.Kind != icfg.Assign || !n.Op.IsIntegerComparison() {
				continue
			}
			for i, o := range n.Args {
				if other := n.Args[1-i]; o.Kind == icfg.Constant && other.Kind == icfg.InRegister {
					found[term.Signed(o.Width, o.Value)] = true
					v := variable{function: f, reg: other.Reg}
					if site := loaded[other.Reg]; site != nil {
						v = variable{site: site}
					}
					l.addPredicate(v, n.Op, o.Value, i == 0)
				}
			}
		}
		all := slices.Sorted(maps.Keys(found))
		if extra := len(all) - mostThresholds; extra > 0 {
			all = slices.Delete(all, mostThresholds/2, mostThresholds/2+extra)
		}
		l.byFunction[f] = all
	}
	return l
}

func (l *thresholds) addPredicate(v variable, op term.Op, value uint64, constantFirst bool) {
	if op == term.OpEq || op == term.OpNe {
		return
	}
	strict := op == term.OpUlt || op == term.OpSlt
	switch op {
	case term.OpUle:
		op = term.OpUlt
	case term.OpSle:
		op = term.OpSlt
	}
	if strict == constantFirst {
		value++
	}
	if c := (predicate{op, value}); len(l.predicates[v]) < mostPredicates && !slices.Contains(l.predicates[v], c) {
		l.predicates[v] = append(l.predicates[v], c)
	}
}

// predicatesOf returns those of the variable that a cell of s lies in.
func (l *thresholds) predicatesOf(s *symbolic.State, at canon.Place) []predicate {
	if at.Object != nil {
		return l.predicates[variable{site: at.Object.Site()}]
	}
	f := s.Frame()
	for f.Depth() > int(at.Depth) {
		f = f.Caller()
	}
	return l.predicates[variable{function: f.Node().Func, reg: at.Reg}]
}

// forCell returns the numbers to try as bounds for a cell of s.
func (l *thresholds) forCell(s *symbolic.State, c *canon.Cell) []int64 {
	thresholds := []int64{-1, 0, 1}
	near := func(v int64) { thresholds = append(thresholds, v-1, v, v+1) }
	for _, v := range l.byFunction[s.Node().Func] {
		near(v)
	}
	for _, k := range l.predicatesOf(s, c.Place) {
		near(term.Signed(c.Width, k.value))
	}
	return thresholds
}
