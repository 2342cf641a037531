package cfront

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

func (f *builder) integerLiteral(text string) value {
	digits := strings.TrimRight(text, "uUlL")
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		if strings.ContainsAny(text, "iIjJ") {
			return f.imaginaryLiteral()
		}
		f.fail("%s is not a valid integer constant", text)
	}
	suffix := strings.ToLower(text[len(digits):])
	unsigned := strings.Contains(suffix, "u")
	for r := intRank + rank(strings.Count(suffix, "l")); r <= longLongRank; r++ {
		most := term.Mask(f.integer(r, true).width())
		if !unsigned && n <= most>>1 {
			return integerValue(f.integer(r, true), n)
		}
		if (unsigned || digits[0] == '0') && n <= most {
			return integerValue(f.integer(r, false), n)
		}
	}
	return integerValue(f.integer(longLongRank, false), n)
}

func (f *builder) imaginaryLiteral() value {
	const name = "a complex number"
	return f.unsupported(name, &ctype{kind: foreignType, name: name, size: 16, align: 8})
}

func (f *builder) floatLiteral(text string) value {
	text = strings.ToLower(text)
	if strings.ContainsAny(text, "ij") {
		return f.imaginaryLiteral()
	}
	// The suffix starts at the first letter that is neither a digit nor an exponent's mark.
	start := strings.IndexByte(text, 'p') + 1
	digits, suffix := text, ""
	if at := strings.IndexAny(text[start:], "fldqw"); at >= 0 {
		digits, suffix = text[:start+at], text[start+at:]
	}
	switch suffix {
	case "", "d", "f64", "f32x":
		x, _ := strconv.ParseFloat(digits, 64) // out of range, it gives the infinity that C does
		return floatValue(f.double, big.NewFloat(x))
	case "f", "f32":
		x, _ := strconv.ParseFloat(digits, 32)
		return floatValue(f.float, big.NewFloat(x))
	case "l", "w", "f64x":
		x, _, err := big.ParseFloat(digits, 0, uint(exactPrecision+8*min(len(digits), 1<<12)), big.ToNearestEven)
		if err != nil {
			f.fail("%s is not a valid floating constant", text)
		}
		return floatValue(f.longDouble, x)
	}
	name := "a floating constant with the suffix " + suffix
	return f.unsupported(name, &ctype{kind: foreignType, name: name, size: 16, align: 16})
}

// quoted decodes a string or character literal into its code units.
func (f *builder) quoted(text []byte) (unit *ctype, units []uint32) {
	open := bytes.IndexAny(text, `"'`)
	switch unit = f.char; string(text[:open]) {
	case "L":
		unit = f.wchar
	case "u":
		unit = f.sized(2, false)
	case "U":
		unit = f.uint
	}
	body := text[open+1 : len(text)-1]
	units = make([]uint32, 0, len(body)+1)
	for len(body) > 0 {
		c, size, isRune := uint32(body[0]), 1, false
		if c == '\\' {
			c, size, isRune = escape(body)
		} else if r, length := utf8.DecodeRune(body); length > 1 {
			c, size, isRune = uint32(r), length, true
		}
		body = body[size:]
		switch {
		case isRune && unit.size == 1:
			for _, b := range utf8.AppendRune(nil, rune(c)) {
				units = append(units, uint32(b))
			}
		case isRune && unit.size == 2 && c > 0xffff:
			high, low := utf16.EncodeRune(rune(c))
			units = append(units, uint32(high), uint32(low))
		default:
			units = append(units, c)
		}
	}
	return unit, units
}

// escape decodes the escape sequence that text starts with.
func escape(text []byte) (c uint32, size int, isRune bool) {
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

func (f *builder) characterLiteral(text []byte) value {
	unit, units := f.quoted(text)
	switch {
	case len(units) == 0:
		f.fail("an empty character constant")
	case unit != f.char:
		return integerValue(unit, uint64(units[len(units)-1]))
	case len(units) == 1:
		return integerValue(f.int, uint64(int8(units[0])))
	}
	var n uint64
	for _, c := range units {
		n = n<<8 | uint64(c&0xff)
	}
	return integerValue(f.int, n)
}

// stringBytes returns the type and the contents of a string literal.
func (f *builder) stringBytes(text []byte) (*ctype, []byte) {
	unit, units := f.quoted(text)
	contents := make([]byte, 0, int(unit.size)*(len(units)+1)+4)
	for _, c := range append(units, 0) {
		contents = binary.LittleEndian.AppendUint32(contents, c)[:len(contents)+int(unit.size)]
	}
	return arrayOf(unit, int64(len(units)+1)), contents
}

type literalKey struct {
	contents string
	model    bool
}

// literal returns the address of constant bytes. Equal literals are one
// object, as they are when gcc compiles them.
func (l *linker) literal(t *ctype, contents []byte, pos icfg.Pos, model bool) icfg.Operand {
	key := literalKey{string(contents), model}
	site := l.literals[key]
	if site == nil {
		site = &icfg.Site{Pos: pos, Type: shapeOf(t), Model: model, Size: int64(len(contents)), ReadOnly: true, Init: contents}
		l.literals[key] = site
	}
	site.Align = max(site.Align, t.align)
	return l.siteAddress(site)
}
