package cfront

import (
	"encoding/binary"
	"math/big"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/cpp"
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

// stringBytes returns the type and the contents of a string literal.
func (f *builder) stringBytes(token cc.Token) (*ctype, []byte) {
	unit, literal := f.char, token.SrcStr()
	switch comment := string(token.Sep()); { // see adapter.stringLiteral
	case literal[0] == '"':
	case strings.Contains(comment, "/*u*/"):
		unit = f.sized(2, false)
	case strings.Contains(comment, "/*U*/"):
		unit = f.uint
	default:
		unit = f.wchar
	}
	units := cpp.Units(literal, int(unit.size))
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
