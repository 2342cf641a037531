package syntax

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
)

// The limits on nesting, which bound how deeply the parser recurses.
const (
	MaxBrackets    = 4096
	MaxDepth       = 100_000 // of operators, declarators and statements
	statementDepth = 20      // what a statement within another counts for
)

// Config says how to read a unit.
type Config struct {
	// IsSystemHeader picks the files whose declarations are dropped if unused.
	IsSystemHeader func(name string) bool
	// InfersAuto gives "auto x = y" the meaning of C23. Before that, x is an int.
	InfersAuto bool
}

// Parse parses a unit. It fails with an [*Error], or with the error of ctx. The
// result does not refer to source.Tokens.
func Parse(ctx context.Context, source *cpp.Output, config Config) (unit *Unit, err error) {
	p := &parser{
		Config: config, ctx: ctx, tokens: source.Tokens, invocations: source.Invocations, at: -1,
		unit: &Unit{files: source.Files, places: make([]place, 1, 256)},
	}
	p.words = make(map[string]*word, min(len(source.Tokens)/8, 1<<12))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			unit, err = nil, cause.err
		default:
			panic(cause)
		}
	}()
	p.advance()
	p.translationUnit()
	p.unit.text = p.text.String()
	return p.unit, nil
}

// failure carries an error up to Parse.
type failure struct{ err error }

type parser struct {
	Config
	ctx  context.Context
	unit *Unit

	tokens      []cpp.Token
	invocations []cpp.Invocation // those that do not end before the current token
	at          int
	token                       // tokens[at]
	open        []*cpp.Token    // the brackets that have been read and not closed
	depth       int             // see MaxDepth
	text        strings.Builder // of unit.places
	pos         Pos             // of the current token, once it has one
	last        Pos             // of the token before, within an expression
	expressions int             // how many are open

	scopes
	pragmas
	trimmer
	function    *function     // whose body is being read
	quantifiers []*Quantifier // whose bodies are being read
	contract    *Contract     // whose clauses are being read
	inMembers   bool          // the innermost braces are those of a struct or union
}

// token is a token of the preprocessor, classified.
type token struct {
	*cpp.Token
	// spelling is the usual form of a keyword or a punctuator, and otherwise empty.
	spelling string
	word     *word // of an identifier that is no keyword
}

// isSkipped reports whether the grammar does not see a token.
func isSkipped(t *cpp.Token) bool {
	return t.Kind == cpp.Pragma || t.Kind == cpp.Identifier && t.Text == "__extension__"
}

func (p *parser) classify(at int) token {
	if at >= len(p.tokens) {
		var end cpp.Token
		if len(p.tokens) > 0 {
			end = p.tokens[len(p.tokens)-1]
		}
		end.Kind, end.Text = cpp.End, ""
		return token{Token: &end}
	}
	t := token{Token: &p.tokens[at]}
	switch t.Kind {
	case cpp.Punctuator:
		t.spelling = t.Text
	case cpp.Identifier:
		t.word = p.wordFor(t.Text)
		if t.word.keyword != "" {
			t.spelling, t.word = t.word.keyword, nil
		}
	}
	return t
}

// after returns the index of the token that the grammar sees after another.
func (p *parser) after(at int) int {
	for at++; at < len(p.tokens) && isSkipped(&p.tokens[at]); {
		at++
	}
	return at
}

func (p *parser) peek() token { return p.classify(p.after(p.at)) }

func (p *parser) advance() {
	const betweenChecks = 1 << 13
	for next := p.after(p.at); p.at < next; {
		p.at++
		if p.at < len(p.tokens) && p.tokens[p.at].Kind == cpp.Pragma {
			p.pragma(&p.tokens[p.at])
		}
		if p.at%betweenChecks == betweenChecks-1 {
			if err := p.ctx.Err(); err != nil {
				panic(failure{err})
			}
		}
	}
	p.token, p.pos = p.classify(p.at), 0
}

// next moves past the current token.
func (p *parser) next() {
	switch p.spelling {
	case "(", "[", "{":
		p.open = append(p.open, p.Token)
		if len(p.open) > MaxBrackets {
			p.fail("brackets nest deeper than the limit of %d", MaxBrackets)
		}
	case ")", "]", "}":
		if !p.closesLast() {
			p.unexpected("")
		}
		p.open = p.open[:len(p.open)-1]
	case "":
		if p.Kind == cpp.End || p.Kind == cpp.Stray {
			p.unexpected("")
		}
	}
	if p.expressions > 0 {
		p.last = p.here()
	}
	p.advance()
}

func (p *parser) closesLast() bool {
	if len(p.open) == 0 {
		return false
	}
	open := p.open[len(p.open)-1].Text
	return open == "(" && p.is(")") || open == "[" && p.is("]") || open == "{" && p.is("}")
}

// here returns the position of the current token. Outside expressions, only the
// tokens that are asked about take room in the unit.
func (p *parser) here() Pos {
	if p.pos != 0 {
		return p.pos
	}
	at := place{file: p.File, line: p.Line, col: p.Col, endLine: p.Line, endCol: p.Col + int32(len(p.Text)) - 1}
	for len(p.invocations) > 0 && p.invocations[0].End <= p.at {
		p.invocations = p.invocations[1:]
	}
	if len(p.invocations) > 0 && p.invocations[0].Start <= p.at {
		at.endLine, at.endCol = p.invocations[0].EndLine, p.invocations[0].EndCol
	}
	if p.expressions > 0 {
		if p.Spaced() || p.at > 0 && p.Kind != cpp.Punctuator && p.tokens[p.at-1].Kind != cpp.Punctuator {
			p.text.WriteByte(' ')
		}
		p.text.WriteString(p.Text)
	}
	at.textEnd = int32(p.text.Len())
	p.unit.places = append(p.unit.places, at)
	p.pos = Pos(len(p.unit.places) - 1)
	return p.pos
}

func (p *parser) is(spelling string) bool { return p.spelling == spelling }

// accept moves past the current token if it is the one given.
func (p *parser) accept(spelling string) bool {
	if !p.is(spelling) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(spelling string) {
	if !p.accept(spelling) {
		p.unexpected("'" + spelling + "'")
	}
}

// expectAt is expect, and returns the token's position.
func (p *parser) expectAt(spelling string) Pos {
	pos := p.here()
	p.expect(spelling)
	return pos
}

func (p *parser) identifier() *word {
	w := p.word
	if w == nil {
		p.unexpected("a name")
	}
	p.next()
	return w
}

// skipBrackets moves past the current token and, if that opens a bracket, through
// the one that closes it.
func (p *parser) skipBrackets() {
	depth := len(p.open)
	for p.next(); len(p.open) > depth; {
		p.next()
	}
}

// closerOf returns the index of the bracket that closes the one at an index.
func (p *parser) closerOf(at int) int {
	for depth := 0; at < len(p.tokens); at++ {
		if t := &p.tokens[at]; t.Is("(") || t.Is("[") {
			depth++
		} else if t.Is(")") || t.Is("]") {
			depth--
		}
		if depth <= 0 {
			break
		}
	}
	return at
}

// nest adds to the depth. The caller restores that.
func (p *parser) nest(by int) {
	p.depth += by
	if p.depth > MaxDepth {
		p.fail("this nests deeper than the limit, which is %d operators or %d statements", MaxDepth, MaxDepth/statementDepth)
	}
}

func (p *parser) positionOf(t *cpp.Token) icfg.Pos {
	return icfg.Pos{File: p.unit.files[t.File], Line: t.Line, Col: t.Col}
}

func failAt(pos icfg.Pos, format string, args ...any) {
	panic(failure{&Error{pos, fmt.Sprintf(format, args...)}})
}

func (p *parser) fail(format string, args ...any) { failAt(p.positionOf(p.Token), format, args...) }

// unexpected fails at the current token. wanted says what belongs there, if known.
func (p *parser) unexpected(wanted string) {
	isCloser := slices.Contains([]string{")", "]", "}"}, p.spelling)
	switch quote := strings.IndexAny(p.Text, `"'`); {
	case p.Kind == cpp.End && len(p.open) > 0:
		open := p.open[len(p.open)-1]
		failAt(p.positionOf(open), "this %s is never closed", open.Text)
	case p.Kind == cpp.End:
		p.fail("unexpected end of file")
	case p.Kind == cpp.Stray && quote >= 0:
		p.fail("a closing %c is missing", p.Text[quote])
	case p.Kind == cpp.Stray || p.is("#") || p.is("##"):
		p.fail("a stray %q", p.Text)
	case isCloser && len(p.open) == 0:
		p.fail("this %s closes nothing", p.Text)
	case isCloser && !p.closesLast():
		open := p.open[len(p.open)-1]
		p.fail("this %s does not match the %s at %s", p.Text, open.Text, p.positionOf(open))
	}
	p.fail("unexpected '%.40s', expected %s", p.Text, wanted)
}
