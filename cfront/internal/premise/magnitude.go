package premise

// This file finds the comparisons of strings whose results matter by more than their signs. It
// follows a result forwards through registers and returns, without regard to the order of nodes.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// givesOrder reports whether f is a model of whose result C fixes only the sign.
func givesOrder(f *icfg.Function) bool {
	switch f.Name {
	case "strcmp", "strncmp", "strcasecmp", "strncasecmp", "strcoll", "strverscmp", "memcmp", "bcmp",
		"wcscmp", "wcsncmp", "wcscasecmp", "wcsncasecmp", "wcscoll", "wmemcmp":
		return f.Model
	}
	return false
}

// register is one of a function.
type register struct {
	f   *icfg.Function
	reg icfg.Reg
}

// result is where a call leaves its value.
type result struct {
	register
	site *icfg.Node
}

type magnitudes struct {
	// results are those of the calls of each function, and under nil of the calls through pointers.
	results      map[*icfg.Function][]result
	addressTaken map[*icfg.Function]bool
	readers      map[*icfg.Function]map[icfg.Reg][]*icfg.Node

	// from has the registers that have been met, each with those whose signs flow to it. A
	// register NoReg stands for what its function returns, or with no function, what any does.
	from     map[register][]register
	measured []register // something reads more than their signs
}

// NoteMagnitudes notes the premise OnLibraryChoices after each call of strcmp or its kin, unless
// the program reads only the sign of the result. The rest differs between gcc's folding, the
// variants of glibc and the sanitizers.
func NoteMagnitudes(program *icfg.Program) {
	if !slices.ContainsFunc(program.Functions, givesOrder) {
		return
	}
	m := survey(program)
	var sources []result
	isIndirect := false
	for _, f := range program.Functions {
		if givesOrder(f) {
			sources, isIndirect = append(sources, m.results[f]...), isIndirect || m.addressTaken[f]
		}
	}
	if isIndirect {
		sources = append(sources, m.results[nil]...)
	}
	matters := m.matter(sources)
	after := map[*icfg.Function]map[*icfg.Node]bool{}
	for _, r := range sources {
		if !matters[r.register] {
			continue
		}
		if after[r.f] == nil {
			after[r.f] = map[*icfg.Node]bool{}
		}
		after[r.f][r.site] = true
	}
	for f, sites := range after {
		noteAfter(f, sites, semantics.OnLibraryChoices)
	}
}

// survey lists the results of calls in the program's own code. The models that call back, such as
// qsort, read only signs.
func survey(program *icfg.Program) *magnitudes {
	m := &magnitudes{
		results: map[*icfg.Function][]result{}, addressTaken: map[*icfg.Function]bool{},
		readers: map[*icfg.Function]map[icfg.Reg][]*icfg.Node{}, from: map[register][]register{},
	}
	take := func(o icfg.Operand) {
		if o.Kind == icfg.FuncAddress {
			m.addressTaken[o.Func] = true
		}
	}
	for _, site := range program.Sites {
		for _, r := range site.Relocs {
			take(r.Value)
		}
	}
	for _, f := range program.Functions {
		for _, n := range f.Nodes {
			args := n.Args
			if n.Kind == icfg.Call {
				args = args[1:]
				if site := n.Succs[0]; site.Dst != icfg.NoReg && !f.Model {
					m.results[n.Callee()] = append(m.results[n.Callee()], result{register{f, site.Dst}, site})
				}
			}
			for _, o := range args {
				take(o)
			}
		}
	}
	return m
}

// matter returns the registers, of those that sources flow to, whose magnitudes matter.
func (m *magnitudes) matter(sources []result) map[register]bool {
	var work []register
	for _, r := range sources {
		work = append(work, r.register)
	}
	followed := map[register]bool{}
	for i := 0; i < len(work); i++ {
		r := work[i]
		if followed[r] {
			continue
		}
		followed[r] = true
		for _, to := range m.follow(r) {
			m.from[to], work = append(m.from[to], r), append(work, to)
		}
	}
	matters := map[register]bool{}
	for i := 0; i < len(m.measured); i++ {
		if r := m.measured[i]; !matters[r] {
			matters[r], m.measured = true, append(m.measured, m.from[r]...)
		}
	}
	return matters
}

// follow returns the registers whose signs come from that of r, and records any other use of r.
func (m *magnitudes) follow(r register) (next []register) {
	if r.reg == icfg.NoReg {
		for _, to := range m.results[r.f] {
			next = append(next, to.register)
		}
		if m.addressTaken[r.f] {
			next = append(next, register{nil, icfg.NoReg})
		}
		return next
	}
	for _, n := range m.readersOf(r) {
		switch {
		case testsSign(n, r.reg):
		case n.Kind == icfg.Return:
			next = append(next, register{r.f, icfg.NoReg})
		case keepsSign(n):
			next = append(next, register{r.f, n.Dst})
		default:
			m.measured = append(m.measured, r)
		}
	}
	return next
}

func (m *magnitudes) readersOf(r register) []*icfg.Node {
	readers := m.readers[r.f]
	if readers == nil {
		readers = map[icfg.Reg][]*icfg.Node{}
		m.readers[r.f] = readers
		for _, n := range r.f.Nodes {
			for _, o := range n.Args {
				if o.Kind == icfg.InRegister {
					readers[o.Reg] = append(readers[o.Reg], n)
				}
			}
		}
	}
	return readers[r.reg]
}

// keepsSign reports whether the sign of what n computes depends only on those of its operands.
func keepsSign(n *icfg.Node) bool {
	if n.Kind != icfg.Assign {
		return n.Kind == icfg.Move
	}
	isNegation := n.Op == term.OpSub && n.Args[0].Kind == icfg.Constant && n.Args[0].Value == 0
	return isNegation || n.Op == term.OpSExt || n.Op == term.OpIte
}

// testsSign reports whether n uses r in a test that is the same for all values of one sign.
func testsSign(n *icfg.Node, r icfg.Reg) bool {
	isR := func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && o.Reg == r }
	if n.Kind == icfg.Assign && n.Op == term.OpIte {
		return !slices.ContainsFunc(n.Args[1:], isR)
	}
	if n.Kind != icfg.Assign && n.Kind != icfg.Branch || !n.Op.IsComparison() {
		return false
	}
	x, y := n.Args[0], n.Args[1]
	k := x
	if isR(x) {
		k = y
	}
	if k.Kind != icfg.Constant || k.Value != 0 && (n.Op == term.OpEq || n.Op == term.OpNe) {
		return false
	}
	holds := func(v uint64) uint64 {
		if isR(x) {
			return term.Apply(n.Op, k.Width, 1, v, k.Value)
		}
		return term.Apply(n.Op, k.Width, 1, k.Value, v)
	}
	minusOne := term.Mask(k.Width)
	most := minusOne >> 1
	return holds(1) == holds(most) && holds(minusOne) == holds(most+1)
}
