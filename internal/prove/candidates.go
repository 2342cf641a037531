package prove

// This file guesses the invariants of a loop. A candidate need hold only from the second
// iteration on, since the first is described exactly: that has the effect of peeling it.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// slot names, from pass to pass, a register or a cell that a loop changes.
type slot struct {
	register icfg.Reg
	source   point // of a cell
	offset   int64
}

// iteration is what a loop changes, at the start of one iteration.
type iteration struct {
	values   map[slot]value
	prefixes map[*object]*term.Term
}

// candidateKey names a candidate from pass to pass.
type candidateKey struct {
	form      form
	of, other slot
	object    *object
	number    int // among those that agree in the rest
}

// form is a family of candidates.
type form uint8

const (
	isFit           form = iota // a slot is initialised, or is not null
	isFitUnless                 // and that depends on another slot
	wasDereferenced             // a value that is no slot is not null, or is initialised
	isBounded                   // a slot stays on one side of a limit
	movesInStep                 // two slots have a constant sum or difference
	coversBytes                 // an initialised prefix has a least length
	coversCursor                // it reaches as far as a slot has got
)

// guess is a candidate invariant.
type guess struct {
	key   candidateKey
	holds func(iteration) *term.Term
}

// mostRelated is how many slots of a loop are related to others.
const mostRelated = 5

// guesses returns the candidates of a loop. s is the state that enters it.
func (s *state) guesses(h *head, first iteration) []guess {
	var all []guess
	for _, x := range h.slots {
		all = append(all, s.guessFitness(h, x, first)...)
		if h.scrutiny == allInvariants {
			all = append(all, s.guessBounds(h, x, first)...)
		}
	}
	all = append(all, s.guessDereferenced(h)...)
	for _, o := range h.filled {
		all = append(all, s.guessPrefix(h, o, first)...)
	}
	if kind := s.claim.Kind; h.scrutiny == allInvariants && kind != semantics.NullDereference && kind != semantics.Uninitialised && kind != semantics.Leak {
		all = append(all, guessSteps(h.related(), first)...)
	}
	return all
}

// related returns the slots that may be related to others: those that the claim depends on, and then the first.
func (h *head) related() []slot {
	slots := slices.Clone(h.slots)
	slices.SortStableFunc(slots, func(x, y slot) int {
		return cmp.Compare(h.ranks[x.key(h.head)], h.ranks[y.key(h.head)])
	})
	return slots[:min(len(slots), mostRelated)]
}

// slotKey names a slot from attempt to attempt.
type slotKey struct {
	head, source *icfg.Node
	register     icfg.Reg
}

func (x slot) key(head *icfg.Node) slotKey { return slotKey{head, x.source.node, x.register} }

// guessDereferenced returns the candidates that there would be no second iteration, were a value that
// the loop leaves alone null or uninitialised.
func (s *state) guessDereferenced(h *head) []guess {
	var all []guess
	add := func(x slot, v value) {
		var isFit *term.Term
		switch {
		case s.claim.Kind == semantics.NullDereference && v.bits.Width() == s.width:
			isFit = v.isValid()
		case s.claim.Kind == semantics.Uninitialised:
			isFit = term.Not(v.undefined)
		}
		if isFit != nil && !isFit.IsConst() {
			all = append(all, guess{candidateKey{form: wasDereferenced, of: x}, func(iteration) *term.Term { return isFit }})
		}
	}
	for _, r := range slices.Sorted(maps.Keys(s.registers)) {
		if !h.moved[r] {
			add(slot{register: r}, s.registers[r])
		}
	}
	for _, c := range s.cells {
		if h.scrutiny == allInvariants && !h.cells[c.source] && !c.fills {
			add(slot{source: c.source, offset: c.offset}, c.value)
		}
	}
	return all
}

// guessFitness returns the candidates that a slot holds nothing of what the claim rules out.
func (s *state) guessFitness(h *head, x slot, first iteration) []guess {
	var fit, spoiledAtFirst func(value) *term.Term
	switch start := first.values[x]; {
	case s.claim.Kind == semantics.Uninitialised:
		fit = func(v value) *term.Term { return term.Not(v.undefined) }
		spoiledAtFirst = func(value) *term.Term { return start.undefined }
	case s.claim.Kind == semantics.NullDereference && start.bits.Width() == s.width:
		fit, spoiledAtFirst = value.isValid, func(v value) *term.Term { return semantics.IsZero(v.bits) }
	default:
		return nil
	}
	all := []guess{
		{candidateKey{form: isFit, of: x}, func(it iteration) *term.Term { return fit(it.values[x]) }},
		{candidateKey{form: isFit, of: x, number: 1}, func(it iteration) *term.Term {
			return term.Or(fit(it.values[x]), spoiledAtFirst(it.values[x]))
		}},
	}
	// A variable that starts unfit is often set together with a flag or a count.
	if h.scrutiny != allInvariants || !semantics.IsFalse(fit(first.values[x])) || x.source.node == nil && s.in.function.Regs[x.register].Name == "" {
		return all
	}
	for _, y := range h.related() {
		excuses := []func(*term.Term) *term.Term{
			semantics.IsZero,
			func(bits *term.Term) *term.Term { return term.Not(semantics.IsZero(bits)) },
			func(bits *term.Term) *term.Term { return term.Eq(bits, first.values[y].bits) },
		}
		for i := 0; i < len(excuses) && y != x; i++ {
			all = append(all, guess{candidateKey{form: isFitUnless, of: x, other: y, number: i}, func(it iteration) *term.Term {
				return term.Or(fit(it.values[x]), excuses[i](it.values[y].bits))
			}})
		}
	}
	return all
}

// guessBounds returns the candidates that a slot stays on one side of its first value, and of
// what it is compared with, and that a pointer stays within its object.
func (s *state) guessBounds(h *head, x slot, first iteration) []guess {
	limits := []*term.Term{first.values[x].bits}
	if x.source.node == nil {
		for _, o := range h.compared[x.register] {
			var limit *term.Term
			if _, known := s.registers[o.Reg]; o.Kind != icfg.InRegister || known && !h.moved[o.Reg] {
				limit = s.valueOf(o).bits
			}
			limits = append(limits, limit)
		}
	}
	var all []guess
	number := 0
	for _, limit := range limits {
		for _, op := range [...]term.Op{term.OpSle, term.OpUle} {
			above, below := candidateKey{form: isBounded, of: x, number: number}, candidateKey{form: isBounded, of: x, number: number + 1}
			number += 2
			if limit != nil {
				all = append(all,
					guess{above, func(it iteration) *term.Term { return term.Binary(op, it.values[x].bits, limit) }},
					guess{below, func(it iteration) *term.Term { return term.Binary(op, limit, it.values[x].bits) }})
			}
		}
	}
	for _, r := range first.values[x].referents {
		if r.object.resource != semantics.NoResource {
			continue
		}
		for i, op := range [...]term.Op{term.OpUle, term.OpUlt} {
			all = append(all, guess{candidateKey{form: isBounded, of: x, object: r.object, number: i}, func(it iteration) *term.Term {
				return term.Binary(op, it.values[x].distanceFrom(r.object), r.object.size)
			}})
		}
	}
	return all
}

// guessSteps returns the candidates that two slots move by the same amount, as a cursor and
// the count of bytes that are left do.
func guessSteps(slots []slot, first iteration) []guess {
	var all []guess
	for i, x := range slots {
		for _, y := range slots[:i] {
			width := max(first.values[x].bits.Width(), first.values[y].bits.Width())
			for number, op := range [...]term.Op{term.OpAdd, term.OpSub} {
				combined := func(it iteration) *term.Term {
					return term.Binary(op, signedAt(it.values[x].bits, width), signedAt(it.values[y].bits, width))
				}
				all = append(all, guess{candidateKey{form: movesInStep, of: x, other: y, number: number}, func(it iteration) *term.Term {
					return term.Eq(combined(it), combined(first))
				}})
			}
		}
	}
	return all
}

// guessPrefix returns the candidates for the initialised prefix of an object that the loop writes.
func (s *state) guessPrefix(h *head, o *object, first iteration) []guess {
	var all []guess
	covers := func(key candidateKey, bytes func(iteration) *term.Term) {
		key.object = o
		all = append(all, guess{key, func(it iteration) *term.Term { return term.Binary(term.OpUle, bytes(it), it.prefixes[o]) }})
	}
	element := s.word(o.elementSize)
	for i, least := range [...]*term.Term{first.prefixes[o], element} {
		covers(candidateKey{form: coversBytes, number: i}, func(iteration) *term.Term { return least })
	}
	if h.scrutiny != allInvariants {
		return all
	}
	for _, x := range h.related() {
		_, isPointer := first.values[x].referentIn(o)
		isPointer = isPointer && o.resource == semantics.NoResource
		// A cursor stands at the next element, or at the last one that was written.
		for i, beyond := range [...]*term.Term{s.word(0), element} {
			covers(candidateKey{form: coversCursor, of: x, number: i}, func(it iteration) *term.Term {
				bits := signedAt(it.values[x].bits, s.width)
				if isPointer {
					return term.Binary(term.OpAdd, it.values[x].distanceFrom(o), beyond)
				}
				return term.Binary(term.OpAdd, term.Binary(term.OpMul, bits, element), beyond)
			})
		}
	}
	return all
}

// signedAt truncates or sign-extends.
func signedAt(t *term.Term, width uint8) *term.Term {
	if t.Width() < width {
		return term.Unary(term.OpSExt, width, t)
	}
	return semantics.AtWidth(t, width)
}

// comparisons lists the first few things with which branches compare each register.
func comparisons(f *icfg.Function) map[icfg.Reg][]icfg.Operand {
	const most = 2
	compared := map[icfg.Reg][]icfg.Operand{}
	for _, n := range f.Nodes {
		for i, o := range n.Args {
			if n.Kind != icfg.Branch || o.Kind != icfg.InRegister {
				continue
			}
			if list := compared[o.Reg]; len(list) < most && !slices.Contains(list, n.Args[1-i]) {
				compared[o.Reg] = append(list, n.Args[1-i])
			}
		}
	}
	return compared
}
