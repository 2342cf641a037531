package cfront

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

func (f *builder) labelFor(source *syntax.Label) *label {
	l := f.labels[source]
	if l == nil {
		if f.labels == nil {
			f.labels = map[*syntax.Label]*label{}
		}
		l = &label{node: f.newLabel(), source: source, use: f.here()}
		f.labels[source], f.allLabels = l, append(f.allLabels, l)
	}
	return l
}

func (f *builder) placeLabel(l *label) {
	f.placeEntry(l)
	// "ERROR:" on a line of its own is a natural target.
	f.firstLine, f.lastLine = 0, 0
	f.emit(icfg.Nop)
}

// computedJump is a node that gets successors once all the labels are known: the
// Switch of a computed goto, or an Unsupported node that may go to some labels.
type computedJump struct {
	at   *icfg.Node
	from *scope
	to   []*label
}

// mayJump says that a real run may go on from the open node to some labels.
func (f *builder) mayJump(labels []*syntax.Label) {
	jump := computedJump{at: f.open, from: f.scope}
	for _, l := range labels {
		jump.to = append(jump.to, f.labelFor(l))
	}
	f.computed = append(f.computed, jump)
	f.place(f.newLabel())
}

// labelAddress gives a label a number that no object has for an address.
func (f *builder) labelAddress(name *syntax.Label) value {
	if f.facts.labelValues == nil {
		f.facts.labelValues = map[*syntax.Label]int{}
	}
	n, ok := f.facts.labelValues[name]
	if !ok {
		n = 16 * (len(f.facts.labelValues) + 1)
		f.facts.labelValues[name] = n
	}
	return integerValue(f.voidPointer, uint64(n))
}

// resolveLabels checks the gotos, and gives the indirect ones their successors.
func (f *builder) resolveLabels() {
	for _, l := range f.allLabels {
		if l.scope == nil {
			failAt(l.use, "the label %s is not defined in code that runs", l.source.Name)
		}
	}
	for _, jump := range f.computed {
		n := jump.at
		f.scope, f.pos = jump.from, n.Pos
		for _, l := range jump.to {
			n.Succs = append(n.Succs, f.stubTo(l))
		}
		if n.Kind != icfg.Switch {
			continue
		}
		f.unsupported("a computed goto to something other than a label", f.void)
		f.open.Undefined = true
		n.Succs, f.open = []*icfg.Node{f.open}, nil
		first := len(f.crossings)
		for _, l := range f.allLabels {
			if number, taken := f.facts.labelValues[l.source]; taken {
				n.Cases = append(n.Cases, icfg.Case{Low: uint64(number), High: uint64(number), Succ: len(n.Succs)})
				n.Succs = append(n.Succs, f.stubTo(l))
			}
		}
		for i := first; i < len(f.crossings); i++ {
			f.crossings[i].isComputed = true
		}
		slices.SortFunc(n.Cases, func(a, b icfg.Case) int { return cmp.Compare(a.Low, b.Low) })
	}
}

// stubTo returns a node that goes from the current scope to a label.
func (f *builder) stubTo(l *label) *icfg.Node {
	f.open = nil
	stub := f.place(f.newLabel())
	f.jump(l)
	return stub
}

// switchCases collects the labels of a switch.
type switchCases struct {
	t         *ctype
	cases     []switchCase
	otherwise *label
}

type switchCase struct {
	low, high uint64
	to        *label
	pos       icfg.Pos
}

func (f *builder) switchStatement(s *syntax.Switch) {
	f.begin(s.Pos, s.End)
	v := f.promote(f.expr(s.X))
	f.at(s.Pos)
	if !v.t.isInteger() {
		f.fail("a switch on %s", v.t)
	}
	if v.t.isWide() {
		v = f.unsupported("a switch on __int128", f.int64)
	}
	n := f.emit(icfg.Switch, v.op)
	cases, end := &switchCases{t: v.t}, f.newTarget()
	breakTo, outer := f.breakTo, f.cases
	f.breakTo, f.cases = end, cases
	f.statement(s.Body)
	f.breakTo, f.cases = breakTo, outer
	f.goTo(end.node)

	f.pos = n.Pos
	n.Succs = []*icfg.Node{f.stubTo(cmp.Or(cases.otherwise, end))}
	slices.SortStableFunc(cases.cases, func(a, b switchCase) int { return cmp.Compare(a.low, b.low) })
	for i, c := range cases.cases {
		if i > 0 && c.low <= cases.cases[i-1].high {
			failAt(c.pos, "a duplicate case value; the other is at %s", cases.cases[i-1].pos)
		}
		n.Cases = append(n.Cases, icfg.Case{Low: c.low, High: c.high, Succ: len(n.Succs)})
		n.Succs = append(n.Succs, f.stubTo(c.to))
	}
	f.place(end.node)
}

func (f *builder) caseLabel(s *syntax.Case) {
	f.at(s.Pos)
	if f.cases == nil {
		f.fail("a case or default is not within a switch")
	}
	to := f.newTarget()
	f.placeLabel(to)
	if s.Low == nil {
		if f.cases.otherwise != nil {
			f.fail("a switch has two defaults")
		}
		f.cases.otherwise = to
		return
	}
	t := f.cases.t
	bound := func(e syntax.Expr) uint64 {
		n, ok := f.unit.integerConstant(e)
		if !ok {
			f.fail("a case label is not an integer constant")
		}
		return f.convert(integerValue(f.int64, n), t).op.Value
	}
	low := bound(s.Low)
	high := low
	if s.High != nil {
		high = bound(s.High)
	}
	note := func(low, high uint64) { f.cases.cases = append(f.cases.cases, switchCase{low, high, to, f.here()}) }
	switch {
	case term.Apply(less.opFor(t), t.width(), 1, high, low) != 0: // an empty range
	case low <= high:
		note(low, high)
	default: // from a negative value to one that is not
		note(low, term.Mask(t.width()))
		note(0, high)
	}
}
