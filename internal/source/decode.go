package source

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNUL says that a file is not text in any encoding that Lutra reads.
var ErrNUL = errors.New("a NUL byte: this is not a text file, or it is UTF-16 with no byte order mark; save it as UTF-8")

// Decode returns the text of a file, with "\n" for each line end and without a closing
// Ctrl-Z or padding. A byte order mark selects UTF-8 or UTF-16. With no mark the bytes
// stay as they are, since a C string literal means its bytes.
//
// If the text holds a NUL byte, Decode returns the part before it, and [ErrNUL].
func Decode(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
			text = bytes.ReplaceAll(text, []byte(end), []byte("\n"))
		}
	}
	if trimmed := bytes.TrimRight(text, "\x1a\x00\n"); bytes.ContainsAny(text[len(trimmed):], "\x1a\x00") {
		text = append(trimmed, '\n')
	}
	if before, _, found := bytes.Cut(text, []byte{0}); found {
		return before, ErrNUL
	}
	return text, nil
}

// LineAt returns the number of the line that holds an offset of text.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}
