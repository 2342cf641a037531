package ccfix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// adapter rewrites the forms that gcc accepts and cc does not into others of
// the same meaning, and refuses what would crash cc or make it hang.
type adapter struct {
	files           []string
	in              []cpp.Token
	out             []cpp.Token
	levels          []level // the file, and then each open bracket
	weight          int     // the sum of their chains
	lastOpen        int     // the index in out of the bracket that was last closed
	copied          int     // tokens, by exposeAssociations
	localLabelCount int
	recordTracker

	pack       string // the limit that #pragma pack sets, or empty
	savedPacks []savedPack
	err        *Error
}

// level is what lies within a pair of brackets.
type level struct {
	open  int // the index in out of the bracket
	start int // and of the declaration or statement that is being read
	// chain counts the tokens since the last separator. It bounds how deeply cc
	// recurses on "- - - x" or "else if", which need no brackets to nest.
	chain     int
	labels    map[string]string // the new names of those that __label__ declares
	dos       int               // the "do" that wait for a "while"
	questions int               // the "?" that wait for a ":"
	keyword   string            // before the bracket: "struct", "enum", "_Generic" and so on
	tag       string
	packed    bool  // of an enum
	types     []int // the start and end of each type in a _Generic
}

func (a *adapter) fail(t cpp.Token, format string, args ...any) {
	if a.err == nil {
		a.err = &Error{Position(a.files, t), fmt.Sprintf(format, args...)}
	}
}

func (a *adapter) top() *level { return &a.levels[len(a.levels)-1] }

// back returns the text of the nth last token that was written.
func (a *adapter) back(n int) string {
	if n > len(a.out) {
		return ""
	}
	return a.out[len(a.out)-n].Text
}

func (a *adapter) ahead(n int) string {
	if n >= len(a.in) {
		return ""
	}
	return a.in[n].Text
}

// spelled makes tokens of words, at the place of another.
func spelled(at cpp.Token, words ...string) []cpp.Token {
	tokens := make([]cpp.Token, len(words))
	for i, word := range words {
		switch at.Text = word; {
		case cpp.IsIdentifier(word):
			at.Kind = cpp.Identifier
		case strings.Contains("()[]{};,:=", word):
			at.Kind = cpp.Punctuator
		default:
			at.Kind = cpp.Number // or some other constant
		}
		tokens[i] = at
	}
	return tokens
}

func (a *adapter) write(at cpp.Token, words ...string) {
	a.out = append(a.out, spelled(at, words...)...)
}

// Adapt rewrites the tokens of a unit. The result may use the memory of buffer.
func Adapt(unit *cpp.Output, buffer []cpp.Token) ([]cpp.Token, *Error) {
	a := &adapter{files: unit.Files, in: unit.Tokens, out: slices.Grow(buffer[:0], len(unit.Tokens)+16), levels: []level{{}}}
	for len(a.in) > 0 && a.err == nil {
		t := a.in[0]
		a.in = a.in[1:]
		a.token(t)
		a.top().chain++
		if a.weight++; a.weight > maxChain {
			a.fail(t, "an expression or statement nests deeper than the limit, which is %d tokens or about %d statements",
				maxChain, maxChain/(statementWeight+15))
		}
	}
	if len(a.levels) > 1 {
		open := a.out[a.top().open]
		a.fail(open, "this %s is never closed", open.Text)
	} else if last := a.back(1); last != "" && last != ";" && last != "}" && a.out[len(a.out)-1].Kind != cpp.Pragma {
		a.fail(a.out[len(a.out)-1], "unexpected end of file")
	}
	return a.out, a.err
}

func (a *adapter) token(t cpp.Token) {
	switch t.Kind {
	case cpp.Punctuator:
		a.punctuator(t)
	case cpp.Identifier:
		a.word(t)
	case cpp.String:
		a.stringLiteral(t)
	case cpp.Character:
		a.character(t)
	case cpp.Stray:
		if quote := strings.IndexAny(t.Text, `"'`); quote >= 0 {
			a.fail(t, "a closing %c is missing", t.Text[quote])
		}
		a.fail(t, "a stray %q", t.Text)
	default:
		if t.Kind == cpp.Pragma {
			a.pragmaPack(t)
		}
		a.out = append(a.out, t)
	}
}

func (a *adapter) punctuator(t cpp.Token) {
	top := a.top()
	switch t.Text {
	case "(", "[", "{":
		if t.Text == "[" && a.ahead(0) == "[" {
			a.standardAttributes(t)
		} else {
			a.open(t)
		}
		return
	case ")", "]", "}":
		a.close(t)
		return
	case "#", "##":
		a.fail(t, "a stray %q", t.Text)
	case "?":
		top.questions++
	case ":":
		a.colon(t)
		return
	case ";":
		if top.isRecord() && top.start == len(a.out) {
			return
		}
		a.endDeclaration(top, t)
		a.separate(true)
	case ",":
		// In a block, a comma may lie within a chain of statements.
		if len(a.levels) == 1 || a.out[top.open].Text != "{" || top.keyword != "" {
			a.separate(top.keyword == "_Generic")
		}
	}
	a.out = append(a.out, t)
}

// separate ends a chain at the token that is about to be written.
func (a *adapter) separate(endsItem bool) {
	top := a.top()
	if endsItem {
		top.start = len(a.out) + 1
	}
	if next := a.ahead(0); next != "else" && (next != "while" || top.dos == 0) {
		a.weight -= top.chain
		top.chain = 0
	}
}

func (a *adapter) colon(t cpp.Token) {
	top := a.top()
	if top.questions > 0 {
		top.questions--
	} else if top.isRecord() && a.back(2) == "enum" {
		a.write(t, "const") // or cc takes the width of this bit-field for the type of the enum
	} else if top.keyword == "_Generic" && a.back(1) != "default" {
		top.types = append(top.types, top.start, len(a.out))
	} else if top.keyword == "" && len(a.levels) > 1 && a.out[top.open].Text == "{" && a.back(1) != "enum" && a.back(2) != "enum" {
		if a.ahead(0) == "}" { // a label at the end of a block
			a.write(t, ":")
			t.Text = ";"
		}
	}
	a.out = append(a.out, t)
}

func (a *adapter) open(t cpp.Token) {
	l := level{open: len(a.out), start: len(a.out) + 1}
	switch before := a.back(1); {
	case t.Text == "{":
		a.openBraces(&l)
	case t.Text == "[":
		a.dropArrayQualifiers()
	case before == ")" && a.back(2) == ")" && len(a.levels) == 1:
		l.keyword = "result"
	case before == "_Generic":
		l.keyword = before
	case isTypeof(before) && isQualifier(a.ahead(0)):
		// cc takes a type that starts so for an expression; make it one.
		l.keyword = "typeof"
		a.write(t, "(")
	}
	a.levels, a.out = append(a.levels, l), append(a.out, t)
	if len(a.levels) > MaxNesting {
		a.fail(t, "brackets nest deeper than the limit of %d", MaxNesting)
	}
}

func (a *adapter) openBraces(l *level) {
	at := len(a.out) - 1
	if at >= 0 && a.out[at].Kind == cpp.Identifier && !isTagKeyword(a.out[at].Text) {
		l.tag = a.out[at].Text
		at--
	}
	at = skipAttributesBack(a.out, at)
	switch before := a.back(1); {
	case at >= 0 && isTagKeyword(a.out[at].Text):
		l.keyword = a.out[at].Text
		if l.keyword == "enum" && a.back(1) != "enum" {
			l.packed, a.out = takeEnumAttributes(a.out, at)
			l.open, l.start = len(a.out), len(a.out)+1
		}
		a.openRecord(l)
	case before == "=" || a.top().keyword == "=" || before == ")" && a.isCast():
		l.keyword = "="
	}
}

// isCast reports whether the parentheses just written start a compound literal.
func (a *adapter) isCast() bool {
	if a.lastOpen == 0 {
		return false
	}
	before := a.out[a.lastOpen-1]
	return before.Text == "return" || before.Text == "sizeof" || before.Kind == cpp.Punctuator && !before.Is(")")
}

// dropArrayQualifiers removes what only a parameter may have after "[".
func (a *adapter) dropArrayQualifiers() {
	for a.ahead(0) == "static" || isQualifier(a.ahead(0)) {
		a.in = a.in[1:]
	}
	if a.ahead(0) == "*" && a.ahead(1) == "]" {
		a.in[0].Kind, a.in[0].Text = cpp.Number, "1"
	}
}

func (a *adapter) close(t cpp.Token) {
	l := *a.top()
	if len(a.levels) == 1 {
		a.fail(t, "this %s closes nothing", t.Text)
		return
	}
	if open := a.out[l.open]; !strings.Contains("()[]{}", open.Text+t.Text) {
		a.fail(t, "this %s does not match the %s at %s", t.Text, open.Text, Position(a.files, open))
	}
	switch l.keyword {
	case "typeof":
		a.write(t, ")", "{", "}")
	case "result":
		a.hideResultParameters(l)
	case "_Generic":
		a.exposeAssociations(l)
	case "enum":
		a.markPacked(l, t)
	case "struct", "union":
		if l.start < len(a.out) && a.out[len(a.out)-1].Kind != cpp.Pragma {
			a.endDeclaration(&l, t)
			a.write(t, ";")
		}
		a.closeRecord(&l)
	}
	a.weight -= l.chain
	a.levels, a.lastOpen = a.levels[:len(a.levels)-1], l.open
	if t.Text == "}" && l.keyword == "" {
		a.separate(true)
	}
	a.out = append(a.out, t)
	if l.isRecord() && a.pack != "" {
		a.write(t, "__attribute__", "(", "(", PackMark, "(", a.pack, ")", ")", ")")
	}
}

func (a *adapter) word(t cpp.Token) {
	switch t.Text {
	case "__extension__":
		return
	case "__attribute__", "__attribute":
		a.gnuAttributes(t)
		return
	case "if", "for", "while", "do", "switch":
		a.openStatement(t.Text)
	case "struct", "union":
		if a.ahead(1) != "{" {
			a.mention(a.ahead(0))
		}
	case "__label__":
		a.localLabels()
		return
	case "__const__":
		t.Text = "const"
	case "__FUNCTION__", "__PRETTY_FUNCTION__":
		t.Text = "__func__"
	default:
		if a.localLabelCount > 0 && a.namesLabel() {
			t.Text = a.labelName(t.Text)
		}
	}
	a.out = append(a.out, t)
}
