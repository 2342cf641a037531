package valueset

import "math/bits"

const bitmapSize = 256

// bitmap is a set of bytes. One that a Set holds is never empty.
type bitmap [bitmapSize / 64]uint64

func (b *bitmap) fill(r Range) {
	for word := r.Lo >> 6; word <= r.Hi>>6; word++ {
		first, last := max(r.Lo, word<<6)&63, min(r.Hi, word<<6|63)&63
		b[word] |= (1<<(last-first+1) - 1) << first
	}
}

func (b *bitmap) count() int {
	return bits.OnesCount64(b[0]) + bits.OnesCount64(b[1]) + bits.OnesCount64(b[2]) + bits.OnesCount64(b[3])
}

// ceiling returns the least member from v upwards, or bitmapSize.
func (b *bitmap) ceiling(v uint64) uint64 {
	for ; v < bitmapSize; v = v | 63 + 1 {
		if rest := b[v>>6] >> (v & 63); rest != 0 {
			return v + uint64(bits.TrailingZeros64(rest))
		}
	}
	return bitmapSize
}

// floor returns the greatest member from v downwards, or bitmapSize.
func (b *bitmap) floor(v uint64) uint64 {
	for ; v < bitmapSize; v = v&^63 - 1 {
		if rest := b[v>>6] << (63 - v&63); rest != 0 {
			return v - uint64(bits.LeadingZeros64(rest))
		}
	}
	return bitmapSize
}
