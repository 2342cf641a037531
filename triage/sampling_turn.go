package triage

// This file is the plan of the sampling search that inspects runs. In each turn it does the most
// urgent of these: it inspects a run of the corpus that is new to some warning; it tries the stock
// inputs under some arguments, or an option; it inspects any other run that may have come to a warning.

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage/internal/stock"
)

const (
	// seedInstructions bounds the run of a witness whose length is not known, and stockWork that of a stock input.
	seedInstructions, stockWork = 200_000_000, 30_000_000
	// Of the runs that may come to a warning, the first so many are urgent, and then one in so many.
	firstPasses, laterPasses = 32, 64
	// leastTurnWork is charged for a turn with nothing to do, so that the other plans get theirs.
	leastTurnWork = 5000
	// mostInjections is how many failures one run is repeated with, for one warning.
	mostInjections = 8
	// mostTries is how often a failure that is not a likely one is tried in one context.
	mostTries = 3
)

// edge is a way out of a branch.
type edge struct{ from, to *icfg.Node }

// agenda is what the plan has left to do.
type agenda struct {
	x       *symbolic.Search
	sampler samples.Sampler
	// A run that takes an edge of before may come to the goals' statements, and one that takes an
	// edge of around to their functions. The zero edge stands for a run's start.
	before, around map[edge][]*goal
	inside         map[*icfg.Function][]*goal

	known map[*samples.Execution]bool
	taken map[edge]bool
	// given are witnesses to inspect, novel the runs that show something new of a goal, and
	// others the rest of those that come near one.
	given         []givenRun
	novel, others []nearRun
	// postponed has the same three for the goals that wait for a later round of a Session.
	postponed struct {
		given         []givenRun
		novel, others []nearRun
	}

	// openers are the calls that open a computed name, and opening the runs that are new in their functions.
	openers []*icfg.Node
	opening []*samples.Execution

	// commands are the runs that are to be tried with each of literals.
	// entered has the functions in which some run has taken an edge.
	commands []*command
	literals []string
	entered  map[*icfg.Function]bool

	// readers are the runs whose input may give way to a stock one, and crossed has the other
	// parts of those and of commands.
	readers []*samples.Execution
	crossed map[string]bool
	// varied has the sites whose uninitialised bytes have been given other values.
	varied map[string]bool
	// stock counts the tries of each such input, and the times that the corpus has taken it.
	stock []struct{ tries, hits int }
}

type givenRun struct {
	witness *lutra.Witness
	limit   int64 // in instructions
	goals   []*goal
}

type nearRun struct {
	*samples.Execution
	goals []*goal
}

// NewSearcher implements symbolic.Strategy, for one worker.
func (k *sampling) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	isFirst := k.inspector == nil
	waiting := k.postponed.given
	k.inspector, k.agenda = newInspector(k.program, x), agenda{x: x, given: k.given, varied: map[string]bool{}}
	k.postponed.given = waiting
	if k.entered = map[*icfg.Function]bool{}; k.drivers == nil {
		k.literals = k.optionLiterals()
	}
	if k.restart != nil {
		k.openers = k.opens()
	}
	k.before, k.around, k.inside = map[edge][]*goal{}, map[edge][]*goal{}, map[*icfg.Function][]*goal{}
	k.known, k.taken, k.crossed = map[*samples.Execution]bool{}, map[edge]bool{}, map[string]bool{}
	earlier := predecessors{graph: k.graph, known: map[*icfg.Function][][]*icfg.Node{}}
	for _, g := range k.goals {
		for _, e := range earlier.edgesBefore(g.task.nodes) {
			k.before[e] = append(k.before[e], g)
		}
		for _, f := range g.task.functions() {
			k.inside[f] = append(k.inside[f], g)
			for _, e := range earlier.edgesBefore(f.Nodes[:1]) {
				k.around[e] = append(k.around[e], g)
			}
		}
	}
	for _, w := range k.judged.options.Search.Seeds {
		if isFirst && k.drivers == nil && w != nil && k.fits(w) {
			k.given = append(k.given, givenRun{w, seedInstructions, k.goals})
		}
	}
	return friend.Of(x).Sampling(k.takeTurn)
}

// fits reports whether a seed may be run just as it is. The other plans cut one to fit declared inputs.
func (k *sampling) fits(seed *lutra.Witness) bool {
	in := &k.judged.options.Search.Inputs
	return !k.judged.declaresArguments && len(in.Stdin)+len(in.Files) == 0 && in.SymbolicStdin == symbolic.Unbounded &&
		!slices.ContainsFunc(seed.Assumes, func(a symbolic.Assumption) bool { return !isFailure(a) })
}

func (k *sampling) takeTurn(sampler samples.Sampler) (more bool) {
	k.sampler = sampler
	before := k.work
	k.sortNewRuns()
	isPlanned := k.runCarried() || k.lookForMissingFile() || k.takeRun(&k.novel, &k.postponed.novel) || k.drivers != nil && k.startSequence() ||
		k.tryStock() || k.tryOption()
	if isPlanned {
		k.x.Advanced()
	}
	more = isPlanned || k.takeRun(&k.others, &k.postponed.others) || k.drivers != nil && k.crossSequence()
	k.x.Charge(max(k.work-before, leastTurnWork))
	return more
}

// isBehind reports whether runs that may be news have yet to be inspected.
func (k *sampling) isBehind() bool {
	if k.sampler == nil {
		return true
	}
	corpus := k.sampler.Corpus()
	return len(k.novel)+len(k.opening)+len(k.commands)+len(k.carried) > 0 || !k.known[corpus[len(corpus)-1]] || k.drivers != nil && k.drivers.started < len(k.drivers.sequences)
}

// sortNewRuns puts the runs that the corpus has gained on the agenda.
func (k *sampling) sortNewRuns() {
	corpus := k.sampler.Corpus()
	first := len(corpus)
	for first > 0 && !k.known[corpus[first-1]] {
		first--
	}
	for _, e := range corpus[first:] {
		k.sortRun(e)
		k.known[e] = true
	}
}

func (k *sampling) sortRun(e *samples.Execution) {
	passed, near, novel := map[*goal]bool{}, map[*goal]bool{}, map[*goal]bool{}
	mark := func(set map[*goal]bool, goals []*goal) {
		for _, g := range goals {
			set[g] = true
		}
	}
	if len(k.known) == 0 && k.drivers == nil {
		mark(novel, k.goals) // the corpus does not tell what a run does before its first input
	}
	mark(passed, k.before[edge{}])
	mark(near, k.around[edge{}])
	isNew := len(k.known) == 0
	opens := isNew && len(k.openers) > 0
	var entered []*icfg.Function
	beforeEntered := 0 // counts edges
	for from, to := range k.sampler.Branches(e) {
		way := edge{from, to}
		mark(passed, k.before[way])
		mark(near, k.around[way])
		if !k.taken[way] {
			k.taken[way], isNew = true, true
			if !k.entered[from.Func] {
				k.entered[from.Func], entered = true, append(entered, from.Func)
			}
			opens = opens || slices.ContainsFunc(k.openers, func(n *icfg.Node) bool { return n.Func == from.Func })
			mark(novel, k.inside[from.Func])
			mark(novel, k.before[way])
			mark(novel, k.around[way])
		}
		if k.work += watchCost / 10; entered == nil {
			beforeEntered++
		}
	}
	var urgent, other []*goal
	for _, g := range k.goals {
		if passed[g] {
			g.passes++
		}
		switch {
		case !g.isOpen():
		case novel[g], passed[g] && (g.passes <= firstPasses || g.passes%laterPasses == 0):
			urgent = append(urgent, g)
		case passed[g] || near[g] && isNew:
			other = append(other, g)
		}
	}
	if urgent != nil {
		k.novel = append(k.novel, nearRun{e, append(urgent, other...)})
	} else if other != nil {
		k.others = append(k.others, nearRun{e, other})
	}
	// One that differs from an earlier run only in its other input would repeat that one's trials.
	if args := fmt.Sprint(e.Sample.Args); len(entered) > 0 && e.ReadsArgs && len(k.literals) > 0 && !k.crossed[args] {
		k.crossed[args] = true
		k.addCommand(e, entered, e.Edges[beforeEntered])
	}
	if opens {
		k.opening = append(k.opening, e)
	}
	if isNew {
		k.newsAt = k.fuzzed()
	}
	if rest := fmt.Sprintf("%q %x", e.Sample.Args, e.Sample.Values); isNew && e.ReadsStdin && !k.crossed[rest] {
		k.crossed[rest], k.readers = true, append(k.readers, e)
	}
}

// takeWitness inspects one that another plan has found or the user has given, if any is left.
func (k *sampling) takeWitness() bool {
	k.mu.Lock()
	for _, w := range k.reported {
		k.given = append(k.given, givenRun{w, min(seedInstructions, k.fuzzed()+leastPatience), k.goals})
	}
	k.reported = nil
	k.mu.Unlock()
	if len(k.given) == 0 {
		return false
	}
	next := k.given[0]
	k.given = k.given[1:]
	due, later := divideGoals(next.goals)
	if later != nil {
		k.postponed.given = append(k.postponed.given, givenRun{next.witness, next.limit, later})
	}
	k.examine(next.witness, due, next.limit)
	return true
}

// takeRun inspects the newest of some runs that still has an open goal.
func (k *sampling) takeRun(runs, postponed *[]nearRun) bool {
	for len(*runs) > 0 {
		last := (*runs)[len(*runs)-1]
		due, later := divideGoals(last.goals)
		if later != nil {
			*postponed = append(*postponed, nearRun{last.Execution, later})
		}
		if *runs = (*runs)[:len(*runs)-1]; due != nil {
			start := k.x.Work()
			w := friend.Of(k.x).Witness(last.Execution)
			k.examine(w, due, 2*(k.x.Work()-start))
			return true
		}
	}
	return false
}

// divideGoals returns the open ones of some goals. Those that are not in the current round of a
// Session are for later, since another session is likely to do the same work on them meanwhile.
func divideGoals(goals []*goal) (due, later []*goal) {
	for _, g := range goals {
		if g.isDue() {
			due = append(due, g)
		} else if g.isOpen() {
			later = append(later, g)
		}
	}
	return due, later
}

// takeUpPostponed puts back on the agenda what has waited for another round.
func (a *agenda) takeUpPostponed() {
	p := &a.postponed
	slices.Reverse(p.novel) // the newest was taken first, and is to be again
	slices.Reverse(p.others)
	a.given, a.novel, a.others = append(p.given, a.given...), append(a.novel, p.novel...), append(a.others, p.others...)
	p.given, p.novel, p.others = nil, nil, nil
}

// examine inspects a run, and then the same with each of the failures that may matter to a goal.
func (k *sampling) examine(w *lutra.Witness, goals []*goal, limit int64) {
	const slack = 50_000
	plain := k.inspectFor(w, goals, limit)
	if plain == nil || plain.chances.assumed != nil {
		return
	}
	injected := map[*chance]bool{}
	for _, g := range goals {
		if !g.isOpen() {
			continue
		}
		likely, count := plain.chances.likely(g.task), 0
		for i, c := range append(likely, plain.chances.possible(g.task)...) {
			if !g.isOpen() || count == mostInjections || k.whole.Err() != nil {
				break
			}
			if injected[c] || i >= len(likely) && g.tries[c.context] >= mostTries {
				continue
			}
			injected[c], count = true, count+1
			g.tries[c.context]++
			k.inspectFor(c.failing(w), goals, 2*plain.instructions+slack)
		}
	}
}

// inspectFor makes one run for those of some goals that are open, and decides what it can.
func (k *sampling) inspectFor(w *lutra.Witness, goals []*goal, limit int64) *inspection {
	const slack = 10_000
	goals = slices.DeleteFunc(slices.Clone(goals), func(g *goal) bool { return !g.isOpen() })
	if len(goals) == 0 {
		return nil
	}
	tasks := make([]*task, len(goals))
	for i, g := range goals {
		tasks[i] = g.task
	}
	in := k.inspect(k.whole, w, tasks, limit)
	for _, e := range in.found {
		g := goals[slices.Index(tasks, e.task)]
		if k.decide(g, e, in.instructions+in.instructions/2+slack); !g.isOpen() {
			k.newsAt = k.fuzzed()
		}
		k.varyGarbage(e, limit)
	}
	return in
}

// tryStock gives the stock inputs to the run, of those that have not had them, that got furthest.
// An input that keeps failing to lead anywhere is left out.
func (k *sampling) tryStock() bool {
	const leastTries, triesPerHit = 4, 4
	if len(k.readers) == 0 {
		return false
	}
	furthest := slices.MaxFunc(k.readers, func(a, b *samples.Execution) int { return len(a.Edges) - len(b.Edges) })
	k.readers = slices.DeleteFunc(k.readers, func(e *samples.Execution) bool { return e == furthest })
	inputs, s := slices.Concat(k.texts, stock.Inputs()), &samples.Sample{}
	if k.stock == nil {
		k.stock = make([]struct{ tries, hits int }, len(inputs))
	}
	for i, input := range inputs {
		count, bound := &k.stock[i], k.inputs.SymbolicStdin
		if count.tries >= leastTries+triesPerHit*count.hits || bound != symbolic.Unbounded && len(input) > bound {
			continue
		}
		s.Set(furthest.Sample)
		s.Stdin = append(s.Stdin[:0], input...)
		count.tries++
		if e := k.sampler.Run(s, min(stockWork, staleWorkPerNode*int64(k.judged.userNodes+len(input)))); e != nil && k.takesNewEdge(e) {
			count.hits++
			if k.drivers != nil {
				k.drivers.offer(e)
			}
		}
		k.sortNewRuns()
	}
	return true
}

func (k *sampling) takesNewEdge(e *samples.Execution) bool {
	for from, to := range k.sampler.Branches(e) {
		if !k.taken[edge{from, to}] {
			return true
		}
	}
	return false
}

// predecessors walks the graph backwards.
type predecessors struct {
	graph *icfg.Graph
	known map[*icfg.Function][][]*icfg.Node // by Node.Index
}

func (p predecessors) of(n *icfg.Node) []*icfg.Node {
	f := n.Func
	if n == f.Entry() {
		return p.graph.Callers(f)
	}
	if p.known[f] == nil {
		p.known[f] = make([][]*icfg.Node, len(f.Nodes))
		for _, from := range f.Nodes {
			for _, to := range from.Succs {
				p.known[f][to.Index] = append(p.known[f][to.Index], from)
			}
		}
	}
	return p.known[f][n.Index]
}

// edgesBefore returns the user's edges from which some nodes follow with no other in between.
func (p predecessors) edgesBefore(nodes []*icfg.Node) (edges []edge) {
	seen := map[*icfg.Node]bool{}
	for work := slices.Clone(nodes); len(work) > 0; work = work[1:] {
		n := work[0]
		if seen[n] {
			continue
		}
		if seen[n] = true; n == p.graph.Program().Start.Entry() {
			edges = append(edges, edge{})
		}
		for _, from := range p.of(n) {
			if !from.Func.Model && (from.Kind == icfg.Branch || from.Kind == icfg.Switch) {
				edges = append(edges, edge{from, n})
			} else {
				work = append(work, from)
			}
		}
	}
	return edges
}
