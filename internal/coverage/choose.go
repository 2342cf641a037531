package coverage

import (
	"slices"

	"golang.org/x/tools/container/intsets"

	"github.com/lutra/lutra/icfg"
)

// Choose returns the indices, ascending, of a few candidates that together hold all
// that any does and that have does not. It adds that to have.
func Choose(candidates []*intsets.Sparse, have *intsets.Sparse) []int {
	var before, fresh intsets.Sparse
	before.Copy(have)
	// A gain can only shrink, so an old one that is no better than the best is not renewed.
	gains := make([]int, len(candidates))
	for i, c := range candidates {
		gains[i] = c.Len()
	}
	var chosen []int
	for {
		best, most := -1, 0
		for i, c := range candidates {
			if gains[i] <= most {
				continue
			}
			fresh.Difference(c, have)
			if gains[i] = fresh.Len(); gains[i] > most {
				best, most = i, gains[i]
			}
		}
		if best < 0 {
			break
		}
		have.UnionWith(candidates[best])
		chosen = append(chosen, best)
	}

	// Later choices may have made an early one needless.
	holders := map[int]int{}
	own := func(i int) []int {
		fresh.Difference(candidates[i], &before)
		return fresh.AppendTo(nil)
	}
	for _, i := range chosen {
		for _, goal := range own(i) {
			holders[goal]++
		}
	}
	chosen = slices.DeleteFunc(chosen, func(i int) bool {
		goals := own(i)
		if slices.ContainsFunc(goals, func(goal int) bool { return holders[goal] == 1 }) {
			return false
		}
		for _, goal := range goals {
			holders[goal]--
		}
		return true
	})
	slices.Sort(chosen)
	return chosen
}

// Skippable returns, sorted, the names of the functions that a search for new
// coverage can skip: tests have entered them, and every function of the user's that
// they may call. It lists only those that may have many paths, and whose caller is not
// skipped.
func Skippable(g *icfg.Graph, entry *icfg.Function, entered func(*icfg.Function) bool) []string {
	p := g.Program()
	isUsers := func(f *icfg.Function) bool { return !f.Model && !f.IsExternal() }
	needed := callersOf(g, func(f *icfg.Function) bool { return isUsers(f) && (!entered(f) || f == entry || p.IsMain(f)) })
	forks := callersOf(g, func(f *icfg.Function) bool { return isUsers(f) && hasManyPaths(f) })
	var names []string
	for _, f := range p.Functions {
		fromNeeded := func(call *icfg.Node) bool {
			return call.Kind == icfg.Call && isUsers(call.Func) && needed[call.Func.Index]
		}
		isNeeded := func(namesake *icfg.Function) bool { return needed[namesake.Index] }
		if isUsers(f) && forks[f.Index] && slices.ContainsFunc(g.Callers(f), fromNeeded) && !slices.ContainsFunc(p.FunctionsNamed(f.Name), isNeeded) {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// hasManyPaths tells a function that is worth skipping from a small helper, whose
// recoveries would cost more than its paths.
func hasManyPaths(f *icfg.Function) bool {
	const few = 3
	decisions := 0
	for _, n := range f.Nodes {
		if isDecision(n) {
			decisions++
		}
	}
	return decisions > few || decisions > 0 && slices.ContainsFunc(f.Nodes, icfg.Loops(f).IsHead)
}

// callersOf marks, by index, the functions for which is holds, and all that may call one.
func callersOf(g *icfg.Graph, is func(*icfg.Function) bool) []bool {
	marked := make([]bool, len(g.Program().Functions))
	var work []*icfg.Function
	mark := func(f *icfg.Function) {
		if !marked[f.Index] {
			marked[f.Index] = true
			work = append(work, f)
		}
	}
	for _, f := range g.Program().Functions {
		if is(f) {
			mark(f)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, call := range g.Callers(work[0]) {
			if call.Kind == icfg.Call {
				mark(call.Func)
			}
		}
	}
	return marked
}
