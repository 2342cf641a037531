package cpp

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

type macro struct {
	body       []Token
	params     []string // the last is the variable one, if variadic
	isFunction bool
	variadic   bool
	simple     bool // the body needs no substitution
	active     bool // its expansion is being read
	// dynamic gives the expansion of a macro such as __LINE__.
	dynamic func(p *preprocessor, name Token) Token
}

func (p *preprocessor) define(hash Token, line []Token) {
	name := p.macroName(hash, line)
	m := &macro{body: line[1:]}
	if len(m.body) > 0 && m.body[0].Is("(") && !m.body[0].spaced {
		p.readParameters(hash, m)
	}
	m.simple = !m.isFunction
	for i, t := range m.body {
		last := i == len(m.body)-1
		switch {
		case t.Is("##") && (i == 0 || last):
			p.fail(hash, `"##" is at an end of the macro %s`, name)
		case t.Is("##"):
			m.simple = false
		case t.Is("#") && m.isFunction && (last || m.parameter(m.body[i+1]) < 0 && m.body[i+1].Text != "__VA_OPT__"):
			p.fail(hash, `"#" is not followed by a parameter of the macro %s`, name)
		}
	}
	p.macros[name] = m
}

func (p *preprocessor) readParameters(hash Token, m *macro) {
	m.isFunction = true
	end := slices.IndexFunc(m.body, func(t Token) bool { return t.Is(")") })
	valid := end > 0
	for i := 1; i < end && valid; i++ {
		switch t := m.body[i]; {
		case t.Is("...") && i == end-1:
			if m.variadic = true; i%2 == 1 {
				m.params = append(m.params, "__VA_ARGS__")
			}
		case i%2 == 1:
			valid = t.Kind == Identifier && len(m.params) < MaxNesting && !slices.Contains(m.params, t.Text)
			m.params = append(m.params, t.Text)
		default:
			valid = t.Is(",") && i < end-1
		}
	}
	if !valid {
		p.fail(hash, "the parameters of this macro are malformed")
	}
	m.body = m.body[end+1:]
}

// parameter returns the index of the parameter that t names, or -1.
func (m *macro) parameter(t Token) int {
	if t.Kind != Identifier {
		return -1
	}
	return slices.Index(m.params, t.Text)
}

func number(n int) Token { return Token{Kind: Number, Text: strconv.Itoa(n)} }

func truth(holds bool) Token {
	if holds {
		return number(1)
	}
	return number(0)
}

func quote(text string) Token { return stringize([]Token{{Kind: String, Text: text}}) }

func (p *preprocessor) defineDynamic() {
	define := func(name string, dynamic func(*preprocessor, Token) Token) { p.macros[name] = &macro{dynamic: dynamic} }
	define("__LINE__", func(_ *preprocessor, t Token) Token { return number(int(t.Line)) })
	define("__FILE__", func(p *preprocessor, t Token) Token { return quote(p.out.Files[t.File]) })
	define("__FILE_NAME__", func(p *preprocessor, t Token) Token { return quote(filepath.Base(p.out.Files[t.File])) })
	define("__BASE_FILE__", func(p *preprocessor, _ Token) Token { return quote(p.base) })
	define("__INCLUDE_LEVEL__", func(p *preprocessor, _ Token) Token { return number(len(p.readers) - 1) })
	define("__COUNTER__", func(p *preprocessor, _ Token) Token {
		p.counter++
		return number(p.counter - 1)
	})
	// The clock stands still, so that a run can be repeated.
	define("__DATE__", func(*preprocessor, Token) Token { return quote("Jan  1 1970") })
	define("__TIME__", func(*preprocessor, Token) Token { return quote("00:00:00") })
	define("__TIMESTAMP__", func(*preprocessor, Token) Token { return quote("Thu Jan  1 00:00:00 1970") })
	define("__has_include", (*preprocessor).hasInclude)
	define("__has_include_next", (*preprocessor).hasInclude)
	define("__has_builtin", func(p *preprocessor, t Token) Token { return truth(p.HasBuiltin(spell(p.operand(t)))) })
	for _, name := range []string{"__has_attribute", "__has_c_attribute", "__has_cpp_attribute"} {
		define(name, (*preprocessor).hasAttribute)
	}
	define("_Pragma", (*preprocessor).pragmaOperator)
}

// hasAttribute gives the date of a standard attribute, and otherwise whether gcc has it.
func (p *preprocessor) hasAttribute(t Token) Token {
	operand := p.operand(t)
	if len(operand) == 0 {
		return truth(false)
	}
	name := strings.Trim(operand[len(operand)-1].Text, "_")
	switch {
	case len(operand) > 1:
		return truth(strings.Trim(operand[0].Text, "_") == "gnu" && p.HasAttribute(name))
	case name == "deprecated" || name == "fallthrough" || name == "maybe_unused":
		return number(201904)
	case name == "nodiscard":
		return number(202003)
	}
	return truth(t.Text != "__has_c_attribute" && p.HasAttribute(name))
}

// operand reads the parenthesised operand of an operator such as __has_include.
func (p *preprocessor) operand(name Token) []Token {
	if t := p.next(); !t.Is("(") {
		p.fail(name, "%s needs an operand in parentheses", name.Text)
	}
	return p.arguments(name, &macro{params: []string{""}, variadic: true})[0]
}

func (p *preprocessor) hasInclude(t Token) Token {
	name, quoted := p.headerName(t, p.operand(t))
	file, _ := p.find(t, name, quoted, t.Text == "__has_include_next")
	return truth(file != nil)
}

func (p *preprocessor) pragmaOperator(t Token) Token {
	text := p.expandAll(p.operand(t))
	if len(text) != 1 || text[0].Kind != String {
		p.fail(t, "_Pragma needs a string")
	}
	if line, err := Lex("", unquote(text[0].Text)); err == nil {
		p.pragma(t, line.tokens[:len(line.tokens)-1])
	}
	return Token{Kind: placemarker}
}
