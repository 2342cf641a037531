package testfile

import (
	"bytes"
	"regexp"

	"github.com/lutra/lutra/symbolic"
)

// witnessMarks finds a witness by the fields with which Lutra starts one, or by its rarest.
var witnessMarks = regexp.MustCompile(`(?s)^\W*"version"\s*:\s*\d+\s*,\s*"inputs"|"version".*"assumes"\s*:\s*\[`)

// ParseSample reads a witness or a .ktest, and takes any other bytes for a standard input.
// A file with the marks of one of those formats is an error if it is damaged.
func ParseSample(data []byte) (*symbolic.Witness, error) {
	if IsKTest(data) {
		return ParseKTest(data)
	}
	// A sample for a parser of JSON may well have a "version", which is all that a witness needs.
	text := bytes.ReplaceAll(data, []byte{0}, nil) // as ASCII, if it is UTF-16
	if witnessMarks.Match(text) {
		return symbolic.ParseWitness(data)
	}
	if w, err := symbolic.ParseWitness(data); err == nil && len(w.Inputs)+len(w.Stdin)+len(w.Args)+len(w.Files) > 0 {
		return w, nil
	}
	return &symbolic.Witness{Stdin: data}, nil
}
