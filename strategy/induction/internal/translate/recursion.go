package translate

// This file deals with a recursive call that is too deep to inline. If the function computes only
// on numbers, its result is any that its summary allows.
//
// A summary is a set of guesses, each a condition on the parameters and the result, that is inductive
// over the depth of the calls: each holds of the body, given that all hold of the calls in it. The
// largest such set is found as in Flanagan and Leino's Houdini (FME 2001).

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// summary is what is known of the calls of a function that return.
type summary struct {
	// facts are conditions on the variables in signature: the parameters, and last the result.
	signature, facts []*term.Term
	// While the facts are being checked, calls has the arguments and the result of each inner call.
	isOpen bool
	calls  []innerCall
}

// innerCall is some values, in the runs that get to a call or a return.
type innerCall struct {
	when   *term.Term
	values []*term.Term
}

// probing is what the translation of a body for its summary keeps.
type probing struct {
	isProbe   bool
	isPartial bool // some runs were left out
	tests     []*term.Term
	results   []innerCall
}

// summarise returns the runs that come back from a call of f that is not followed, or nil.
func (m *machine) summarise(n *icfg.Node, f *icfg.Function, arguments []*value) *machine {
	if !m.isPure(f, map[*icfg.Function]bool{}) || len(arguments) != len(f.Params) {
		m.omit("deep recursion")
		return nil
	}
	if m.wants(semantics.OutOfBounds) {
		m.rely(semantics.OnStack)
	}
	site := n.Succs[0]
	if site.Dst == icfg.NoReg {
		return m
	}
	result := m.unknown(site.Func.Regs[site.Dst].Width)
	m.Set(site, number(result))
	var values []*term.Term
	for i, param := range f.Params {
		m.exposed = m.exposed || len(arguments[i].referents) > 0
		values = append(values, semantics.AtWidth(m.address(arguments[i]), f.Regs[param].Width))
	}
	switch s := m.summaryOf(f, result.Width()); {
	case s == nil:
	case s.isOpen:
		s.calls = append(s.calls, innerCall{m.Term(), append(values, result)})
	default:
		m.Assume(s.allOf(append(values, result)))
	}
	return m
}

// isPure reports whether f and its callees touch no memory, and have no event that is looked for.
func (t *translator) isPure(f *icfg.Function, seen map[*icfg.Function]bool) bool {
	if seen[f] {
		return true
	}
	seen[f] = true
	t.count(len(f.Nodes))
	return !f.Model && !slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool {
		if t.Wants(system.Event{Node: n}) {
			return true
		}
		switch n.Kind {
		case icfg.Call:
			return n.Callee() == nil || !t.isPure(n.Callee(), seen) || !isPlain(n.Args[1:])
		case icfg.Nop, icfg.Move, icfg.Assign, icfg.Undefine, icfg.Branch, icfg.Switch, icfg.ReturnSite, icfg.Return:
			return !isPlain(n.Args) || slices.ContainsFunc(semantics.Possible(n), func(o semantics.Obligation) bool {
				return t.Wants(system.Event{Node: n, Kind: o.Kind})
			})
		}
		return true
	})
}

func isPlain(operands []icfg.Operand) bool {
	return !slices.ContainsFunc(operands, func(o icfg.Operand) bool { return o.Kind != icfg.Constant && o.Kind != icfg.InRegister })
}

// summaryOf returns that of a pure function whose result has a width, or nil. While one is being
// checked, no other is looked for.
func (r *region) summaryOf(f *icfg.Function, width uint8) *summary {
	s := r.summaries[f]
	if s == nil && !r.isProbe {
		s = &summary{isOpen: true}
		r.summaries[f] = s
		r.findFacts(f, s, width, comparedIn(r.context))
		s.isOpen, s.calls = false, nil
	}
	if s == nil || s.signature[len(s.signature)-1].Width() != width {
		return nil
	}
	return s
}

// findFacts gives s its facts. It translates the body once, with every recursive call summarised.
func (t *translator) findFacts(f *icfg.Function, s *summary, width uint8, constants []uint64) {
	c := t.newContext(nil, nil, f)
	probe := &region{translator: t, from: &location{context: c}, firstValues: map[int]*value{}, wild: never, probing: probing{isProbe: true}}
	m := &machine{region: probe}
	for _, param := range f.Params {
		s.signature = append(s.signature, probe.unknown(f.Regs[param].Width))
		m.write(c.registers+int(param), number(s.signature[len(s.signature)-1]))
	}
	s.signature = append(s.signature, probe.unknown(width))
	m = probe.run(c, f.Entry(), m, false)
	// A loop, or anything that is left out, would hide some of the runs that return.
	if m == nil || probe.isPartial || probe.foundCut || t.isTooLarge() {
		return
	}
	result := probe.unknown(width)
	var returned []*term.Term
	for _, r := range probe.results {
		v := semantics.AtWidth(r.values[0], width)
		result, returned = term.Ite(r.when, v, result), append(returned, v)
	}
	outcome := append(slices.Clone(s.signature[:len(f.Params)]), result)
	for s.facts = s.guesses(probe.tests, returned, constants); len(s.facts) > 0; {
		constraints := []*term.Term{m.Term(), term.Not(s.allOf(outcome))}
		for _, call := range s.calls {
			constraints = append(constraints, term.Or(term.Not(call.when), s.allOf(call.values)))
		}
		t.Spend(stepWork * int64(len(s.facts)*len(constraints)))
		holds, isUnsat := t.Solve(constraints)
		if isUnsat {
			return
		}
		count := len(s.facts)
		if s.facts = slices.DeleteFunc(s.facts, func(fact *term.Term) bool { return holds == nil || !holds(s.of(fact, outcome)) }); len(s.facts) == count {
			s.facts = nil
		}
	}
}

func (s *summary) of(fact *term.Term, values []*term.Term) *term.Term {
	return term.Substitute(fact, func(v *term.Term) *term.Term {
		return values[slices.IndexFunc(s.signature, func(p *term.Term) bool { return p.Value() == v.Value() })]
	})
}

func (s *summary) allOf(values []*term.Term) *term.Term {
	all := always
	for _, fact := range s.facts {
		all = term.And(all, s.of(fact, values))
	}
	return all
}

// guesses returns implications from the signs of the parameters and the tests that the body makes of
// them, to simple relations of the result with them, with what the body returns at once, and with some constants.
func (s *summary) guesses(tests, returned []*term.Term, constants []uint64) (all []*term.Term) {
	const mostTests, mostParameters = 4, 3
	params, result := s.signature[:min(len(s.signature)-1, mostParameters)], s.signature[len(s.signature)-1]
	constant := func(t *term.Term, v uint64) *term.Term { return term.Const(t.Width(), v) }
	natural, positive := always, always
	// The result may equal any of the values, or be bounded by one of the bounds.
	var values []*term.Term
	bounds := []*term.Term{constant(result, 0), constant(result, 1)}
	for _, c := range constants {
		values = append(values, constant(result, c))
	}
	for i, p := range params {
		natural, positive = term.And(natural, term.Binary(term.OpSle, constant(p, 0), p)), term.And(positive, term.Binary(term.OpSlt, constant(p, 0), p))
		x := semantics.AtWidth(p, result.Width())
		bounds = append(bounds, x)
		values = append(values, term.And(x, constant(x, 1)), term.And(term.Not(x), constant(x, 1)))
		for _, q := range params[:i] {
			y := semantics.AtWidth(q, result.Width())
			values = append(values, term.Binary(term.OpAdd, y, x), term.Binary(term.OpSub, y, x))
		}
	}
	premises := []*term.Term{always, natural, positive}
	isForeign := func(t *term.Term) bool {
		return t.HasFloat() || slices.ContainsFunc(term.Vars(t), func(v *term.Term) bool { return !slices.Contains(params, v) })
	}
	tests = slices.DeleteFunc(tests, isForeign)
	for _, test := range tests[:min(len(tests), mostTests)] {
		premises = append(premises, test, term.Not(test))
	}
	values = append(values, slices.DeleteFunc(returned, isForeign)...)
	for _, premise := range premises {
		for _, v := range slices.Concat(values, bounds) {
			all = append(all, term.Or(term.Not(premise), term.Eq(result, v)))
		}
		for _, b := range bounds {
			all = append(all, term.Or(term.Not(premise), term.Binary(term.OpSle, b, result)))
		}
	}
	return all
}

// comparedIn returns the first few constants that the functions of a context compare with.
func comparedIn(c *context) (constants []uint64) {
	const most = 8
	for ; c != nil && !c.function.Model; c = c.caller {
		for _, n := range c.function.Nodes {
			for _, o := range n.Args {
				if n.Op.IsComparison() && o.Kind == icfg.Constant && len(constants) < most && !slices.Contains(constants, o.Value) {
					constants = append(constants, o.Value)
				}
			}
		}
	}
	return constants
}
