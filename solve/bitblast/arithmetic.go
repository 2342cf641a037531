package bitblast

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/sat"
)

func (e *encoder) add(a, b word, carry sat.Lit) word {
	sum := e.extend(a, len(a), sat.False)
	e.addTo(sum, b, carry)
	return sum
}

// addTo adds b, which may be the longer, and a carry to sum in place.
func (e *encoder) addTo(sum, b word, carry sat.Lit) {
	e.ownWork += int64(len(sum)) / 2
	for i, a := range sum {
		sum[i] = e.Parity(a, b[i], carry)
		// Once both operands only repeat their signs, the carry no longer changes.
		if i+1 < len(sum) && sum[i+1] == a && b[i+1] == b[i] && repeats(sum[i+1:]) && repeats(b[i:len(sum)]) {
			top := e.Parity(a, b[i], e.Majority(a, b[i], carry))
			for j := i + 1; j < len(sum); j++ {
				sum[j] = top
			}
			return
		}
		if i+1 < len(sum) {
			carry = e.Majority(a, b[i], carry)
		}
	}
}

// repeats reports whether all the bits of w are one signal.
func repeats(w word) bool {
	return w[0] == w.sign() && !slices.ContainsFunc(w, func(l sat.Lit) bool { return l != w[0] })
}

// negateIf inverts the bits above the lowest one that is set.
func (e *encoder) negateIf(a word, cond sat.Lit) word {
	if cond == sat.False {
		return a
	}
	w, below := e.newWord(len(a)), sat.False
	for i := range w {
		w[i] = e.Xor(a[i], e.And(cond, below))
		below = e.Or(below, a[i])
	}
	return w
}

func (e *encoder) magnitude(a word) word {
	short, _ := withoutExtension(a, a)
	return e.extend(e.negateIf(short, a.sign()), len(a), sat.False)
}

// value returns the value of w if all its bits are constants.
func (w word) value() (v uint64, ok bool) {
	for i, l := range w {
		if !l.IsConst() {
			return 0, false
		}
		if l == sat.True {
			v |= 1 << i
		}
	}
	return v, true
}

// rows returns how many bits of w can be set.
func (w word) rows() (n int) {
	for _, l := range w {
		if l != sat.False {
			n++
		}
	}
	return n
}

func (e *encoder) multiply(a, b word) word {
	if c, ok := b.value(); ok {
		return e.scale(a, c)
	}
	if c, ok := a.value(); ok {
		return e.scale(b, c)
	}
	// The order is canonical, so a*b and b*a are one circuit.
	if cmp.Or(cmp.Compare(a.rows(), b.rows()), slices.Compare(a, b)) < 0 {
		a, b = b, a
	}
	product, row := e.newWord(len(a)), e.newWord(len(a))
	for i, bit := range b {
		if bit == sat.False {
			continue
		}
		for j := range len(a) - i {
			row[j] = e.And(a[j], bit)
		}
		e.addTo(product[i:], row, sat.False)
	}
	return product
}

// scale multiplies by a constant. Where it saves adders, a run of ones in the
// constant is one addition and one subtraction (the non-adjacent form).
func (e *encoder) scale(a word, c uint64) word {
	mask := ^uint64(0) >> (64 - len(a))
	half := c >> 1
	differ := half ^ (c + half)
	plus, minus := (c+half)&differ&mask, half&differ&mask
	if bits.OnesCount64(plus|minus) >= bits.OnesCount64(c) {
		plus, minus = c, 0
	}
	product := e.newWord(len(a))
	for ; plus != 0; plus &= plus - 1 {
		e.addTo(product[bits.TrailingZeros64(plus):], a, sat.False)
	}
	for inverse := e.invertIf(a, sat.True); minus != 0; minus &= minus - 1 {
		e.addTo(product[bits.TrailingZeros64(minus):], inverse, sat.True)
	}
	return product
}

// divide is unsigned long division. The running remainder is no wider than the
// divisor, nor than the bits brought down so far, so a small constant divisor
// costs a few gates for each bit of the dividend.
func (e *encoder) divide(a, b word) (quotient, remainder word) {
	width, n := len(a), len(b)
	for n > 0 && b[n-1] == sat.False {
		n--
	}
	// exceeds[k] says that b does not fit in k bits.
	exceeds := e.newWord(n + 2)
	for k := n - 1; k >= 0; k-- {
		exceeds[k] = e.Or(exceeds[k+1], b[k])
	}
	divisor := e.extend(b[:n], n+1, sat.False)
	quotient = e.newWord(width)
	for i := range slices.Backward(a) {
		partial := e.newWord(len(remainder) + 1)
		partial[0] = a[i]
		copy(partial[1:], remainder)
		remainder = e.newWord(min(len(partial), n))
		carry := sat.True
		for k, l := range partial {
			if k < len(remainder) {
				remainder[k] = e.Parity(l, divisor[k].Not(), carry)
			}
			carry = e.Majority(l, divisor[k].Not(), carry)
		}
		quotient[i] = e.And(carry, exceeds[len(partial)].Not())
		remainder = e.choose(quotient[i], remainder, partial)
	}
	if n < width {
		// Only division by zero leaves a remainder wider than the divisor.
		remainder = e.choose(exceeds[0], e.extend(remainder, width, sat.False), a)
	}
	return quotient, remainder
}
