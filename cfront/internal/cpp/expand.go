package cpp

import (
	"slices"
	"strings"
)

// expansion is a sequence of tokens that is read before the rest of the text.
type expansion struct {
	tokens []Token
	macro  *macro // active until the tokens have been read; nil for an argument
	at     Token  // the invocation
	fresh  bool   // no token has been read yet
}

// next returns the next token as it is. It gives End at the end of the text,
// or of the tokens that expandAll is working on.
func (p *preprocessor) next() Token {
	p.spend(1)
	for len(p.expansions) > 0 {
		e := &p.expansions[len(p.expansions)-1]
		if len(e.tokens) > 0 {
			t := e.tokens[0]
			if e.tokens = e.tokens[1:]; e.macro != nil {
				t.File, t.Line, t.Col = e.at.File, e.at.Line, e.at.Col
				if e.fresh {
					t.spaced, e.fresh = e.at.spaced, false
				}
			}
			return t
		}
		if len(p.expansions) == p.floor {
			return Token{}
		}
		if e.macro != nil {
			e.macro.active = false
		}
		p.expansions = p.expansions[:len(p.expansions)-1]
	}
	return p.fromFile()
}

// expanded returns the next token that is not a macro to expand.
func (p *preprocessor) expanded() Token {
	for spaced := false; ; {
		t := p.next()
		t.spaced = t.spaced || spaced // the space before a macro stays, even if it expands to nothing
		spaced = t.spaced
		if t.Kind != Identifier || t.painted {
			return t
		}
		if p.inIf && t.Text == "defined" {
			return p.defined(t)
		}
		m := p.macros[t.Text]
		switch {
		case m == nil:
			return t
		case m.active:
			t.painted = true
			return t
		case t.Text == "_Pragma" && p.floor > 0:
			return t // it acts where it ends up
		case m.dynamic != nil:
			if result := m.dynamic(p, t); result.Kind != placemarker {
				t.Kind, t.Text = result.Kind, result.Text
				return t
			}
		case m.simple:
			p.push(m, t, m.body)
		case !m.isFunction:
			p.push(m, t, p.substitute(&invocation{macro: m, name: t}, m.body))
		case !p.opensArguments():
			return t
		default:
			p.push(m, t, p.substitute(&invocation{macro: m, name: t, args: p.arguments(t, m)}, m.body))
		}
	}
}

func (p *preprocessor) push(m *macro, name Token, tokens []Token) {
	m.active = true
	p.expansions = append(p.expansions, expansion{tokens: tokens, macro: m, at: name, fresh: true})
}

// opensArguments reads a "(" if one comes next.
func (p *preprocessor) opensArguments() bool {
	for i, e := range slices.Backward(p.expansions) {
		if len(e.tokens) > 0 {
			return e.tokens[0].Is("(") && p.next().Kind != End
		}
		if p.spend(1); i+1 == p.floor {
			return false
		}
	}
	r := &p.readers[len(p.readers)-1]
	return r.tokens[r.at].Is("(") && p.next().Kind != End
}

// arguments reads the arguments of a macro, after the "(".
func (p *preprocessor) arguments(name Token, m *macro) [][]Token {
	defer func(before bool) { p.inArgs = before }(p.inArgs)
	p.inArgs = true
	var tokens []Token
	args := make([][]Token, 0, len(m.params))
	for start, depth := 0, 0; depth >= 0; {
		t := p.next()
		switch {
		case t.Kind == End:
			p.fail(name, "the arguments of the macro %s have no end", name.Text)
		case t.Kind == Identifier && len(p.expansions) > 0:
			if inner := p.macros[t.Text]; inner != nil && inner.active {
				t.painted = true
			}
		case t.Is("("):
			depth++
		case t.Is(")"):
			depth--
		}
		if depth < 0 || depth == 0 && t.Is(",") && (!m.variadic || len(args) < len(m.params)-1) {
			args, start = append(args, tokens[start:len(tokens):len(tokens)]), len(tokens)
		} else {
			tokens = append(tokens, t)
		}
	}
	given := len(args)
	switch {
	case len(m.params) == 0 && given == 1 && len(tokens) == 0:
		return nil
	case given != len(m.params) && (!m.variadic || given != len(m.params)-1):
		p.fail(name, "the macro %s takes %d arguments, and is given %d", name.Text, len(m.params), given)
	}
	return args
}

// expandAll expands tokens on their own.
func (p *preprocessor) expandAll(tokens []Token) []Token {
	if !slices.ContainsFunc(tokens, func(t Token) bool { return t.Kind == Identifier && (p.inIf || p.macros[t.Text] != nil) }) {
		return tokens
	}
	if p.nesting++; p.nesting > MaxNesting {
		p.fail(p.last, "macro arguments nest deeper than the limit of %d", MaxNesting)
	}
	floor := p.floor
	p.expansions = append(p.expansions, expansion{tokens: tokens})
	p.floor = len(p.expansions)
	out := make([]Token, 0, len(tokens))
	for t := p.expanded(); t.Kind != End; t = p.expanded() {
		out = append(out, t)
	}
	p.expansions, p.floor = p.expansions[:p.floor-1], floor
	p.nesting--
	return out
}

type invocation struct {
	*macro
	name     Token
	args     [][]Token // one short if the variable argument was left out
	expanded [][]Token // each is nil until it is needed
}

func (v *invocation) argument(i int) []Token {
	if i < len(v.args) {
		return v.args[i]
	}
	return nil
}

func (p *preprocessor) expandedArgument(v *invocation, i int) []Token {
	if v.expanded == nil {
		v.expanded = make([][]Token, len(v.params))
	}
	if v.expanded[i] == nil {
		inIf := p.inIf
		p.inIf = false
		v.expanded[i] = p.expandAll(v.argument(i))
		p.inIf = inIf
	}
	return v.expanded[i]
}

// substitute puts the arguments into body, and applies "#" and "##".
func (p *preprocessor) substitute(v *invocation, body []Token) []Token {
	out := make([]Token, 0, len(body)+4)
	for len(body) > 0 {
		pasted := body[0].Is("##") && len(out) > 0 && len(body) > 1
		if pasted {
			body = body[1:]
		}
		first := body[0]
		var piece []Token
		piece, body = p.piece(v, body, pasted)
		p.spend(len(piece) + 1)
		switch {
		case !pasted && len(piece) == 0:
			out = append(out, Token{Kind: placemarker, spaced: first.spaced})
		case !pasted:
			out = append(out, piece...)
			out[len(out)-len(piece)].spaced = first.spaced
		case out[len(out)-1].Is(",") && v.variadic && v.parameter(first) == len(v.params)-1:
			// gcc drops the comma before a variable argument that is left out.
			if len(v.args) < len(v.params) || len(v.params) == 1 && len(piece) == 0 {
				out[len(out)-1].Kind = placemarker
			}
			out = append(out, piece...)
		case len(piece) > 0:
			out[len(out)-1] = p.paste(v, out[len(out)-1], piece[0])
			out = append(out, piece[1:]...)
		}
	}
	for i := 1; i < len(out); i++ {
		out[i].spaced = out[i].spaced || out[i-1].Kind == placemarker && out[i-1].spaced
	}
	return slices.DeleteFunc(out, func(t Token) bool { return t.Kind == placemarker })
}

// piece returns what the first item of body stands for, and the rest of body.
func (p *preprocessor) piece(v *invocation, body []Token, pasted bool) (piece, rest []Token) {
	first, rest := body[0], body[1:]
	switch index := v.parameter(first); {
	case first.Is("#") && v.isFunction && len(rest) > 0:
		piece, rest = p.piece(v, rest, true)
		made := stringize(piece)
		p.made(len(made.Text))
		return []Token{made}, rest
	case first.Text == "__VA_OPT__" && v.variadic:
		return p.optional(v, rest)
	case index < 0:
		return body[:1], rest
	case pasted || len(rest) > 0 && rest[0].Is("##"):
		return v.argument(index), rest
	default:
		return p.expandedArgument(v, index), rest
	}
}

// optional handles the parentheses after __VA_OPT__.
func (p *preprocessor) optional(v *invocation, body []Token) (piece, rest []Token) {
	depth := 0
	for i, t := range body {
		if t.Is("(") {
			depth++
		} else if t.Is(")") {
			depth--
		}
		if depth <= 0 && i == 0 || t.Text == "__VA_OPT__" {
			break
		}
		if depth == 0 {
			if len(p.expandedArgument(v, len(v.params)-1)) > 0 {
				piece = p.substitute(v, body[1:i])
			}
			return piece, body[i+1:]
		}
	}
	p.fail(v.name, "__VA_OPT__ is malformed in the macro %s", v.name.Text)
	return nil, nil
}

func (p *preprocessor) made(bytes int) {
	if p.madeBytes += bytes; p.madeBytes > maxTokenBytes {
		p.fail(p.last, `"#" and "##" make more text than the limit of %d MiB`, maxTokenBytes>>20)
	}
}

func (p *preprocessor) paste(v *invocation, left, right Token) Token {
	if left.Kind == placemarker {
		right.spaced = left.spaced
		return right
	}
	l := lexer{text: left.Text + right.Text + "\n"}
	p.made(len(l.text))
	kind, text := l.token()
	if l.at != len(l.text)-1 {
		p.fail(v.name, "pasting %s and %s in the macro %s does not give a token", left.Text, right.Text, v.name.Text)
	}
	left.Kind, left.Text, left.painted = kind, text, false
	return left
}

func stringize(tokens []Token) Token {
	var b strings.Builder
	b.WriteByte('"')
	for i, t := range tokens {
		if t.spaced && i > 0 {
			b.WriteByte(' ')
		}
		for _, c := range []byte(t.Text) {
			if (c == '"' || c == '\\') && (t.Kind == String || t.Kind == Character) {
				b.WriteByte('\\')
			}
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return Token{Kind: String, Text: b.String()}
}
