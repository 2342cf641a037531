package prune

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// landmarks are the constants that the user's code compares with. Bounds that
// hold at every turn of a loop tend to lie next to one.
type landmarks struct {
	byFunction map[*icfg.Function][]int64
	// cuts has, for a variable, the numbers at which some inequality on it changes.
	cuts map[variable][]cut
}

// variable is a static object, or else a register.
type variable struct {
	site     *icfg.Site
	function *icfg.Function
	reg      icfg.Reg
}

// cut is the test "x op value", with a strict op.
type cut struct {
	op    term.Op
	value uint64
}

const (
	mostLandmarks = 16
	mostCuts      = 6
)

func newLandmarks(x *symbolic.Search) *landmarks {
	l := &landmarks{byFunction: map[*icfg.Function][]int64{}, cuts: map[variable][]cut{}}
	for _, f := range x.Engine().Graph().Reachable(x.Entry()) {
		if f.Model {
			continue
		}
		found, loaded := map[int64]bool{}, map[icfg.Reg]*icfg.Site{}
		for _, n := range f.Nodes {
			if n.Kind == icfg.Load && n.Args[0].Kind == icfg.SiteAddress {
				loaded[n.Dst] = n.Args[0].Site
			}
			if n.Kind != icfg.Branch && n.Kind != icfg.Assign || n.Op < term.OpEq || n.Op > term.OpSle {
				continue
			}
			for i, o := range n.Args {
				if other := n.Args[1-i]; o.Kind == icfg.Constant && other.Kind == icfg.InRegister {
					found[term.Signed(o.Width, o.Value)] = true
					v := variable{function: f, reg: other.Reg}
					if site := loaded[other.Reg]; site != nil {
						v = variable{site: site}
					}
					l.addCut(v, n.Op, o.Value, i == 0)
				}
			}
		}
		all := slices.Sorted(maps.Keys(found))
		if extra := len(all) - mostLandmarks; extra > 0 {
			all = slices.Delete(all, mostLandmarks/2, mostLandmarks/2+extra)
		}
		l.byFunction[f] = all
	}
	return l
}

func (l *landmarks) addCut(v variable, op term.Op, value uint64, constantFirst bool) {
	if op == term.OpEq || op == term.OpNe {
		return
	}
	strict := op == term.OpUlt || op == term.OpSlt
	if !strict {
		op--
	}
	if strict == constantFirst {
		value++
	}
	if c := (cut{op, value}); len(l.cuts[v]) < mostCuts && !slices.Contains(l.cuts[v], c) {
		l.cuts[v] = append(l.cuts[v], c)
	}
}

// cutsOf returns those of the variable that a cell of s lies in.
func (l *landmarks) cutsOf(s *symbolic.State, at place) []cut {
	if at.object != nil {
		return l.cuts[variable{site: at.object.Site()}]
	}
	f := s.Frame()
	for f.Depth() > int(at.depth) {
		f = f.Caller()
	}
	return l.cuts[variable{function: f.Node().Func, reg: at.reg}]
}

// stops returns the numbers to try as bounds for a cell of s.
func (l *landmarks) stops(s *symbolic.State, c *cell) []int64 {
	stops := []int64{-1, 0, 1}
	near := func(v int64) { stops = append(stops, v-1, v, v+1) }
	for _, v := range l.byFunction[s.Node().Func] {
		near(v)
	}
	for _, k := range l.cutsOf(s, c.place) {
		near(term.Signed(c.width, k.value))
	}
	return stops
}
