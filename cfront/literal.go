package cfront

import (
	"encoding/binary"
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// number lowers an integer or floating constant.
func (f *builder) number(text string) value {
	text = strings.ReplaceAll(strings.ToLower(text), "'", "")
	if at := strings.IndexAny(text, "ij"); at >= 0 && strings.Count(text, "i")+strings.Count(text, "j") == 1 {
		im := f.number(text[:at] + text[at+1:])
		if im.t.kind == foreignType {
			return f.unsupported(im.t.name, f.complexOf(im.t))
		}
		return f.complexValue(f.zero(im.t), im)
	}
	if strings.ContainsAny(text, ".p") || strings.Contains(text, "e") && !strings.HasPrefix(text, "0x") {
		return f.floatLiteral(text)
	}
	return f.integerLiteral(text)
}

func (f *builder) integerLiteral(text string) value {
	digits := strings.TrimRight(text, "ul")
	n, err := strconv.ParseUint(digits, 0, 64)
	suffix := text[len(digits):]
	if err != nil || strings.Contains(digits, "_") || strings.Count(suffix, "l") > 2 {
		f.fail("%s is not a valid integer constant", text)
	}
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
	// gcc gives it the widest signed type.
	if f.pointerSize == 8 {
		return value{t: f.integer(int128Rank, true), wide: &wideBits{low: n}}
	}
	return integerValue(f.integer(longLongRank, true), n)
}

func (f *builder) floatLiteral(text string) value {
	// The suffix starts at the first letter that is neither a digit nor an exponent's mark.
	start := strings.IndexByte(text, 'p') + 1
	digits, suffix := text, ""
	if at := strings.IndexAny(text[start:], "fldqw"); at >= 0 {
		digits, suffix = text[:start+at], text[start+at:]
	}
	if _, err := strconv.ParseFloat(digits, 64); errors.Is(err, strconv.ErrSyntax) {
		f.fail("%s is not a valid floating constant", text)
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
		return f.floatConstant(f.longDouble, x)
	}
	t, ok := map[string]*ctype{
		"f16": exoticType("_Float16", 2), "f128": exoticType("_Float128", 16), "q": exoticType("_Float128", 16),
		"df": exoticType("_Decimal32", 4), "dd": exoticType("_Decimal64", 8), "dl": exoticType("_Decimal128", 16),
	}[suffix]
	if !ok {
		f.fail("%s is not a valid floating constant", text)
	}
	return f.unsupported(t.name, t)
}

func (f *builder) character(text string) value {
	t := f.int
	if prefix := cpp.Prefix(text); prefix == "u8" {
		t = f.sized(1, false)
	} else if prefix != "" {
		t = f.unitOf(prefix)
	}
	return integerValue(t, uint64(cpp.CharacterValue(text)))
}

// unitOf returns the type of the characters of a string with a prefix.
func (b *basicTypes) unitOf(prefix string) *ctype {
	switch prefix {
	case "u":
		return b.sized(2, false)
	case "U":
		return b.uint
	case "L":
		return b.wchar
	}
	return b.char
}

// stringUnit is unitOf for adjacent literals, of which one prefix holds for all.
func (b *basicTypes) stringUnit(e *syntax.String) *ctype {
	for _, part := range e.Parts {
		if unit := b.unitOf(cpp.Prefix(part)); unit != b.char {
			return unit
		}
	}
	return b.char
}

// stringBytes returns the type and the contents of a string literal.
func (f *builder) stringBytes(e *syntax.String) (*ctype, []byte) {
	unit := f.stringUnit(e)
	contents := make([]byte, 0, int(unit.size)*len(e.Parts[0])+4)
	for _, part := range e.Parts {
		for _, c := range cpp.Units(part, int(unit.size)) {
			contents = binary.LittleEndian.AppendUint32(contents, c)[:len(contents)+int(unit.size)]
		}
	}
	contents = append(contents, make([]byte, unit.size)...)
	return arrayOf(unit, int64(len(contents))/unit.size), contents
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
