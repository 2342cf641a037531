package sat

import (
	"bufio"
	"fmt"
	"io"
)

// WriteDIMACS writes the query that some assumptions make as a formula in conjunctive normal form,
// for another solver. It has the gates of their cone, by Tseitin's encoding, and no learnt clauses.
func (s *Solver) WriteDIMACS(w io.Writer, assumptions []Lit) error {
	needed := make([]bool, len(s.gates))
	for _, a := range assumptions {
		needed[a.node()] = true
	}
	for n := len(s.gates) - 1; n > 0; n-- {
		for _, in := range s.gates[n].in {
			needed[in.node()] = needed[in.node()] || needed[n]
		}
	}
	clauses, variables, count := [][]Lit{{True}}, make([]int, len(s.gates)), 0
	for n, g := range s.gates {
		if needed[n] || n == 0 {
			count++
			variables[n], clauses = count, append(clauses, g.clauses(node(n).lit())...)
		}
	}
	for _, a := range assumptions {
		clauses = append(clauses, []Lit{a})
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "p cnf %d %d\n", count, len(clauses))
	for _, c := range clauses {
		for _, l := range c {
			fmt.Fprintf(out, "%d ", variables[l.node()]*(1-2*int(l.sign())))
		}
		fmt.Fprintln(out, 0)
	}
	return out.Flush()
}

// clauses returns those that hold if and only if out is the value of g.
func (g gate) clauses(out Lit) (all [][]Lit) {
	a, b, c := g.in[0], g.in[1], g.in[2]
	// The gates of an adder are their own duals: half of the clauses are the others negated.
	var half [][]Lit
	switch g.kind {
	case kindAnd:
		return [][]Lit{{out.Not(), a}, {out.Not(), b}, {out, a.Not(), b.Not()}}
	case kindXor:
		return [][]Lit{{out.Not(), a, b}, {out.Not(), a.Not(), b.Not()}, {out, a.Not(), b}, {out, a, b.Not()}}
	case kindIte:
		return [][]Lit{{a.Not(), b.Not(), out}, {a.Not(), b, out.Not()}, {a, c.Not(), out}, {a, c, out.Not()}, {b.Not(), c.Not(), out}, {b, c, out.Not()}}
	case kindParity:
		half = [][]Lit{{out.Not(), a, b, c}, {out, a.Not(), b, c}, {out, a, b.Not(), c}, {out, a, b, c.Not()}}
	case kindMajority:
		half = [][]Lit{{out.Not(), a, b}, {out.Not(), a, c}, {out.Not(), b, c}}
	}
	for _, clause := range half {
		negated := make([]Lit, len(clause))
		for i, l := range clause {
			negated[i] = l.Not()
		}
		all = append(all, clause, negated)
	}
	return all
}
