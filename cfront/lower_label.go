package cfront

import (
	"cmp"
	"slices"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

func (f *builder) labelNamed(name string) *label {
	l := f.labels[name]
	if l == nil {
		if f.labels == nil {
			f.labels = map[string]*label{}
		}
		l = &label{node: f.newLabel(), name: name, use: f.here()}
		f.labels[name], f.allLabels = l, append(f.allLabels, l)
	}
	return l
}

func (f *builder) labelled(s *cc.LabeledStatement) {
	f.at(s.Token)
	if s.Case == cc.LabeledStatementLabel {
		l := f.labelNamed(s.Token.SrcStr())
		if l.scope != nil {
			f.fail("the label %s is defined twice", l.name)
		}
		f.placeEntry(l)
	} else {
		f.caseLabel(s)
	}
	// "ERROR:" on a line of its own is a natural target.
	f.firstLine, f.lastLine = 0, 0
	f.emit(icfg.Nop)
}

// labelAddress gives a label a number that no object has for an address.
func (f *builder) labelAddress(name cc.Token) value {
	if f.facts.labelValues == nil {
		f.facts.labelValues = map[string]int{}
	}
	n, ok := f.facts.labelValues[name.SrcStr()]
	if !ok {
		n = 16 * (len(f.facts.labelValues) + 1)
		f.facts.labelValues[name.SrcStr()] = n
	}
	return integerValue(f.voidPointer, uint64(n))
}

// resolveLabels checks the gotos, and gives the indirect ones their successors.
func (f *builder) resolveLabels() {
	for _, l := range f.allLabels {
		if l.scope == nil {
			failAt(l.use, "the label %s is not defined", l.name)
		}
	}
	for _, jump := range f.computed {
		n := jump.at
		f.scope, f.pos, f.stale = jump.from, n.Pos, false
		if n.Kind == icfg.Switch {
			f.unsupported("a computed goto to something other than a label", f.void)
			n.Succs, f.open = []*icfg.Node{f.open}, nil
		}
		for _, l := range f.allLabels {
			number, taken := f.facts.labelValues[l.name]
			if n.Kind == icfg.Switch && taken {
				n.Cases = append(n.Cases, icfg.Case{Low: uint64(number), High: uint64(number), Succ: len(n.Succs)})
			}
			if taken || n.Kind != icfg.Switch {
				n.Succs = append(n.Succs, f.stubTo(l))
			}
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

func (f *builder) switchStatement(s *cc.SelectionStatement) {
	f.begin(s.Token, s.Token3)
	v := f.promote(f.expr(s.ExpressionList))
	f.at(s.Token)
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
	f.statement(s.Statement)
	f.breakTo, f.cases = breakTo, outer
	f.goTo(end.node)

	f.pos, f.stale = n.Pos, false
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

func (f *builder) caseLabel(s *cc.LabeledStatement) {
	if f.cases == nil {
		f.fail("%s is not within a switch", s.Token.SrcStr())
	}
	to := f.newTarget()
	f.placeEntry(to)
	if s.Case == cc.LabeledStatementDefault {
		if f.cases.otherwise != nil {
			f.fail("a switch has two defaults")
		}
		f.cases.otherwise = to
		return
	}
	t := f.cases.t
	bound := func(e cc.ExpressionNode) uint64 {
		n, ok := f.unit.integerConstant(e)
		if !ok {
			f.fail("a case label is not an integer constant")
		}
		return f.convert(integerValue(f.int64, n), t).op.Value
	}
	low := bound(s.ConstantExpression)
	high := low
	if s.ConstantExpression2 != nil {
		high = bound(s.ConstantExpression2)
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
