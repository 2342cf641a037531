package cpp

import (
	"slices"
	"strconv"
	"strings"
)

// Dialect says how a machine and a compiler's flags change the meaning of tokens. The
// preprocessor respells those tokens, so that its output means the same in every dialect.
// The zero Dialect is GNU C on x86.
type Dialect struct {
	UnsignedChar bool
	// UnsignedWchar is the size of wchar_t if that is unsigned, and otherwise 0.
	UnsignedWchar int
	// SingleConstants makes a floating constant with no suffix a float.
	SingleConstants bool
	Trigraphs       bool
	// PlainNames are keywords that are ordinary names. Each gets a "$" after it.
	PlainNames []string
}

func (d *Dialect) respell(tokens []Token) {
	if !d.UnsignedChar && d.UnsignedWchar == 0 && !d.SingleConstants && len(d.PlainNames) == 0 {
		return
	}
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Kind == Identifier && slices.Contains(d.PlainNames, t.Text):
			t.Text += "$"
		case t.Kind == Number && d.SingleConstants && isPlainFloat(t.Text):
			t.Text += "F"
		case t.Kind != Character && t.Kind != String:
		case t.Text[0] == 'L' && d.UnsignedWchar == UnitSize("u"):
			t.Text = "u" + t.Text[1:]
		case t.Text[0] == 'L' && d.UnsignedWchar == UnitSize("U") && t.Kind == Character:
			t.Text = "U" + t.Text[1:]
		case t.Text[0] == '\'' && d.UnsignedChar:
			if units := Units(t.Text, 1); len(units) == 1 && CharacterValue(t.Text) < 0 {
				t.Kind, t.Text = Number, strconv.Itoa(int(units[0]))
			}
		}
	}
}

// isPlainFloat reports whether a number is a floating constant with no suffix.
func isPlainFloat(text string) bool {
	marks := ".eE"
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		marks = "pP"
	}
	at := strings.LastIndexAny(text, marks)
	return at >= 0 && strings.Trim(text[at+1:], "+-0123456789") == ""
}

// withTrigraphs returns f as it reads once its trigraphs are replaced.
func (f *File) withTrigraphs() (*File, error) {
	if !strings.Contains(f.text, "??") {
		return f, nil
	}
	return Lex(f.name, strings.NewReplacer("??=", "#", "??(", "[", "??/", `\`, "??)", "]", "??'", "^", "??<", "{", "??!", "|", "??>", "}", "??-", "~").Replace(f.text))
}

// MacrosOnly returns f as a file whose output is dropped, as that of -imacros is.
func (f *File) MacrosOnly() *File {
	quiet := *f
	quiet.macrosOnly = true
	return &quiet
}
