package bitblast

import (
	"context"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/sat"
	"github.com/lutra/lutra/solve/term"
)

// The prices of the steps that the SAT solver does not count.
const (
	workQuery   = 20
	workTerm    = 25
	workLookup  = 2
	workPerPoll = 1 << 14 // between two looks at the context
)

const (
	termSize   = 4       // the memory of an encoded term, in gates
	maxAliases = 1 << 14 // kept from one query to the next
)

// word is the signals of a bit-vector, least significant first. A word that has
// been returned is shared, and never changed.
type word []sat.Lit

type encoding struct {
	term *term.Term
	bits word
}

// variable is a term's variable, and the inputs that stand for it.
type variable struct {
	id   uint64
	bits word
}

// encoder builds the circuit of terms.
type encoder struct {
	*sat.Solver
	encodings map[uint64]encoding // by hash; a collision takes the next free key
	aliases   map[*term.Term]word // terms found equal to another that was encoded
	variables []variable          // in the order of their inputs
	spare     word                // words are cut from this
	ownSize   int
	ownWork   int64
	maxSize   int

	// The query being encoded.
	ctx             context.Context
	limit, nextPoll int64
	stopped         string // why encoding has stopped, if it has
}

func newEncoder(maxSize int) *encoder {
	return &encoder{Solver: sat.New(), encodings: map[uint64]encoding{}, aliases: map[*term.Term]word{}, maxSize: maxSize}
}

func (e *encoder) work() int64 { return e.Work() + e.ownWork }
func (e *encoder) size() int   { return e.Size() + e.ownSize }

func (e *encoder) begin(ctx context.Context, budget int64) {
	e.ctx, e.stopped = ctx, ""
	e.limit, e.nextPoll = e.work()+min(budget, 1<<62), e.work()
	if len(e.aliases) > maxAliases {
		e.aliases = map[*term.Term]word{}
	}
}

// mustStop reports whether the query is to be given up. From then on words may
// be wrong, and none is recorded.
func (e *encoder) mustStop() bool {
	switch work := e.work(); {
	case e.stopped != "":
	case work > e.limit:
		e.stopped = OverBudget
	case e.size() > e.maxSize:
		e.stopped = whyTooLarge
	case work >= e.nextPoll:
		e.nextPoll = work + workPerPoll
		if e.ctx.Err() != nil {
			e.stopped = whyInterrupted
		}
	}
	return e.stopped != ""
}

// encode returns the signals of t, unless the encoder stops.
func (e *encoder) encode(t *term.Term) word {
	if w := e.lookup(t); w != nil {
		return w
	}
	term.Walk(t,
		func(part *term.Term) bool { return e.stopped != "" || part.IsConst() || e.lookup(part) != nil },
		func(part *term.Term) {
			if !e.mustStop() {
				e.record(part, e.operation(part))
			}
		})
	if e.stopped != "" {
		return nil
	}
	return e.bits(t)
}

// bits returns the signals of a constant, or of a term that has been encoded.
func (e *encoder) bits(t *term.Term) word {
	if t.IsConst() {
		return e.constant(int(t.Width()), t.Value())
	}
	return e.lookup(t)
}

func (e *encoder) lookup(t *term.Term) word {
	e.ownWork += workLookup
	for key := t.Hash(); ; key++ {
		found, ok := e.encodings[key]
		if !ok || found.term == t {
			return found.bits
		}
		if w, ok := e.aliases[t]; ok {
			return w
		}
		e.ownWork += int64(min(t.Size(), 256))
		if term.Equal(found.term, t) {
			// Comparing takes time in proportion to the terms, so do it once.
			e.aliases[t] = found.bits
			return found.bits
		}
	}
}

func (e *encoder) record(t *term.Term, w word) {
	if e.stopped != "" {
		return
	}
	e.ownWork += workTerm + int64(len(w))/2
	e.ownSize += termSize
	key := t.Hash()
	for e.encodings[key].term != nil {
		key++
	}
	e.encodings[key] = encoding{t, e.withKnownBits(t, w)}
}

// withKnownBits puts constants for the bits of w that t's range settles.
func (e *encoder) withKnownBits(t *term.Term, w word) word {
	lo, hi := term.Range(t)
	varying, zeros := bits.Len64(lo^hi), min(int(term.TrailingZeros(t)), len(w))
	if varying == len(w) && zeros == 0 {
		return w
	}
	known := e.constant(len(w), lo>>zeros<<zeros)
	if zeros < varying {
		copy(known[zeros:varying], w[zeros:])
	}
	return known
}

// newWord returns a word of zeros.
func (e *encoder) newWord(width int) word {
	if len(e.spare) < width {
		e.spare = make(word, 2048)
	}
	w := e.spare[:width:width]
	e.spare = e.spare[width:]
	return w
}

func (e *encoder) constant(width int, v uint64) word {
	w := e.newWord(width)
	for ; v != 0; v &= v - 1 {
		w[bits.TrailingZeros64(v)] = sat.True
	}
	return w
}

func (e *encoder) newVariable(t *term.Term) word {
	w := e.newWord(int(t.Width()))
	// The search sets older inputs to false first, so the high bits come first.
	for i := range slices.Backward(w) {
		w[i] = e.Input()
	}
	e.variables = append(e.variables, variable{t.Value(), w})
	return w
}

// model reads the variables of a satisfied query, leaving out those that are 0.
func (e *encoder) model() map[uint64]uint64 {
	model := map[uint64]uint64{}
	var last word // the variable that was read last; inputs come mostly in runs
	inputs := e.Inputs()
	e.ownWork += int64(len(inputs)) / 2
	for _, in := range inputs {
		if !e.Value(in) || last != nil && last[len(last)-1] <= in && in <= last[0] {
			continue
		}
		i, _ := slices.BinarySearchFunc(e.variables, in, func(v variable, in sat.Lit) int { return int(v.bits[0]) - int(in) })
		v, value := e.variables[i], uint64(0)
		for bit, l := range v.bits {
			if e.Value(l) {
				value |= 1 << bit
			}
		}
		model[v.id], last = value, v.bits
		e.ownWork += 8
	}
	return model
}
