package sat

import (
	"math/bits"
	"sync"
)

// kind is the function that a node computes.
type kind uint8

const (
	kindInput kind = iota
	kindAnd
	kindXor
	kindParity
	kindMajority
	kindIte
	kindLimit = 8 // a power of two, so that a mask spares a bounds check
)

func (k kind) apply(a, b, c bool) bool {
	switch k {
	case kindAnd:
		return a && b
	case kindXor:
		return a != b
	case kindParity:
		return a != b != c
	case kindMajority:
		return a && b || c && (a || b)
	default:
		return a && b || !a && c
	}
}

// value is what is known of a literal.
type value = uint8

const (
	unset   value = 0
	isTrue  value = 1
	isFalse value = 2
	outside value = 3 // not in the cone; like isTrue it is odd, and stills a clause
)

// A gate has four pins: its output, then its operands. A pattern packs a value
// for each, two bits a pin, and a pin set has one bit for each.
type (
	pattern = uint8
	pinSet  = uint8
)

const (
	pins                  = 4
	contradiction pattern = 0xff
)

// rules says what follows from each pattern on each kind of gate. They are
// complete: whatever one gate implies is found in one step.
type rules struct {
	// implied has the values that unset pins must take, or is contradiction.
	implied [kindLimit][256]pattern
	// because has the fewest pins that force a pin. For a contradiction, its
	// first entry has the fewest pins that contradict each other.
	because [kindLimit][256][pins]pinSet
}

var gateRules = sync.OnceValue(func() *rules {
	r := new(rules)
	for k := kindAnd; k <= kindIte; k++ {
		var possible [256]bool
		for row := range 8 {
			a, b, c := row&1 != 0, row&2 != 0, row&4 != 0
			full := valueOf(k.apply(a, b, c)) | valueOf(a)<<2 | valueOf(b)<<4 | valueOf(c)<<6
			for set := range pinSet(1 << pins) {
				possible[restrict(full, set)] = true
			}
		}
		for p := range 256 {
			if p&(p>>1)&0x55 == 0 { // no pin of a connected gate is outside
				r.derive(k, pattern(p), &possible)
			}
		}
	}
	return r
})

func (r *rules) derive(k kind, p pattern, possible *[256]bool) {
	// fewest returns the fewest pins of p that rule out the pattern extra.
	fewest := func(extra pattern) pinSet {
		best := pinSet(0xff)
		for set := range pinSet(1 << pins) {
			if !possible[restrict(p, set)|extra] && bits.OnesCount8(set) < bits.OnesCount8(best) {
				best = set
			}
		}
		return best
	}
	if !possible[p] {
		r.implied[k][p], r.because[k][p][0] = contradiction, fewest(0)
		return
	}
	for pin := range pins {
		for _, v := range [...]value{isTrue, isFalse} {
			if opposite := (v ^ 3) << (2 * pin); p>>(2*pin)&3 == unset && !possible[p|opposite] {
				r.implied[k][p] |= v << (2 * pin)
				r.because[k][p][pin] = fewest(opposite)
			}
		}
	}
}

func valueOf(b bool) value {
	if b {
		return isTrue
	}
	return isFalse
}

// restrict unsets the pins of p that are not in set.
func restrict(p pattern, set pinSet) pattern {
	spread := set&1 | (set&2)<<1 | (set&4)<<2 | (set&8)<<3
	return p & (spread * 3)
}
