package check

// This file explores the system over intervals. It is abstract interpretation with trace
// partitioning (Mauborgne and Rival, ESOP 2005), where the partition looks ahead: two boxes are
// joined only if the next step from their join takes the same decisions as from each. So a variable
// that nothing is about to test costs no states, and one that is tested is kept apart by the outcome.

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// Limits of one exploration.
const (
	mostIntervals = 4_000_000 // in all its boxes
	mostTries     = 64        // boxes that may violate a property, after which no witness is expected
	// promisingClasses is how many times a class may be followed before that counts as no progress.
	promisingClasses = 5000
	// patientJoins is how many times a box may grow before it is widened.
	patientJoins = 4
	// patientGrowths is how many times a variable may outgrow all the boxes of a location.
	patientGrowths = 12
)

// route is the choices by which a box was first come to.
type route struct {
	before   *route
	location int // where the last step began
	choices  []choice
	steps    int
}

// class is a box that has been explored, and that grows as others join it.
type class struct {
	location  int
	box       []term.Interval
	signature uint64
	joins     int
	// isSensitive says of each variable that to widen it has changed the decisions.
	isSensitive []bool
	guests      []guest
	// arrivals are by the decisions of a step from here.
	arrivals map[uint64][]*arrival
}

// arrival is where one outcome of a class leads.
type arrival struct {
	location int
	box      []term.Interval // nil unless it awaits its turn
	route    *route
	class    *class // that took it in last time
}

// guest is a box that is to join a class.
type guest struct {
	arrival *arrival
	box     []term.Interval
	route   *route
}

type explorer struct {
	*stepper
	limits *limits

	classes [][]*class // by location
	// hulls has, by location, a box around all the classes.
	hulls        [][]term.Interval
	growths      [][]int // how many times each of their intervals has grown
	bySignature  map[uint64][]*class
	queue        []*arrival
	growing      []*class // those that have guests
	intervals    int
	credit       int // classes followed, less the steps of the tries
	followed     int
	tooManyParts bool
	tries        map[int]int // by property
}

// Boxes explores with the coarser partition first, and with the finer one if properties are left. In
// that, all the comparisons of a variable keep boxes apart, even while no step makes them.
func (p *Problem) Boxes() {
	if len(p.Locations) == 1 {
		return
	}
	s := p.newStepper()
	limits := p.findLimits()
	for _, s.isFine = range []bool{false, true} {
		e := &explorer{
			stepper: s, limits: limits,
			classes: make([][]*class, len(p.Locations)), hulls: make([][]term.Interval, len(p.Locations)),
			growths: make([][]int, len(p.Locations)), bySignature: map[uint64][]*class{}, tries: map[int]int{},
		}
		if s.properties = p.open(); !e.explore() {
			return
		}
	}
}

// explore reports whether a finer partition may decide more. It finds all the classes that it can
// before it grows any, so that one step serves for many joins.
func (e *explorer) explore() bool {
	e.queue = []*arrival{{location: system.Start, box: []term.Interval{}}}
	for len(e.queue)+len(e.growing) > 0 {
		if len(e.queue) > 0 {
			e.admit()
		} else {
			e.grow()
		}
		if e.tooManyParts || e.intervals > mostIntervals || e.IsDone() {
			return false
		}
		if len(e.tries) > 0 && !slices.ContainsFunc(e.properties, e.isPromising) {
			return true
		}
	}
	e.prove(slices.DeleteFunc(slices.Clone(e.properties), func(i int) bool { return e.tries[i] > 0 }), "intervals")
	return !e.IsDone()
}

func (e *explorer) isPromising(property int) bool {
	return property != system.Faithful && e.isOpen(property) && e.tries[property] < mostTries
}

func includes(outer, inner []term.Interval) bool {
	for i, o := range outer {
		if from := (inner[i].Lo - o.Lo) & term.Mask(o.Width); span(o) != term.Mask(o.Width) && (from > span(o) || span(inner[i]) > span(o)-from) {
			return false
		}
	}
	return true
}

func union(a, b []term.Interval) []term.Interval {
	both := make([]term.Interval, len(a))
	for i := range both {
		both[i] = a[i].Union(b[i])
	}
	return both
}

// admit takes the first arrival from the queue, and sees to it that some class will include its box.
func (e *explorer) admit() {
	a := e.queue[0]
	came := guest{a, a.box, a.route}
	if e.queue, a.box = e.queue[1:], nil; e.isIncluded(came) {
		return
	}
	e.extendHull(a.location, came.box)
	if a.class == nil {
		e.classify(came, nil)
		return
	}
	e.invite(a.class, came)
}

// extendHull has the hull of a location include a box. A variable that keeps growing is likely a
// counter, and takes all its values at once: each class would else pass each threshold by itself.
func (e *explorer) extendHull(location int, box []term.Interval) {
	if e.hulls[location] == nil {
		e.hulls[location], e.growths[location] = slices.Clone(box), make([]int, len(box))
	}
	hull, growths := e.hulls[location], e.growths[location]
	for i := range hull {
		if grown := hull[i].Union(box[i]); grown != hull[i] {
			if hull[i], growths[i] = grown, growths[i]+1; growths[i] > patientGrowths {
				hull[i] = term.Interval{Hi: term.Mask(grown.Width), Width: grown.Width}
			}
		}
	}
}

func (e *explorer) isIncluded(g guest) bool {
	classes := e.classes[g.arrival.location]
	e.Spend(evaluationWork * int64(len(classes)))
	return slices.ContainsFunc(classes, func(c *class) bool { return includes(c.box, g.box) })
}

func (e *explorer) invite(c *class, g guest) {
	if len(c.guests) == 0 {
		e.growing = append(e.growing, c)
	}
	g.arrival.class, c.guests = c, append(c.guests, g)
}

// classify finds a box its class by its own decisions. refused, unless it is nil, could not take it in.
func (e *explorer) classify(g guest, refused *class) {
	location := g.arrival.location
	outcomes, ok := e.step(location, g.box, nil)
	if e.tooManyParts = !ok; !ok {
		return
	}
	signature := e.signature(location, g.box, outcomes)
	alike := slices.DeleteFunc(slices.Clone(e.bySignature[signature]), func(c *class) bool { return c.location != location })
	if len(alike) > 0 && (refused == nil || refused.signature != signature) {
		e.invite(alike[len(alike)-1], g)
		return
	}
	const mostCandidates = 3
	for _, c := range slices.Backward(alike[max(len(alike)-mostCandidates, 0):]) {
		if c != refused && e.join(c, g.box, g.route) {
			g.arrival.class = c
			return
		}
	}
	c := &class{location: location, box: g.box, signature: signature, isSensitive: make([]bool, len(g.box)), arrivals: map[uint64][]*arrival{}}
	e.classes[location], e.bySignature[signature] = append(e.classes[location], c), append(e.bySignature[signature], c)
	g.arrival.class, e.intervals = c, e.intervals+len(g.box)*(1+len(outcomes))
	e.Count("boxes")
	e.follow(c, outcomes, g.route)
}

// grow has the first class that has guests take them in: all at once if it can.
func (e *explorer) grow() {
	c := e.growing[0]
	guests := c.guests
	e.growing, c.guests = e.growing[1:], nil
	all := c.box
	for _, g := range guests {
		all = union(all, g.box)
	}
	if slices.Equal(all, c.box) || e.join(c, all, guests[len(guests)-1].route) {
		return
	}
	for _, g := range guests {
		if !e.tooManyParts && !e.isIncluded(g) && (len(guests) == 1 || !e.join(c, g.box, g.route)) {
			e.classify(g, c)
		}
	}
}

// join grows c to include a box, and further if it can, unless that changes its decisions.
func (e *explorer) join(c *class, box []term.Interval, via *route) bool {
	joined := union(c.box, box)
	wide := slices.Clone(joined)
	for i, v := range e.tracked[c.location] {
		if joined[i] == c.box[i] {
			continue
		}
		edges := e.limits.orders[v]
		if e.isFine || c.isSensitive[i] {
			edges = e.limits.predicates[v]
		}
		if !e.isFine && (!c.isSensitive[i] || span(joined[i]) >= fewValues) {
			wide[i] = within(edges, joined[i], e.hulls[c.location][i])
		}
		if c.joins >= patientJoins {
			wide[i] = within(edges, joined[i], e.limits.widen(v, c.box[i], wide[i], c.joins >= 2*patientJoins))
		}
	}
	for {
		outcomes, ok := e.step(c.location, wide, c.arrivals)
		if ok && e.signature(c.location, wide, outcomes) == c.signature {
			c.box = wide
			c.joins++
			e.follow(c, outcomes, via)
			return true
		}
		if slices.Equal(wide, joined) {
			return false
		}
		// The variables that were split on the way to a new decision are to blame, or else all.
		isBlamed := false
		for i, v := range e.tracked[c.location] {
			if wide[i] != joined[i] && slices.Contains(e.blamed, v) {
				wide[i], c.isSensitive[i], isBlamed = joined[i], true, true
			}
		}
		if !isBlamed {
			wide = joined
		}
	}
}

func (e *explorer) signature(location int, box []term.Interval, outcomes []outcome) uint64 {
	all := make([]uint64, len(outcomes))
	for i, o := range outcomes {
		all[i] = o.decisions
	}
	slices.Sort(all)
	hash := uint64(location)
	for _, decisions := range slices.Compact(all) {
		hash = mix(hash, decisions)
	}
	for i := 0; e.isFine && i < len(box); i++ {
		for _, bound := range []uint64{box[i].Lo, box[i].Hi} {
			at, isEdge := slices.BinarySearch(e.limits.predicates[e.tracked[location][i]], bound)
			hash = mix(hash, uint64(at)+term.Bool(isEdge).Value())
		}
	}
	return hash
}

// follow queues the outcomes of c, whose box includes all that it was before, and tries those that
// violate a property. via is the route of the box that it has just taken in.
func (e *explorer) follow(c *class, outcomes []outcome, via *route) {
	if e.credit++; e.followed < promisingClasses {
		e.followed++
		e.Advanced()
	}
	taken := map[uint64]int{}
	for _, o := range outcomes {
		r := &route{via, c.location, o.choices, 1}
		if via != nil {
			r.steps += via.steps
		}
		e.tryRoute(r, o.violated)
		if o.location == system.Start {
			if _, ok := c.arrivals[o.decisions]; !ok { // two outcomes may have one hash
				c.arrivals[o.decisions] = nil
			}
			continue
		}
		k := taken[o.decisions]
		if taken[o.decisions]++; k == len(c.arrivals[o.decisions]) {
			c.arrivals[o.decisions] = append(c.arrivals[o.decisions], &arrival{location: o.location})
		}
		a := c.arrivals[o.decisions][k]
		switch {
		case a.location != o.location || a.box != nil && !includes(o.box, a.box) && !includes(a.box, o.box):
			e.queue = append(e.queue, &arrival{location: o.location, box: o.box, route: r})
		case a.box == nil:
			a.box, a.route, e.queue = o.box, r, append(e.queue, a)
		case includes(o.box, a.box):
			a.box = o.box
		}
	}
}

// tryRoute notes that the exploration cannot prove some properties, and looks whether a run violates them.
func (e *explorer) tryRoute(r *route, violated []int) {
	isWorthIt := false
	for _, i := range violated {
		e.tries[i]++
		isWorthIt = isWorthIt || i != system.Faithful && e.isOpen(i) && (e.tries[i] == 1 || r.steps <= e.credit)
	}
	if !isWorthIt {
		return
	}
	e.credit = max(e.credit-r.steps, 0)
	values, steps := map[uint64]uint64{}, r.steps
	locations := make([]int, steps)
	for ; r != nil; r = r.before {
		locations[r.steps-1] = r.location
		for _, c := range r.choices {
			if _, isNarrower := values[e.id(r.steps-1, c.variable)]; !isNarrower {
				values[e.id(r.steps-1, c.variable)] = c.value
			}
		}
	}
	w, nodes := e.Witness(system.Trace{Steps: steps, Value: func(step, v int) uint64 { return values[e.id(step, v)] }}, locations)
	e.Spend(termWork * nodes)
	e.Try(w, steps)
}
