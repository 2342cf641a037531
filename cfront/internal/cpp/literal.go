package cpp

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Prefix returns what comes before the quote of a string or character literal.
func Prefix(literal string) string { return literal[:strings.IndexAny(literal, `"'`)] }

// UnitSize is the size of a character of a literal with the given prefix.
func UnitSize(prefix string) int {
	switch prefix {
	case "L", "U":
		return 4
	case "u":
		return 2
	}
	return 1
}

// Units decodes a string or character literal into code units of a size.
func Units(literal string, unitSize int) []uint32 {
	body := literal[len(Prefix(literal))+1 : len(literal)-1]
	units := make([]uint32, 0, len(body)+1)
	for len(body) > 0 {
		c, size, isRune := uint32(body[0]), 1, false
		if c == '\\' && len(body) > 1 {
			c, size, isRune = escape(body)
		} else if r, length := utf8.DecodeRuneInString(body); length > 1 {
			c, size, isRune = uint32(r), length, true
		}
		body = body[size:]
		switch {
		case isRune && unitSize == 1:
			for _, b := range utf8.AppendRune(nil, rune(c)) {
				units = append(units, uint32(b))
			}
		case isRune && unitSize == 2 && c > 0xffff:
			high, low := utf16.EncodeRune(rune(c))
			units = append(units, uint32(high), uint32(low))
		default:
			units = append(units, c&(1<<(8*unitSize)-1))
		}
	}
	return units
}

// escape decodes the escape sequence that text starts with.
func escape(text string) (c uint32, size int, isRune bool) {
	number := func(start, most int, base uint32) (n uint32, end int) {
		for end = start; end < len(text) && end-start < most; end++ {
			digit := uint32(strings.IndexByte("0123456789abcdef", text[end]|0x20))
			if digit >= base || text[end] < '0' {
				break
			}
			n = n*base + digit
		}
		return n, end
	}
	switch letter := text[1]; {
	case letter == 'x':
		c, size = number(2, len(text), 16)
	case letter == 'u':
		c, size = number(2, 4, 16)
	case letter == 'U':
		c, size = number(2, 8, 16)
	case letter >= '0' && letter <= '7':
		c, size = number(1, 3, 8)
	default:
		if i := strings.IndexByte("abefnrtvE", letter); i >= 0 {
			letter = "\a\b\x1b\f\n\r\t\v\x1b"[i]
		}
		return uint32(letter), 2, false
	}
	return c, size, text[1]|0x20 == 'u'
}

// CharacterValue returns the value of a character constant, such as 'a' or 'ab'.
func CharacterValue(literal string) int64 {
	prefix := Prefix(literal)
	units := Units(literal, UnitSize(prefix))
	switch {
	case len(units) == 0:
		return 0
	case prefix == "L":
		return int64(int32(units[len(units)-1]))
	case prefix != "":
		return int64(units[len(units)-1])
	case len(units) == 1:
		return int64(int8(units[0]))
	}
	var n uint32
	for _, c := range units {
		n = n<<8 | c
	}
	return int64(int32(n))
}
