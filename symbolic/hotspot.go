package symbolic

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// Hotspot is a line of the user's on which a search spent much. What happens in the C library
// counts for the user's call.
type Hotspot struct {
	Place
	// Callee is the function of the C library that took the work, if one did.
	Callee string `json:"callee,omitempty"`
	Forks  int64  `json:"forks"`
	// SolverWork is in the units of the solver's budgets.
	SolverWork int64 `json:"solver_work"`
	// Share is its part of the cost of all forks and queries, from 0 to 1.
	Share float64 `json:"share"`
	// Advice is for people to read. A line that cost little has none.
	Advice string `json:"advice,omitempty"`
}

// A report has at most mostHotspots, each with at least leastShare.
const (
	mostHotspots = 10
	leastShare   = 0.01
)

// spending is what one search has spent at each node of the user's.
type spending map[*icfg.Node]*expense

type expense struct {
	forks, solverWork int64
	readsStdin        bool // some fork was on where the standard input ends
}

func (e *expense) cost() int64 { return forkCost*e.forks + solverCost*e.solverWork }

// at returns the account of the node that s is executing.
func (all *spending) at(s *State) *expense {
	n := s.UserNode()
	e := (*all)[n]
	if e == nil {
		if *all == nil {
			*all = spending{}
		}
		e = &expense{}
		(*all)[n] = e
	}
	return e
}

// chargeFork puts a fork down to s.
func (c *scheduler) chargeFork(s *State) {
	e := c.spending.at(s)
	e.forks++
	e.readsStdin = e.readsStdin || s.top.at.Is(icfg.StdinByte)
}

// chargeSolver puts down to the running state what the solver has done since its work was start.
func (c *scheduler) chargeSolver(start int64) {
	if work, s := c.solver.Stats().Work-start, c.machine.bound; work > 0 && s != nil && s.status != ended {
		c.spending.at(s).solverWork += work
	}
}

// costlyLine sums the expenses of a line. Its node is the one that cost most in any one search.
type costlyLine struct {
	expense
	node     *icfg.Node
	nodeCost int64
}

// hotspots sums the spending of all searches, which must have ended.
func (run *exploration) hotspots() []Hotspot {
	lines := map[icfg.Pos]*costlyLine{}
	var total int64
	for _, w := range run.workers {
		for _, b := range w.accounts {
			for n, e := range b.search.spending {
				total += e.cost()
				if isLibrary(n.Func) {
					continue
				}
				at := icfg.Pos{File: n.Pos.File, Line: n.Pos.Line}
				line := cmp.Or(lines[at], &costlyLine{node: n})
				lines[at], line.forks, line.solverWork = line, line.forks+e.forks, line.solverWork+e.solverWork
				if cmp.Or(cmp.Compare(e.cost(), line.nodeCost), cmp.Compare(line.node.ID, n.ID)) > 0 {
					line.node, line.nodeCost, line.readsStdin = n, e.cost(), e.readsStdin
				}
			}
		}
	}
	sorted := slices.SortedFunc(maps.Values(lines), func(a, b *costlyLine) int {
		return cmp.Or(cmp.Compare(b.cost(), a.cost()), cmp.Compare(a.node.ID, b.node.ID))
	})
	var spots []Hotspot
	for _, line := range sorted[:min(len(sorted), mostHotspots)] {
		const precision = 1000
		n, share := line.node, float64(precision*line.cost()/total)/precision
		if share < leastShare {
			break
		}
		spot := Hotspot{Place: Place{n.Func.Name, n.Pos.File, int(n.Pos.Line)}, Forks: line.forks, SolverWork: line.solverWork, Share: share}
		if f := n.Callee(); f != nil && isLibrary(f) && !isRuntime(f) {
			spot.Callee = strings.TrimPrefix(f.Name, "__isoc99_") // as glibc's headers rename scanf
		}
		spot.Advice = run.advise(line, spot.Callee)
		spots = append(spots, spot)
	}
	return spots
}

// advise says what would spare a search the cost of a line.
func (run *exploration) advise(line *costlyLine, callee string) string {
	// A cheap query takes less than hardWorkPerFork, and a cheap line less than leastForks do.
	const hardWorkPerFork, leastForks = 1000, 8
	f, isHard := line.node.Func, line.solverWork > hardWorkPerFork*(line.forks+1)
	isRoot := f == run.options.Entry || run.engine.program.IsMain(f)
	switch {
	case line.cost() < leastForks*forkCost:
		return ""
	case line.readsStdin:
		return "reading the input forks; declare a shorter one, or give a sample with Options.Seeds"
	case slices.Contains([]string{"malloc", "calloc", "realloc"}, callee):
		return "the size or the result of this allocation varies; declare a shorter input, or give a sample with Options.Seeds"
	case callee != "" && !isStringFunction(callee):
		return fmt.Sprintf("replace %s with lutra.Stub if its exact result does not matter, or give a sample with Options.Seeds", callee)
	case isHard && !isRoot && callee == "":
		return fmt.Sprintf("the queries are hard; if %s computes or checks a hash, replace it with lutra.Stub, or give a sample that passes with Options.Seeds", f.Name)
	case isHard:
		return "the queries are hard; give a sample that passes with Options.Seeds"
	case !isRoot && !run.options.AllFaults && !run.leadsToTarget(f):
		return fmt.Sprintf("no target lies in %s or below it; try chop.Skip %[1]s", f.Name)
	}
	return "paths multiply here; declare a shorter input, or give a sample with Options.Seeds"
}

// isStringFunction reports whether a function only compares, scans or copies bytes. No stub of
// it would be simpler and still be of use.
func isStringFunction(name string) bool {
	return (strings.HasPrefix(name, "mem") || strings.HasPrefix(name, "str")) && !strings.HasPrefix(name, "strto")
}

// leadsToTarget reports whether a target lies in f, or in what f may call.
func (run *exploration) leadsToTarget(f *icfg.Function) bool {
	below := map[*icfg.Function]bool{f: true}
	for _, g := range run.engine.Graph().Reachable(f) {
		below[g] = true
	}
	return slices.ContainsFunc(run.options.Targets, func(t Target) bool {
		return slices.ContainsFunc(t.Nodes, func(n *icfg.Node) bool { return below[n.Func] })
	})
}
