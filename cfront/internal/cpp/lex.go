package cpp

import (
	"context"
	"strings"
)

// File is a source file, cut into tokens. It is immutable, so many units may
// include it at once.
type File struct {
	name, text string
	tokens     []Token
	macrosOnly bool
	// nextBranch leads from the "#" of an #if, #elif or #else to that of the
	// directive that ends its group.
	nextBranch map[int]int
}

// Lex cuts text, whose lines end in "\n", into tokens.
func Lex(name, text string) (*File, error) { return LexUntil(context.Background(), name, text) }

// LexUntil is [Lex], but stops with the error of ctx if that ends. The tokens of a large
// file take hundreds of megabytes.
func LexUntil(ctx context.Context, name, text string) (*File, error) {
	const tokensPerPoll = 1 << 14
	l := lexer{line: 1}
	l.text, l.splices = splice(text)
	l.tokens = make([]Token, 0, min(len(text)/8+16, tokensPerPoll))
	next := Token{startsLine: true}
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c == '\n':
			l.newLine(l.at + 1)
			l.at++
			next.startsLine, next.spaced = true, true
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
			l.at++
			next.spaced = true
		case c == '/' && l.has("//"):
			l.at += strings.IndexByte(l.text[l.at:], '\n')
		case c == '/' && l.has("/*"):
			if !l.comment() {
				return nil, &Error{File: name, Line: l.line, Message: "unterminated comment"}
			}
			next.spaced = true
		default:
			l.passSplices(l.at)
			next.Line, next.Col = l.line, int32(l.at-l.lineStart+1)
			next.Kind, next.Text = l.token()
			l.makeRoom()
			l.tokens, next = append(l.tokens, next), Token{}
			if len(l.tokens)%tokensPerPoll == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
	f := &File{name: name, text: text, tokens: append(l.tokens, Token{startsLine: true, Line: l.line})}
	return f, f.matchConditionals()
}

// splice joins the lines that end in a backslash, which blanks may follow, and
// returns where it did. The result ends in a newline.
func splice(text string) (joined string, splices []int) {
	var b strings.Builder
	done := 0
	for at := 0; ; {
		i := strings.IndexByte(text[at:], '\\')
		if i < 0 {
			break
		}
		at += i + 1
		if rest := strings.TrimLeft(text[at:], " \t"); strings.HasPrefix(rest, "\n") {
			b.WriteString(text[done : at-1])
			splices = append(splices, b.Len())
			at = len(text) - len(rest) + 1
			done = at
		}
	}
	if done == 0 && strings.HasSuffix(text, "\n") {
		return text, nil
	}
	b.WriteString(text[done:])
	b.WriteByte('\n')
	return b.String(), splices
}

type lexer struct {
	text      string
	at        int
	line      int32
	lineStart int
	splices   []int // those still ahead
	tokens    []Token
}

// makeRoom grows a full list to what the whole text needs at the density so far, with some to
// spare. The copies that append would leave behind take several times the memory of the last.
func (l *lexer) makeRoom() {
	const mostFactor = 16 // the start may be denser than the rest, and a load may be cancelled
	if n := len(l.tokens); n == cap(l.tokens) {
		expected := int(int64(n) * int64(len(l.text)) / int64(l.at))
		room := expected + expected/8 + 16
		if room > mostFactor*n {
			// No memory limit can interrupt a copy, so the last one should be of a small part.
			room = min(mostFactor*n, max(2*n, room/(mostFactor/2)))
		}
		l.tokens = append(make([]Token, 0, room), l.tokens...)
	}
}

func (l *lexer) has(prefix string) bool { return strings.HasPrefix(l.text[l.at:], prefix) }

func (l *lexer) passSplices(to int) {
	for ; len(l.splices) > 0 && l.splices[0] <= to; l.splices = l.splices[1:] {
		l.line, l.lineStart = l.line+1, l.splices[0]
	}
}

func (l *lexer) newLine(start int) {
	l.passSplices(start - 1)
	l.line, l.lineStart = l.line+1, start
}

func (l *lexer) comment() (closed bool) {
	length := strings.Index(l.text[l.at+2:], "*/")
	if length < 0 {
		return false
	}
	for end := l.at + length + 4; l.at < end; l.at++ {
		if l.text[l.at] == '\n' {
			l.newLine(l.at + 1)
		}
	}
	return true
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}

// IsIdentifier reports whether s is one identifier.
func IsIdentifier(s string) bool {
	l := lexer{text: s + "\n"}
	kind, text := l.token()
	return kind == Identifier && text == s
}

func (l *lexer) token() (Kind, string) {
	start, c := l.at, l.text[l.at]
	var kind Kind
	switch l.at++; {
	case isDigit(c) || c == '.' && isDigit(l.text[l.at]):
		l.number()
		kind = Number
	case isWordByte(c):
		for isWordByte(l.text[l.at]) {
			l.at++
		}
		kind = Identifier
		if quote := l.text[l.at]; quote == '"' || quote == '\'' {
			if word := l.text[start:l.at]; word == "L" || word == "u" || word == "U" || word == "u8" {
				l.at++
				kind = l.quoted(quote)
			}
		}
	case c == '"' || c == '\'':
		kind = l.quoted(c)
	case c == '<' && l.inInclude():
		kind = l.quoted('>')
	default:
		l.at = start
		return l.punctuator()
	}
	return kind, l.text[start:l.at]
}

func (l *lexer) number() {
	for ; ; l.at++ {
		c, before := l.text[l.at], l.text[l.at-1]|0x20
		isSeparator := c == '\'' && isWordByte(l.text[l.at+1]) // C23's, as in 1'000
		if !isWordByte(c) && !isSeparator && c != '.' && (c != '+' && c != '-' || before != 'e' && before != 'p') {
			return
		}
	}
}

// quoted reads on to the end of a literal. If its line has none, the rest of
// the line is one stray token, as it is for gcc.
func (l *lexer) quoted(quote byte) Kind {
	for ; l.text[l.at] != '\n'; l.at++ {
		switch c := l.text[l.at]; {
		case c == '\\' && quote != '>' && l.text[l.at+1] != '\n':
			l.at++
		case c == '\'' && quote == c:
			l.at++
			return Character
		case c == quote:
			l.at++
			return String
		}
	}
	return Stray
}

func (l *lexer) inInclude() bool {
	n := len(l.tokens)
	return n >= 2 && l.tokens[n-2].startsDirective() && strings.HasPrefix(l.tokens[n-1].Text, "include")
}

func (t *Token) startsDirective() bool { return t.startsLine && t.Is("#") }

func (l *lexer) punctuator() (Kind, string) {
	c := l.text[l.at]
	if strings.IndexByte("()[]{};,?~", c) >= 0 {
		l.at++
		return Punctuator, l.text[l.at-1 : l.at]
	}
	for length := min(4, len(l.text)-l.at); length > 0; length-- {
		if text := spelling(l.text[l.at : l.at+length]); text != "" {
			l.at += length
			return Punctuator, text
		}
	}
	l.at++
	return Stray, l.text[l.at-1 : l.at]
}

// spelling returns the usual form of a punctuator, or "" if s is none.
func spelling(s string) string {
	switch s {
	case "+", "-", "*", "/", "%", "&", "|", "^", "!", "=", "<", ">", ".", ":", "#",
		"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "!=", "==", "<=", ">=", "<<=", ">>=",
		"++", "--", "&&", "||", "<<", ">>", "->", "...", "##":
		return s
	case "<:":
		return "["
	case ":>":
		return "]"
	case "<%":
		return "{"
	case "%>":
		return "}"
	case "%:":
		return "#"
	case "%:%:":
		return "##"
	}
	return ""
}

// matchConditionals fills nextBranch, so that skipping a group costs nothing.
func (f *File) matchConditionals() error {
	var open []int
	fail := func(at int, message string) error {
		return &Error{File: f.name, Line: f.tokens[at].Line, Message: message}
	}
	for i := range f.tokens {
		if !f.tokens[i].startsDirective() || f.tokens[i+1].startsLine {
			continue
		}
		switch name := f.tokens[i+1].Text; name {
		case "if", "ifdef", "ifndef":
			open = append(open, i)
		case "elif", "elifdef", "elifndef", "else", "endif":
			if len(open) == 0 {
				return fail(i, "#"+name+" without #if")
			}
			last := &open[len(open)-1]
			if f.tokens[*last+1].Text == "else" && name != "endif" {
				return fail(i, "#"+name+" after #else")
			}
			if f.nextBranch == nil {
				f.nextBranch = map[int]int{}
			}
			if f.nextBranch[*last], *last = i, i; name == "endif" {
				open = open[:len(open)-1]
			}
		}
	}
	if len(open) > 0 {
		return fail(open[len(open)-1], "this conditional has no #endif")
	}
	return nil
}

// Mentions reports whether the file has the name before a "(".
func (f *File) Mentions(function string) bool {
	for i, t := range f.tokens {
		if t.Text == function && f.tokens[i+1].Is("(") {
			return true
		}
	}
	return false
}
