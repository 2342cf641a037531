package sarif

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// lineHashes returns the fingerprint of each line as GitHub defines it, since its upload step
// computes that again and complains of a difference.
//
// It is a polynomial, modulo 2^64, of the next 100 UTF-16 code units that are no blanks. Line ends
// are one unit, and the file is followed by 0xffff and zeros. Equal hashes are numbered.
func lineHashes(text string) (hashes []string) {
	const window, base, endOfFile = 100, 37, 0xffff
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	units := append(utf16.Encode([]rune(text)), endOfFile)
	length := len(units)
	units = append(units, make([]uint16, window)...)
	seen := map[uint64]int{}
	for start := range length {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range units[start : start+window] {
			hash = base*hash + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
