package cpp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/source"
)

// line reads the directive at r, and returns its "#" and what follows that.
func (p *preprocessor) line(r *reader) (hash Token, rest []Token) {
	start := r.at
	for r.at++; !r.tokens[r.at].startsLine; r.at++ {
	}
	p.last = r.place(r.tokens[start])
	p.spend(r.at - start)
	return p.last, r.tokens[start+1 : r.at : r.at]
}

// operands copies the tokens of a directive, with its place.
func operands(hash Token, tokens []Token) []Token {
	tokens = slices.Clone(tokens)
	for i := range tokens {
		tokens[i].File, tokens[i].Line = hash.File, hash.Line
	}
	return tokens
}

func (p *preprocessor) directive(r *reader) {
	start := r.at
	hash, line := p.line(r)
	if len(line) == 0 {
		return
	}
	if line[0].Kind == Number { // gcc's line marker
		p.setLine(r, hash, line)
		return
	}
	switch name, rest := line[0].Text, line[1:]; name {
	case "define":
		p.define(hash, rest)
	case "undef":
		delete(p.macros, p.macroName(hash, rest))
	case "if", "ifdef", "ifndef":
		for !p.holds(hash, line) {
			start = r.nextBranch[start]
			r.at = start
			hash, line = p.line(r)
		}
	case "elif", "elifdef", "elifndef", "else": // reached from the group that was taken
		for r.tokens[start+1].Text != "endif" {
			start = r.nextBranch[start]
		}
		r.at = start
	case "include", "include_next":
		p.include(hash, operands(hash, rest), name == "include_next")
	case "line":
		p.setLine(r, hash, p.expandAll(operands(hash, rest)))
	case "pragma":
		p.pragma(hash, rest)
	case "error":
		p.fail(hash, "#error %s", spell(rest))
	case "warning":
		p.out.Warnings = append(p.out.Warnings, p.errorAt(hash, "#warning %s", spell(rest)))
	case "endif", "ident", "sccs":
	default:
		p.fail(hash, "#%s is not a directive", name)
	}
}

func (p *preprocessor) macroName(hash Token, rest []Token) string {
	if len(rest) == 0 || rest[0].Kind != Identifier || rest[0].Text == "defined" {
		p.fail(hash, "the name of a macro is missing")
	}
	return rest[0].Text
}

// holds reports whether the group after a conditional directive is to be read.
func (p *preprocessor) holds(hash Token, line []Token) bool {
	switch line[0].Text {
	case "if", "elif":
		return p.condition(hash, operands(hash, line[1:]))
	case "ifdef", "elifdef":
		return p.isDefined(hash, p.macroName(hash, line[1:]))
	case "ifndef", "elifndef":
		return !p.isDefined(hash, p.macroName(hash, line[1:]))
	}
	return true
}

// spell gives the text of tokens, with a space wherever they had any.
func spell(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if t.spaced && i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// unquote undoes what making a string of text does.
func unquote(literal string) string {
	literal = literal[strings.IndexAny(literal, `"<`)+1 : len(literal)-1]
	if !strings.Contains(literal, `\`) {
		return literal
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(literal)
}

func (p *preprocessor) setLine(r *reader, hash Token, line []Token) {
	if len(line) == 0 {
		p.fail(hash, "#line needs a number")
	}
	n, err := strconv.ParseUint(line[0].Text, 10, 31)
	if err != nil {
		p.fail(hash, "%s is not a line number", line[0].Text)
	}
	r.lineShift = int32(n) - r.tokens[r.at-1].Line - 1
	if len(line) > 1 && line[1].Kind == String {
		r.number = p.fileNumber(unquote(line[1].Text))
	}
}

// headerName reads `"name"` or `<name>`, perhaps from macros.
func (p *preprocessor) headerName(hash Token, tokens []Token) (name string, quoted bool) {
	if len(tokens) > 0 && tokens[0].Kind == Identifier {
		tokens = p.expandAll(tokens)
	}
	if len(tokens) > 0 && tokens[0].Kind == String && len(tokens[0].Text) > 2 {
		text := tokens[0].Text
		return text[1 : len(text)-1], text[0] == '"'
	}
	end := slices.IndexFunc(tokens, func(t Token) bool { return t.Is(">") })
	if end < 2 || !tokens[0].Is("<") {
		p.fail(hash, `#include needs "name" or <name>`)
	}
	return spell(tokens[1:end]), false
}

func (p *preprocessor) include(hash Token, tokens []Token, next bool) {
	name, quoted := p.headerName(hash, tokens)
	file, dir := p.find(hash, name, quoted, next)
	p.spend(100) // so that a tree of includes stops as soon as one of macros would
	switch {
	case file == nil:
		p.failMissing(hash, name)
	case len(p.readers) >= MaxIncludeDepth:
		p.fail(hash, "includes nest deeper than the limit of %d; does %s include itself?", MaxIncludeDepth, name)
	case len(p.once) == 0 || !p.once[source.Canonical(file.name)]:
		p.enter(file, dir)
	}
}

func (p *preprocessor) pragma(hash Token, line []Token) {
	if len(line) == 0 {
		return
	}
	switch name := line[0].Text; name {
	case "once":
		if p.once == nil {
			p.once = map[string]bool{}
		}
		p.once[source.Canonical(p.readers[len(p.readers)-1].name)] = true
	case "pack":
		hash.Kind, hash.Text = Pragma, "#pragma "+spell(line)
		p.out.Tokens = append(p.out.Tokens, hash)
	case "GCC":
		if text := spell(line); strings.HasPrefix(text, "GCC optimize") && (strings.Contains(text, "short-enums") || strings.Contains(text, "pack-struct")) {
			p.fail(hash, "#pragma GCC optimize with an option that changes layouts is not supported")
		}
		if len(line) > 2 && line[1].Text == "visibility" {
			hash.Kind, hash.Text = Pragma, "#pragma "+spell(line)
			p.out.Tokens = append(p.out.Tokens, hash)
		}
	case "push_macro", "pop_macro":
		if len(line) > 2 && line[2].Kind == String {
			p.saveMacro(unquote(line[2].Text), name == "push_macro")
		}
	case "weak":
		if len(line) != 2 {
			p.fail(hash, "#pragma weak with an alias is not supported")
		}
		p.out.Weak = append(p.out.Weak, line[1].Text)
	case "redefine_extname", "scalar_storage_order", "ms_struct":
		p.fail(hash, "#pragma %s is not supported", name)
	}
}

func (p *preprocessor) saveMacro(name string, push bool) {
	stack := p.pushed[name]
	switch {
	case push:
		if p.pushed == nil {
			p.pushed = map[string][]*macro{}
		}
		p.pushed[name] = append(stack, p.macros[name])
	case len(stack) > 0:
		p.macros[name], p.pushed[name] = stack[len(stack)-1], stack[:len(stack)-1]
	}
}
