package check

// This file computes one step from a box, which has an interval for each variable. Where a condition
// is not settled by the intervals, the box is split at the constant that a variable is compared
// with, and each part goes on by itself.

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// The most parts into which one step may split a box, and the most nodes that it may evaluate. No other
// method runs meanwhile.
const mostParts, mostEvaluated = 4096, 1_000_000

// fewValues is the most that a variable may have to be split into each of them.
const fewValues = 16

// evaluationWork is the work of finding the interval of a node.
const evaluationWork = 8

// outcome is what a step does from one part of a box.
type outcome struct {
	// decisions is a hash of the ways that the step went, and of all else here but the intervals.
	decisions uint64
	violated  []int // the properties that it may violate
	location  int   // system.Start if the run ends
	box       []term.Interval
	choices   []choice
}

// choice is a value of a variable that a split has narrowed.
type choice struct {
	variable int
	value    uint64
}

// split parts the values of a variable before at from the rest.
type split struct {
	variable int
	at       uint64
}

// known is the interval of a node in some part. A single value holds in all the parts of the one
// that was current when the variables that it depends on were last split.
type known struct {
	interval term.Interval
	depth    int32
	part     int32
}

// node has at hand what is asked of a node most often. The cheaper operand of a connective comes first.
type node struct {
	system.Node
	op           term.Op
	width, count uint8
	isConnective bool // a conjunction or a disjunction
}

// shortcut leads past the choices that go one way in the whole box.
type shortcut struct {
	hash uint64 // of those choices
	to   system.Ref
	box  int32 // its first part
}

// stepper computes steps.
type stepper struct {
	*Problem
	nodes []node
	// tracked lists, by location, the State and Rigid variables that a box has there.
	tracked [][]int

	values []known // by node
	// decided has the hash of the choices that led to a node's value, and decidedIn its part.
	decided   []uint64
	decidedIn []int32
	shortcuts []shortcut
	searched  []int32 // the part in which a node was last searched for a split

	box    []known // by variable
	parts  []int32 // the current part at each depth of splitting
	serial int32   // of the newest part
	splits []int   // the variables that were split on the way to it
	wanted *split  // which the current part needs before it can go on

	// isFine asks for the finer of two partitions.
	isFine     bool
	properties []int
	outcomes   []outcome
	expected   map[uint64][]*arrival
	blamed     []int // the variables that were split on the way to decisions that were not expected
	evaluated  int64
}

func (p *Problem) newStepper() *stepper {
	count := len(p.Nodes)
	s := &stepper{
		Problem: p, nodes: make([]node, count), shortcuts: make([]shortcut, count), values: make([]known, count), box: make([]known, len(p.Vars)),
		decided: make([]uint64, count), decidedIn: make([]int32, count), searched: make([]int32, count),
	}
	depths := make([]int, count)
	for r := range s.nodes {
		t, n := p.Nodes[r].Term, &s.nodes[r]
		*n = node{p.Nodes[r], t.Op(), t.Width(), uint8(t.NumArgs()), t.Width() == 1 && (t.Op() == term.OpAnd || t.Op() == term.OpOr)}
		for _, arg := range n.Args[:n.count] {
			depths[r] = max(depths[r], depths[arg]+1)
		}
		if n.isConnective && depths[n.Args[1]] < depths[n.Args[0]] {
			n.Args[0], n.Args[1] = n.Args[1], n.Args[0]
		}
	}
	for i, l := range p.Locations {
		vars := slices.Clone(l.Vars)
		for v := range p.Vars {
			if p.Vars[v].Role == system.Rigid && i != system.Start {
				vars = append(vars, v)
			}
		}
		s.tracked = append(s.tracked, vars)
	}
	// A rigid variable matters after the start only if some later step reads it.
	later := p.fromAnywhere()
	read := map[uint64]bool{}
	roots := slices.Concat(later.extend().bad, later.state)
	seen := map[*term.Term]bool{nil: true}
	for _, root := range roots {
		term.Walk(root, func(t *term.Term) bool { return seen[t] }, func(t *term.Term) {
			if seen[t] = true; t.Op() == term.OpVar {
				read[t.Value()] = true
			}
		})
	}
	for i, vars := range s.tracked {
		s.tracked[i] = slices.DeleteFunc(vars, func(v int) bool {
			return !p.matters(v) || p.Vars[v].Role == system.Rigid && !read[p.id(0, v)] && !p.hasFloat
		})
	}
	return s
}

func point(width uint8, v uint64) term.Interval { return term.Interval{Lo: v, Hi: v, Width: width} }

func isPoint(i term.Interval) bool { return i.Lo == i.Hi }

func span(i term.Interval) uint64 { return (i.Hi - i.Lo) & term.Mask(i.Width) }

// step returns the outcomes of all the parts of a box, or false if they are too many, or
// if one has decisions that are not among the expected ones, unless those are nil.
func (s *stepper) step(location int, box []term.Interval, expected map[uint64][]*arrival) ([]outcome, bool) {
	for v := range s.box {
		s.box[v] = known{interval: s.nodes[s.Vars[v].Node].Term.Interval()}
	}
	for i, l := range s.Locations {
		s.box[l.At].interval = point(1, term.Bool(i == location).Value())
	}
	for i, v := range s.tracked[location] {
		s.box[v].interval = box[i]
	}
	s.expected, s.blamed = expected, nil
	s.outcomes, s.evaluated = nil, int64(len(s.box))
	ok := s.explore()
	s.Spend(evaluationWork * s.evaluated)
	return s.outcomes, ok
}

// explore computes the outcomes of the current part.
func (s *stepper) explore() bool {
	s.serial++
	s.parts = append(s.parts, s.serial)
	defer func() { s.parts = s.parts[:len(s.parts)-1] }()
	s.wanted = nil
	if o := s.outcome(); s.wanted == nil {
		if _, ok := s.expected[o.decisions]; !ok && s.expected != nil {
			s.blamed = slices.Clone(s.splits)
			return false
		}
		s.outcomes = append(s.outcomes, o)
		return len(s.outcomes) <= mostParts && s.evaluated <= mostEvaluated
	}
	v, at := s.wanted.variable, s.wanted.at
	whole := s.box[v]
	s.splits = append(s.splits, v)
	defer func() { s.box[v], s.splits = whole, s.splits[:len(s.splits)-1] }()
	below, above := whole.interval, whole.interval
	below.Hi, above.Lo = (at-1)&term.Mask(below.Width), at
	for _, half := range []term.Interval{below, above} {
		if s.box[v] = (known{interval: half, depth: int32(len(s.parts))}); len(s.parts) > mostParts || !s.explore() {
			return false
		}
	}
	return true
}

// outcome means nothing if it sets s.wanted.
func (s *stepper) outcome() (o outcome) {
	for _, i := range s.properties {
		if s.settle(s.Properties[i].Bad).Hi != 0 {
			o.violated, o.decisions = append(o.violated, i), mix(o.decisions, uint64(len(s.Locations)+i))
		}
	}
	var mayBeAt []int
	for i, l := range s.Locations {
		if s.settle(s.Vars[l.At].Next).Hi != 0 {
			mayBeAt = append(mayBeAt, i)
		}
	}
	for _, v := range s.splits {
		o.choices = append(o.choices, choice{v, nearestZero(s.box[v].interval)})
	}
	// Of several locations that the run may go to, each but the last is an outcome by itself.
	var others []outcome
	for k, i := range mayBeAt {
		if k > 0 {
			others = append(others, o)
		}
		o.location, o.decisions, o.box = i, mix(o.decisions, uint64(i)), nil
		for _, v := range s.tracked[i] {
			r := s.Vars[v].Next
			if r == system.None {
				r = s.Vars[v].Node
			}
			o.decisions = mix(o.decisions, s.decide(r))
			o.box = append(o.box, s.value(r).interval)
		}
	}
	if s.wanted == nil {
		s.outcomes = append(s.outcomes, others...)
	}
	return o
}

func nearestZero(i term.Interval) uint64 {
	switch {
	case i.Contains(0):
		return 0
	case i.Lo <= -i.Hi&term.Mask(i.Width):
		return i.Lo
	}
	return i.Hi
}

func mix(h, v uint64) uint64 {
	h = (h ^ h>>29 ^ (v + 1)) * 0x9e3779b97f4a7c15
	return h ^ h>>32
}

// settle returns the interval of a condition, and asks for a split if that may settle it.
func (s *stepper) settle(r system.Ref) term.Interval {
	i := s.value(r).interval
	if !isPoint(i) && s.wanted == nil {
		s.wanted = s.findSplit(r)
	}
	if !isPoint(i) {
		i.Lo, i.Hi = 0, 1
	}
	return i
}

// pass returns the node that gives r its value, after the choices that go one way in the whole box.
// They are most of a large step, and are passed once and not in each part.
func (s *stepper) pass(r system.Ref) (to system.Ref, hash uint64) {
	cut := &s.shortcuts[r]
	if cut.box != s.parts[0] {
		*cut = shortcut{to: r, box: s.parts[0]}
	}
	for n := &s.nodes[cut.to]; n.op == term.OpIte; n = &s.nodes[cut.to] {
		s.evaluated++
		condition := s.value(n.Args[0])
		if s.wanted != nil || condition.depth > 0 || !isPoint(condition.interval) {
			break
		}
		cut.hash, cut.to = cut.hash+mix(uint64(cut.to), condition.interval.Lo), n.Args[2-condition.interval.Lo]
	}
	return cut.to, cut.hash
}

// decide settles the choices that lead to a value, and returns the sum of their hashes.
func (s *stepper) decide(r system.Ref) uint64 {
	r, passed := s.pass(r)
	n := &s.nodes[r]
	switch {
	case s.wanted != nil || n.op.IsLeaf():
		return passed
	case s.decidedIn[r] == s.serial:
		return passed + s.decided[r]
	case n.width == 1 && n.op != term.OpIte && n.op != term.OpExtract:
		s.settle(r)
		return passed
	case !s.isFine && n.count == 2:
		return passed // a choice within arithmetic seldom says where the program has been
	}
	s.evaluated++
	var hash uint64
	args := n.Args[:n.count]
	if n.op == term.OpIte {
		if !isPoint(s.value(args[0]).interval) && isPoint(s.value(r).interval) {
			return passed // the choice makes no difference
		}
		condition := s.settle(args[0])
		if args = args[1:]; isPoint(condition) {
			hash, args = mix(uint64(r), condition.Lo), args[1-condition.Lo:][:1]
		}
	}
	for _, arg := range args {
		hash += s.decide(arg)
	}
	s.decided[r], s.decidedIn[r] = hash, s.serial
	return passed + hash
}

// value returns the interval of a node. It means nothing once s.wanted is set.
func (s *stepper) value(r system.Ref) known {
	if s.nodes[r].op == term.OpIte {
		r, _ = s.pass(r)
	}
	if k := s.values[r]; k.part == s.serial || isPoint(k.interval) && int(k.depth) < len(s.parts) && k.part == s.parts[k.depth] {
		return k
	}
	if s.wanted != nil {
		return known{}
	}
	s.evaluated++
	k := s.compute(&s.nodes[r])
	if s.wanted != nil {
		return known{}
	}
	if k.part = s.serial; isPoint(k.interval) {
		k.part = s.parts[k.depth]
	}
	s.values[r] = k
	return k
}

func (s *stepper) compute(n *node) known {
	t := n.Term
	switch n.op {
	case term.OpConst:
		return known{interval: t.Interval()}
	case term.OpVar:
		return s.box[t.Value()]
	}
	a := s.value(n.Args[0])
	// decisive is the value of one operand of a connective that settles it.
	decisive := point(1, term.Bool(n.op == term.OpOr).Value())
	switch {
	case n.isConnective && a.interval == decisive:
		return a
	case n.op == term.OpIte && isPoint(a.interval):
		k := s.value(n.Args[2-a.interval.Lo])
		k.depth = max(k.depth, a.depth)
		return k
	}
	var b, c known
	if n.Args[1] != system.None {
		b = s.value(n.Args[1])
	}
	if n.Args[2] != system.None {
		c = s.value(n.Args[2])
	}
	switch {
	case s.wanted != nil:
		return known{}
	case n.isConnective && b.interval == decisive:
		return b
	}
	k := known{interval: t.IntervalGiven(a.interval, b.interval, c.interval), depth: max(a.depth, b.depth, c.depth)}
	// An input is split at once, which spares the evaluation of all that it leaves open.
	if n.op.IsComparison() && !isPoint(k.interval) {
		if sp := s.splitComparison(n); sp != nil && s.Vars[sp.variable].Role == system.Free {
			s.wanted = sp
		}
	}
	return k
}

// findSplit returns one that bears on a node which has several values, or nil.
func (s *stepper) findSplit(r system.Ref) *split {
	n := &s.nodes[r]
	i := s.value(r).interval
	if s.searched[r] == s.serial || isPoint(i) || s.wanted != nil {
		return s.wanted
	}
	s.searched[r] = s.serial
	s.evaluated++
	args := n.Args[:n.count]
	switch op := n.op; {
	case op == term.OpVar && span(i) < fewValues && (s.isFine || span(i) == 1 || s.Vars[n.Term.Value()].Role != system.State):
		return &split{int(n.Term.Value()), (i.Lo + 1) & term.Mask(i.Width)}
	case op.IsComparison():
		if sp := s.splitComparison(n); sp != nil {
			return sp
		}
	case op == term.OpIte && isPoint(s.value(args[0]).interval):
		args = args[2-s.value(args[0]).interval.Lo:][:1]
	}
	for _, arg := range args {
		if sp := s.findSplit(arg); sp != nil {
			return sp
		}
	}
	return nil
}

// splitComparison returns a split of the variable that n compares with a single value, or nil.
func (s *stepper) splitComparison(n *node) *split {
	side, x, y := n.Args[0], s.value(n.Args[0]).interval, s.value(n.Args[1]).interval
	if isPoint(x) {
		side, y = n.Args[1], x
	}
	if !isPoint(y) || n.op.IsFloat() {
		return nil
	}
	at := edges(n.op, isPoint(x), y)
	return cmp.Or(s.splitAt(side, at[0]), s.splitAt(side, at[1]))
}

// splitAt returns the split after which the values of a node lie all before some edge, or all from it on.
func (s *stepper) splitAt(r system.Ref, edge uint64) *split {
	n, i := &s.nodes[r], s.value(r).interval
	if edge &= term.Mask(i.Width); edge == i.Lo || !i.Contains(edge) {
		return nil
	}
	switch op := n.op; {
	case op == term.OpVar:
		return &split{int(n.Term.Value()), edge}
	case op == term.OpZExt || op == term.OpSExt || op == term.OpExtract && n.Term.Value() == 0:
		return s.splitAt(n.Args[0], edge)
	case op == term.OpAdd && isPoint(s.value(n.Args[1]).interval):
		return s.splitAt(n.Args[0], edge-s.value(n.Args[1]).interval.Lo)
	case op == term.OpIte && isPoint(s.value(n.Args[0]).interval):
		return s.splitAt(n.Args[2-s.value(n.Args[0]).interval.Lo], edge)
	}
	return nil
}
