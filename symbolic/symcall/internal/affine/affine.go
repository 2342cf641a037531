// Package affine shows terms equal by writing each bit as an exclusive or of other bits.
//
// CRCs, shift registers and packing of bits are affine over GF(2). A SAT solver needs exponential
// time to match a CRC's table with its loop, and their affine forms are simply the same. A bit that
// is not affine in its operands' bits is a new atom, named by its operation and their forms.
//
// A form is kept as the exclusive or of its atoms' 128-bit digests, so that each term takes
// constant time. Among any 129 digests some cancel, so they have a random key: whatever the terms, two
// forms are then mistaken for one with probability 2^-128.
package affine

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// bit is the form of one bit.
type bit struct {
	atoms    [2]uint64
	constant uint64 // 0 or 1
}

func (b bit) isConst() bool { return b.atoms == [2]uint64{} }

func (b bit) xor(c bit) bit {
	return bit{[2]uint64{b.atoms[0] ^ c.atoms[0], b.atoms[1] ^ c.atoms[1]}, b.constant ^ c.constant}
}

var zero, one = bit{}, bit{constant: 1}

// word is the form of a term, lowest bit first.
type word []bit

func constant(width uint8, v uint64) word {
	w := make(word, width)
	for i := range w {
		w[i].constant = v >> i & 1
	}
	return w
}

// split returns the bits of w that are surely set, and those that vary.
func (w word) split() (set, varying uint64) {
	for i, b := range w {
		if b.isConst() {
			set |= b.constant << i
		} else {
			varying |= 1 << i
		}
	}
	return set, varying
}

// flipIf changes the given bits of w where b is set.
func (w word) flipIf(b bit, changed uint64) word {
	for i := range w {
		if changed>>i&1 != 0 {
			w[i] = w[i].xor(b)
		}
	}
	return w
}

// Forms remembers the forms of terms. The zero value is ready to use.
type Forms struct {
	known map[*term.Term]word
	key   string // of the digests
}

// Equal reports, with false negatives, whether two terms have the same value whatever their variables.
func (f *Forms) Equal(a, b *term.Term) bool { return slices.Equal(f.of(a), f.of(b)) }

func (f *Forms) of(t *term.Term) word {
	if f.known == nil {
		f.known, f.key = map[*term.Term]word{}, cryptorand.Text()
	}
	term.Walk(t, func(part *term.Term) bool { return f.known[part] != nil }, func(part *term.Term) { f.known[part] = f.compute(part) })
	return f.known[t]
}

func (f *Forms) compute(t *term.Term) word {
	op, width := t.Op(), t.Width()
	if op == term.OpConst {
		return constant(width, t.Value())
	}
	var operands []word
	for i := range t.NumArgs() {
		operands = append(operands, f.known[t.Arg(i)])
	}
	var w word
	switch {
	case op == term.OpVar:
	case op == term.OpExtract:
		w = operands[0][t.Value():][:width]
	case op == term.OpConcat:
		w = slices.Concat(operands[1], operands[0])
	case op == term.OpZExt:
		w = slices.Concat(operands[0], make(word, int(width)-len(operands[0])))
	case op == term.OpSExt:
		w = slices.Concat(operands[0], slices.Repeat(operands[0][len(operands[0])-1:], int(width)-len(operands[0])))
	case op == term.OpNot:
		w = slices.Clone(operands[0]).flipIf(one, term.Mask(width))
	case op == term.OpIte:
		w = choice(operands[0][0], operands[1], operands[2])
	case op == term.OpSelect:
		w = lookUp(t.Table(), operands[0])
	case op.IsBinary():
		if w = binaryOperation(op, operands[0], operands[1]); w == nil {
			w = ofOneBit(t, operands[0], operands[1])
		}
	case op.IsUnary():
		w = ofOneBit(t, operands[0], nil)
	}
	if w == nil {
		return f.atoms(t, operands)
	}
	return w
}

// atoms returns new ones for the bits of t.
func (f *Forms) atoms(t *term.Term, operands []word) word {
	text := binary.LittleEndian.AppendUint64(append([]byte(f.key), byte(t.Op()), t.Width()), t.Value())
	if table := t.Table(); table != nil {
		for _, v := range table.Values() {
			text = binary.LittleEndian.AppendUint64(text, v)
		}
		for i := len(table.Values()); i < table.Len(); i++ {
			operands = append(operands, f.of(table.At(i)))
		}
		text = binary.LittleEndian.AppendUint64(text, uint64(len(table.Values())))
	}
	for _, w := range operands {
		text = append(text, byte(len(w)))
		for _, b := range w {
			text = append(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(text, b.atoms[0]), b.atoms[1]), byte(b.constant))
		}
	}
	digests, w := rand.NewChaCha8(sha256.Sum256(text)), make(word, t.Width())
	for i := range w {
		w[i].atoms = [2]uint64{digests.Uint64(), digests.Uint64()}
	}
	return w
}

// The functions below return nil if the result is not seen to be affine.

func choice(condition bit, then, otherwise word) word {
	changed, varying := bitwise(term.OpXor, then, otherwise).split()
	if varying != 0 {
		return nil
	}
	return slices.Clone(otherwise).flipIf(condition, changed)
}

// lookUp tries each index that the bits of an index could make, if they were independent.
func lookUp(table *term.Table, index word) word {
	set, varying := index.split()
	values := table.Values()
	if set|varying >= uint64(len(values)) {
		return nil
	}
	for some := varying; some != 0; some = (some - 1) & varying {
		if lowest := some & -some; values[set|some] != values[set|some&^lowest]^values[set|lowest]^values[set] {
			return nil
		}
	}
	w := constant(table.Width(), values[set])
	for i, b := range index {
		if !b.isConst() {
			w.flipIf(b, values[set|1<<i]^values[set])
		}
	}
	return w
}

func binaryOperation(op term.Op, a, b word) word {
	width := uint8(len(a))
	setA, varyingA := a.split()
	setB, varyingB := b.split()
	switch {
	case op == term.OpXor || op == term.OpAnd || op == term.OpOr:
		return bitwise(op, a, b)
	case op == term.OpAdd && (setA|varyingA)&(setB|varyingB) == 0:
		return bitwise(term.OpXor, a, b) // nothing is carried
	case op == term.OpMul && varyingB == 0 && bits.OnesCount64(setB) == 1:
		return shifted(term.OpShl, a, uint64(bits.TrailingZeros64(setB)))
	case op.IsShift() && varyingB == 0:
		return shifted(op, a, setB)
	case op.IsIntegerComparison() && op != term.OpEq && op != term.OpNe && (varyingA == 0) != (varyingB == 0):
		// An order may depend on the highest bit that varies, and on no other.
		top := bits.Len64(varyingA|varyingB) - 1
		at := func(v uint64) uint64 { return term.Apply(op, width, 1, setA|v&varyingA, setB|v&varyingB) }
		if low := uint64(1)<<top - 1; at(0) == at(low) && at(low+1) == at(2*low+1) {
			deciding := a[top]
			if varyingA == 0 {
				deciding = b[top]
			}
			return constant(1, at(0)).flipIf(deciding, at(0)^at(low+1))
		}
	}
	return nil
}

func bitwise(op term.Op, a, b word) word {
	neutral := zero
	if op == term.OpAnd {
		neutral = one
	}
	w := make(word, len(a))
	for i := range w {
		switch {
		case op == term.OpXor:
			w[i] = a[i].xor(b[i])
		case a[i] == neutral || a[i] == b[i]:
			w[i] = b[i]
		case b[i] == neutral:
			w[i] = a[i]
		case a[i].isConst() || b[i].isConst():
			w[i] = neutral.xor(one)
		default:
			return nil
		}
	}
	return w
}

func shifted(op term.Op, a word, count uint64) word {
	n, fill := int(min(count, uint64(len(a)))), word{zero}
	switch op {
	case term.OpShl:
		return slices.Concat(make(word, n), a[:len(a)-n])
	case term.OpAShr:
		fill = a[len(a)-1:]
	}
	return slices.Concat(a[n:], slices.Repeat(fill, n))
}

// ofOneBit deals with any operation whose operands depend on a single form, as in -(x & 1).
func ofOneBit(t *term.Term, a, b word) word {
	var sole bit
	var values [2][2]uint64 // by the value of sole, and by operand
	for operand, w := range []word{a, b} {
		for i, b := range w {
			if sole.isConst() {
				sole.atoms = b.atoms
			}
			flips := uint64(0)
			if !b.isConst() {
				if flips = 1; b.atoms != sole.atoms {
					return nil
				}
			}
			values[0][operand] |= b.constant << i
			values[1][operand] |= (b.constant ^ flips) << i
		}
	}
	at := func(v int) uint64 { return term.Apply(t.Op(), uint8(len(a)), t.Width(), values[v][0], values[v][1]) }
	return constant(t.Width(), at(0)).flipIf(sole, at(0)^at(1))
}
