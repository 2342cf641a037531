package ccfix

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// character turns the constants that cc does not read into numbers.
func (a *adapter) character(t cpp.Token) {
	prefix, n := cpp.Prefix(t.Text), cpp.CharacterValue(t.Text)
	switch {
	case len(t.Text) == len(prefix)+2:
		a.fail(t, "an empty character constant")
	case prefix == "" && n >= 0:
		t.Kind, t.Text = cpp.Number, strconv.FormatInt(n, 10)
		a.out = append(a.out, t)
	default:
		cast := map[string]string{"": "int", "L": "int", "u": "unsigned short", "U": "unsigned", "u8": "unsigned char"}[prefix]
		a.write(t, fmt.Sprintf("((%s)%dLL)", cast, n))
	}
}

// stringLiteral joins adjacent literals, and spells the result plainly. cc has
// only "L" for a prefix, so any other goes in a comment before that.
func (a *adapter) stringLiteral(t cpp.Token) {
	count := 0
	for count < len(a.in) && a.in[count].Kind == cpp.String {
		count++
	}
	if count == 0 && t.Text[0] == '"' && !strings.ContainsFunc(t.Text, func(r rune) bool { return r == '\\' || r > '~' || r == '?' }) {
		a.out = append(a.out, t)
		return
	}
	parts, prefix := append([]cpp.Token{t}, a.in[:count]...), ""
	a.in = a.in[count:]
	for _, part := range parts {
		if other := cpp.Prefix(part.Text); cpp.UnitSize(other) > 1 {
			prefix = other
		}
	}
	var b strings.Builder
	if prefix != "" {
		b.WriteString("/*" + prefix + "*/L")
	}
	b.WriteByte('"')
	for _, part := range parts {
		for _, c := range cpp.Units(part.Text, cpp.UnitSize(prefix)) {
			switch {
			case prefix != "":
				fmt.Fprintf(&b, `\x%x`, c)
			case c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?':
				b.Write([]byte{'\\', byte('0' + c>>6), byte('0' + c>>3&7), byte('0' + c&7)})
			default:
				b.WriteByte(byte(c))
			}
		}
	}
	t.Text = b.String() + `"`
	a.out = append(a.out, t)
}
