// This file finds the places in a C file at which one fault can be edited in: the
// mutation operators of mutation testing. It reads tokens and no grammar, and may propose
// nonsense, since only an edit that compiles and that a sanitizer shows is kept.

package main

import (
	"regexp"
	"slices"
	"strings"
)

// The operators.
const (
	dropNullTest       = "drop a null test"
	dropInitialisation = "drop an initialisation"
	dropFree           = "drop a free"
	repeatFree         = "repeat a free"
	moveBound          = "move a bound"
)

// edit replaces some text within one line.
type edit struct {
	operator   string
	file       string
	line       int
	start, end int // offsets in the file
	// plain is the edited text. switched is both texts, of which switchMark chooses.
	plain, switched string
}

// switchMark stands for the C expression that is 1 when this edit is the chosen one.
const switchMark = "\x00"

type token struct {
	text             string
	start, end, line int
}

var (
	tokenPattern = regexp.MustCompile(`(?m)^[ \t]*#(?:\\\r?\n|/\*(?s:.*?)\*/|.)*|/\*(?s:.*?)\*/|//.*|` +
		`("(?:\\(?s:.)|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S)`)
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	freeName   = regexp.MustCompile(`(?i)free|delete|destroy|dealloc`)
)

// tokenise leaves out comments and directives.
func tokenise(text string) (tokens []token) {
	line, counted := 1, 0
	for _, at := range tokenPattern.FindAllStringSubmatchIndex(text, -1) {
		if start, end := at[2], at[3]; start >= 0 {
			line, counted = line+strings.Count(text[counted:start], "\n"), start
			tokens = append(tokens, token{text[start:end], start, end, line})
		}
	}
	return tokens
}

// phrase is a run of tokens whose brackets match.
type phrase []token

// find returns the index of the first of the texts outside all brackets. A bracket that
// closes the phrase counts. It returns len(p) if there is none.
func (p phrase) find(texts ...string) int {
	depth := 0
	for i, t := range p {
		if depth == 0 && slices.Contains(texts, t.text) {
			return i
		}
		switch t.text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
	}
	return len(p)
}

// at returns the text of a token, or "" past either end.
func (p phrase) at(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].text
}

// isPath reports whether p is like a->b.c[i].
func (p phrase) isPath() bool {
	if !identifier.MatchString(p.at(0)) {
		return false
	}
	switch p.at(1) {
	case "->", ".":
		return p[2:].isPath()
	case "[":
		return p[2:].find("]") == len(p)-3
	}
	return len(p) == 1
}

type finder struct {
	file, text string
	edits      []edit
}

// findEdits returns edits that may overlap, in no order.
func findEdits(file, text string) []edit {
	f := &finder{file: file, text: text}
	tokens := phrase(tokenise(text))
	for i := 1; i < len(tokens); i++ {
		if tokens.at(i) == "{" && tokens.at(i-1) == ")" {
			body := tokens[i+1:]
			body = body[:body.find("}")]
			f.body(body)
			i += len(body)
		}
	}
	return f.edits
}

func (f *finder) source(p phrase) string { return f.text[p[0].start:p[len(p)-1].end] }

func (f *finder) add(operator string, p phrase, plain, switched string) {
	if last := p[len(p)-1]; last.line == p[0].line {
		f.edits = append(f.edits, edit{operator, f.file, last.line, p[0].start, last.end, plain, switched})
	}
}

func (f *finder) body(p phrase) {
	for i, t := range p {
		if (t.text == "+" || t.text == "-") && p.at(i+1) == "1" && slices.Contains([]string{")", "]", ";", ","}, p.at(i+2)) {
			f.add(moveBound, p[i+1:i+2], "0", "!"+switchMark)
		}
	}
	for len(p) > 0 {
		switch p.at(0) {
		case "{", "}", "else", "do", ";":
			p = p[1:]
		case "case", "default":
			p = p[min(p.find(":")+1, len(p)):]
		case "if", "while", "for", "switch":
			head := p[min(2, len(p)):]
			head = head[:head.find(")")]
			if p.at(0) == "for" {
				test := head[min(head.find(";")+1, len(head)):]
				f.condition(test[:test.find(";")])
			} else if p.at(0) != "switch" {
				f.condition(head)
			}
			p = p[min(len(head)+3, len(p)):]
		default:
			end := p.find(";", "{")
			if p.at(end) == ";" {
				f.statement(p[:end+1])
			}
			p = p[end:]
		}
	}
}

func (f *finder) condition(p phrase) {
	if len(p) == 0 {
		return
	}
	if i := p.find("&&", "||"); i < len(p) {
		f.condition(p[:i])
		f.condition(p[i+1:])
		return
	}
	if p.at(0) == "(" && p[1:].find(")") == len(p)-2 {
		f.condition(p[1 : len(p)-1])
		return
	}
	text, i := f.source(p), p.find("==", "!=", "<", "<=", ">", ">=")
	withNull := strings.HasSuffix(p.at(0), "NULL") || strings.HasSuffix(p.at(len(p)-1), "NULL")
	switch relation := p.at(i); {
	case relation == "==" && withNull, p.at(0) == "!" && p[1:].isPath():
		f.add(dropNullTest, p, "(("+text+"), 0)", "(("+text+") & !"+switchMark+")")
	case relation == "!=" && withNull, p.isPath():
		f.add(dropNullTest, p, "(("+text+"), 1)", "(!!("+text+") | "+switchMark+")")
	case i > 0 && i < len(p)-1 && relation != "==" && relation != "!=":
		other, wasInclusive := strings.CutSuffix(relation, "=")
		if !wasInclusive {
			other += "="
		}
		moved := f.source(p[:i]) + " " + other + " " + f.source(p[i+1:])
		f.add(moveBound, p, moved, "("+switchMark+" ? ("+moved+") : ("+text+"))")
	}
}

// statement is given an expression statement or a declaration, with its semicolon.
func (f *finder) statement(p phrase) {
	text, equals, call := f.source(p), p.find("="), p.find("(")
	unless := func(statement string) string { return "if (" + switchMark + ") {} else " + statement }
	switch target := p[:min(equals, call)]; {
	case p.find(",") < len(p), p.at(0) == "return", p.at(0) == "static":
	case call < equals && target.isPath() && freeName.MatchString(p.at(call-1)):
		f.add(dropFree, p, ";", unless(text))
		f.add(repeatFree, p, "do { "+text+" "+text+" } while (0);", "do { "+text+" "+"if ("+switchMark+") "+text+" } while (0);")
	case p.at(0) == "memset", equals < call+1 && equals < len(p) && target.isPath():
		f.add(dropInitialisation, p, ";", unless(text))
	case equals < call+1 && equals < len(p) && identifier.MatchString(p.at(0)) && identifier.MatchString(p.at(equals-1)):
		declaration := f.source(target) + ";"
		f.add(dropInitialisation, p, declaration, declaration+" "+unless(f.source(p[equals-1:])))
	}
}
