package prove

// This file infers, on demand and once for all claims, the values that a number may have: a static
// variable's, a function's result, or a parameter whose callers are all known. It is Houdini again.
// The candidates are assumed wherever the place is read, and must follow wherever it is written. So
// those that are left hold by induction on the length of a run, in every thread and at any depth of
// recursion.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// place is a scalar in a static variable, or else a function's result or parameter.
type place struct {
	site      *icfg.Site
	offset    int64
	function  *icfg.Function
	parameter int // from 1, or 0 for the result
	width     uint8
}

func (at place) end() int64 { return at.offset + int64(at.width/8) }

// invariant is what holds of a place, or while it is being inferred, what still may.
type invariant struct {
	place
	// writes gives the operand by which each node writes the place.
	writes     map[*icfg.Node]int
	conditions []condition
	wrong      map[candidateKey]bool // by number
}

// reading is a value that a pass has taken from a place.
type reading struct {
	place
	bits *term.Term
}

// inferring is the kind of the claim by which an invariant is checked.
const inferring semantics.Kind = "invariant"

// Limits on inference. Past them, nothing is known of a place.
const (
	mostPlaces    = 4    // for one proof
	mostNesting   = 2    // of places on which the invariant of another rests
	mostWriters   = 24   // functions that compute what they write
	largestWriter = 3000 // nodes
)

// left returns the conditions that have not been found wrong.
func (inv *invariant) left() []condition {
	var left []condition
	for i, c := range inv.conditions {
		if !inv.wrong[candidateKey{number: i}] {
			left = append(left, c)
		}
	}
	return left
}

// readFrom assumes of a value what the analysis has been given of its place.
func (s *state) readFrom(at place, v value) {
	inv := s.assumed[at]
	if inv == nil {
		s.readings = append(s.readings, reading{at, v.bits})
		return
	}
	left := inv.left()
	s.relyOn(describe(at, left), v.bits, func() {
		for _, c := range left {
			s.Assume(c.holds(v.bits))
		}
	})
}

// checkWrite proposes the conditions of the invariant that is being inferred.
func (s *state) checkWrite(n *icfg.Node, args []value) {
	if s.inferred == nil {
		return
	}
	if operand, writes := s.inferred.writes[n]; writes {
		for i, c := range s.inferred.conditions {
			s.propose(s.inferred.wrong, candidateKey{number: i}, c.holds(args[operand].bits))
		}
	}
}

// invariantsOf returns those of the first few places that say anything. open are the places whose
// inference is under way.
func (p *Prover) invariantsOf(ctx context.Context, places, open []place) (map[place]*invariant, error) {
	found, tried := map[place]*invariant{}, 0
	for _, at := range places {
		inv, known := p.invariants[at]
		if !known && tried < mostPlaces && len(open) <= mostNesting && !slices.Contains(open, at) {
			if inv = p.guessInvariant(at); inv != nil {
				tried++
				if len(open) == 0 {
					p.beginInference()
				}
				if err := p.infer(ctx, inv, append(slices.Clone(open), at)); err != nil {
					return nil, err
				}
			}
			p.invariants[at] = inv
		}
		if inv != nil && len(inv.left()) > 0 {
			found[at] = inv
		}
	}
	return found, nil
}

// infer drops conditions until the rest are inductive. It fails only if ctx ends.
func (p *Prover) infer(ctx context.Context, inv *invariant, open []place) error {
	nodes := inv.sortedWrites()
	for before := -1; before < len(inv.wrong); {
		before = len(inv.wrong)
		for _, f := range functionsOf(nodes) {
			if len(inv.left()) == 0 {
				return nil
			}
			claim := &Claim{Kind: inferring, Nodes: slices.DeleteFunc(slices.Clone(nodes), func(n *icfg.Node) bool { return n.Func != f })}
			err := p.checkWrites(ctx, inv, claim, open)
			if errors.Is(err, ErrNotShown) && ctx.Err() == nil {
				inv.conditions = nil
			} else if err != nil || ctx.Err() != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
	}
	return nil
}

// checkWrites drops the conditions that the writes in one function may violate.
func (p *Prover) checkWrites(ctx context.Context, inv *invariant, claim *Claim, open []place) error {
	a := newAnalysis(ctx, p, claim, claim.Nodes[0].Func, nil, newEffort(shallowDepth))
	a.inferred, a.assumed = inv, map[place]*invariant{inv.place: inv}
	// One pass tells which other places the values come from.
	a.pass()
	var proposed []obligation
	for _, c := range a.candidates {
		proposed = append(proposed, obligation{bad: c.bad})
	}
	others, err := p.invariantsOf(ctx, a.placesBehind(proposed), open)
	if err != nil {
		return err
	}
	others[inv.place], a.assumed = inv, others
	return a.solve()
}

func (inv *invariant) sortedWrites() []*icfg.Node {
	var nodes []*icfg.Node
	for n := range inv.writes {
		nodes = append(nodes, n)
	}
	slices.SortFunc(nodes, func(a, b *icfg.Node) int { return int(a.ID - b.ID) })
	return nodes
}

// guessInvariant returns the candidates that the constants which are written allow, and the other
// writes. It is nil if the writes are not all known, or are too many.
func (p *Prover) guessInvariant(at place) *invariant {
	inv := &invariant{place: at, wrong: map[candidateKey]bool{}}
	writes, constants, areAll := p.writesOf(at)
	if !areAll {
		return nil
	}
	inv.writes = writes
	for _, n := range inv.sortedWrites() {
		switch i := writes[n]; {
		case i >= len(n.Args) || n.Args[i].Width != at.width || n.Func.Model:
			return nil
		case n.Args[i].Kind == icfg.Constant:
			constants = append(constants, n.Args[i].Value)
			delete(writes, n)
		}
	}
	writers := functionsOf(inv.sortedWrites())
	if len(writers) > mostWriters || slices.ContainsFunc(writers, func(f *icfg.Function) bool { return len(f.Nodes) > largestWriter }) {
		return nil
	}
	inv.conditions = guessConditions(at, constants, writers)
	return inv
}

// writesOf returns the nodes that write a place, each with its operand, and any value that it starts with.
func (p *Prover) writesOf(at place) (writes map[*icfg.Node]int, initial []uint64, areAll bool) {
	writes = map[*icfg.Node]int{}
	switch f := at.function; {
	case at.site != nil:
		stores, isPrivate := p.storesTo(at)
		for _, n := range stores {
			writes[n] = 1
		}
		bits, isNumber := initialBits(at.site, at.offset, int64(at.width/8), int64(p.width/8))
		return writes, []uint64{bits}, isPrivate && isNumber
	case at.parameter > 0:
		for _, call := range p.callsOf(f) {
			writes[call] = at.parameter
		}
		return writes, nil, p.knowsCallers(f)
	default:
		for _, n := range p.infoOf(f).returning.Order {
			if n.Kind == icfg.Return {
				writes[n] = 0
			}
		}
		return writes, nil, !f.Model && !f.IsExternal() && !p.infoOf(f).setsJump
	}
}
