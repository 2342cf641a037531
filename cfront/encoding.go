package cfront

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/lutra/lutra/icfg"
)

// decode undoes the ways in which editors save text: byte order marks, UTF-16,
// CRLF and CR line ends, and a closing Ctrl-Z. Bytes that are not UTF-8 stay as
// they are, since a string literal means its bytes.
func decode(name string, raw []byte) ([]byte, error) {
	if len(raw) > maxSourceBytes {
		return nil, &Error{icfg.Pos{File: name}, fmt.Sprintf("the file is larger than the limit of %d MiB", maxSourceBytes>>20)}
	}
	if order := utf16Order(raw); order != nil {
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = order.Uint16(raw[2*i:])
		}
		raw = []byte(string(utf16.Decode(units)))
	}
	text := bytes.TrimPrefix(raw, []byte("\uFEFF"))
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\r\n"), []byte("\n"))
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if trimmed := bytes.TrimRight(text, "\x1a\x00\n"); bytes.ContainsAny(text[len(trimmed):], "\x1a\x00") {
		text = append(bytes.Clone(trimmed), '\n')
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		line := 1 + bytes.Count(text[:at], []byte("\n"))
		return nil, &Error{icfg.Pos{File: name, Line: int32(line)}, "a NUL byte: this is not a text file"}
	}
	return text, nil
}

// utf16Order recognises UTF-16 by its mark, or by two ASCII characters at the
// start. It returns nil for anything else.
func utf16Order(raw []byte) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		ascii := func(at int) bool { return len(raw) >= at+2 && order.Uint16(raw[at:])-1 < 127 }
		if len(raw) >= 2 && order.Uint16(raw) == 0xFEFF || ascii(0) && ascii(2) {
			return order
		}
	}
	return nil
}

// toUTF8 reads the bytes of text that are not UTF-8 as Latin-1.
func toUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 {
			r = rune(text[0])
		}
		b.WriteRune(r)
		text = text[size:]
	}
	return b.String()
}
