package fuzz

import (
	"slices"

	"github.com/lutra/lutra/internal/byteslice"
	"github.com/lutra/lutra/solve/term"
)

// partKind says which input of a sample a part is.
type partKind uint8

const (
	stdinPart partKind = iota
	argumentPart
	filePart
	valuesPart
	partKinds
)

// part is one run of bytes of a sample.
type part struct {
	bytes *[]byte
	kind  partKind
	// most is the greatest length. That of a file is also the least.
	most int
}

// replace puts with in place of so many bytes, and keeps the length within bounds. A value keeps
// its place, so what is among those is overwritten. with must not be a part of the bytes.
func (p part) replace(at, count int, with []byte) {
	b := *p.bytes
	if p.kind == valuesPart {
		count = min(len(with), len(b)-at)
	}
	if b = slices.Replace(b, at, at+count, with...); len(b) > p.most || p.kind == filePart {
		b = byteslice.Resized(b, p.most)
	}
	*p.bytes = b
}

// load reads a little-endian number of up to 8 bytes, and signed extends its sign.
func load(b []byte) (value uint64) {
	for i, c := range b {
		value |= uint64(c) << (8 * i)
	}
	return value
}

func signed(b []byte) int64 { return term.Signed(uint8(8*len(b)), load(b)) }

func store(b []byte, value uint64) {
	for i := range b {
		b[i] = byte(value >> (8 * i))
	}
}
