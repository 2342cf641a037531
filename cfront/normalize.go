package cfront

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/lutra/lutra/icfg"
)

// normalize rewrites the forms that gcc accepts and cc does not into others of
// the same meaning. Every token keeps its line.
func normalize(name string, text []byte) ([]byte, error) {
	n := normalizer{text: joinable(text), lineStart: true}
	n.out = make([]byte, 0, len(text)+len(text)/64+8)
	for n.at < len(n.text) && n.problem == "" {
		n.step()
	}
	if n.problem != "" {
		line := 1 + bytes.Count(n.text[:n.at], []byte("\n"))
		return nil, &Error{icfg.Pos{File: name, Line: int32(line)}, n.problem}
	}
	return append(n.out, "\n\n"...), nil // cc may hang without the two
}

// joinable removes the blanks between a backslash and the end of its line.
func joinable(text []byte) []byte {
	if !bytes.Contains(text, []byte("\\ ")) && !bytes.Contains(text, []byte("\\\t")) {
		return text
	}
	out := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		if trimmed := bytes.TrimRight(line, " \t\n"); bytes.HasSuffix(trimmed, []byte("\\")) {
			out = append(append(out, trimmed...), '\n')
		} else {
			out = append(out, line...)
		}
	}
	return out
}

type normalizer struct {
	text, out []byte
	at        int
	problem   string

	lineStart bool // only blanks so far on this line
	directive bool
	previous  byte // the last character of the last token outside directives
	depth     int  // of open brackets
	parens    int  // of open parentheses
}

// copyTo passes the text through, up to end.
func (n *normalizer) copyTo(end int) {
	n.out = append(n.out, n.text[n.at:end]...)
	n.at = end
}

// replaceTo writes with, and then the line breaks of the text that it replaces.
func (n *normalizer) replaceTo(end int, with string) {
	n.out = append(n.out, with...)
	for range bytes.Count(n.text[n.at:end], []byte("\n")) {
		if n.directive {
			n.out = append(n.out, '\\')
		}
		n.out = append(n.out, '\n')
	}
	n.at = end
}

func (n *normalizer) has(at int, prefix string) bool {
	return len(n.text)-at >= len(prefix) && string(n.text[at:at+len(prefix)]) == prefix
}

func (n *normalizer) step() {
	c := n.text[n.at]
	switch {
	case c == '\n':
		n.lineStart, n.directive = true, false
		n.copyTo(n.at + 1)
	case c == ' ' || c == '\t':
		n.copyTo(n.at + 1)
	case c == '\f' || c == '\v':
		n.replaceTo(n.at+1, " ")
	case c == '\\' && n.has(n.at, "\\\n"):
		n.copyTo(n.at + 2)
	case c == '/' && (n.has(n.at, "/*") || n.has(n.at, "//")):
		if end, closed := n.commentEnd(n.at); closed {
			n.copyTo(end)
		} else {
			n.problem = "unterminated comment"
		}
	case c == '#' && n.lineStart:
		n.lineStart, n.directive = false, true
		n.startDirective()
	default:
		n.lineStart = false
		n.token(c)
		if !n.directive {
			n.previous = n.text[n.at-1]
		}
	}
}

func (n *normalizer) commentEnd(at int) (end int, closed bool) {
	if n.text[at+1] == '/' {
		return n.lineEnd(at), true
	}
	length := bytes.Index(n.text[at+2:], []byte("*/"))
	if length < 0 {
		return len(n.text), false
	}
	return at + length + 4, true
}

// lineEnd finds the end of the logical line.
func (n *normalizer) lineEnd(at int) int {
	for ; at < len(n.text); at++ {
		if n.text[at] == '\n' && n.text[at-1] != '\\' {
			break
		}
	}
	return at
}

// skip passes blanks and comments, and line ends too outside a directive.
func (n *normalizer) skip(at int) int {
	for at < len(n.text) {
		switch c := n.text[at]; {
		case c == ' ' || c == '\t' || c == '\n' && !n.directive:
			at++
		case n.has(at, "\\\n"):
			at += 2
		case n.has(at, "/*") || n.has(at, "//"):
			at, _ = n.commentEnd(at)
		default:
			return at
		}
	}
	return at
}

func (n *normalizer) wordEnd(at int) int {
	for at < len(n.text) && isWordByte(n.text[at]) {
		at++
	}
	return at
}

// quoteEnd finds the end of a literal, and returns -1 if its line has none.
func (n *normalizer) quoteEnd(at int) int {
	for i := at + 1; i < len(n.text) && n.text[i] != '\n'; i++ {
		switch n.text[i] {
		case '\\':
			i++
		case n.text[at]:
			return i + 1
		}
	}
	return -1
}

func (n *normalizer) startDirective() {
	start := n.skip(n.at + 1)
	end := n.wordEnd(start)
	switch word := string(n.text[start:end]); {
	case word != "" && isDigit(word[0]):
		n.lineMarker(word, n.skip(end))
	case word == "include" || word == "include_next":
		n.copyTo(n.skip(end))
		if n.has(n.at, `"/`) || n.has(n.at, "</") {
			n.replaceTo(n.at+2, string(n.text[n.at])+rootMarker)
		}
		n.copyTo(n.restOfDirective())
	default:
		n.copyTo(end)
	}
}

// restOfDirective finds where a directive's text stops for a comment or for good.
func (n *normalizer) restOfDirective() int {
	end := n.lineEnd(n.at)
	if comment := bytes.Index(n.text[n.at:end], []byte("/*")); comment >= 0 {
		return n.at + comment
	}
	return end
}

// lineMarker turns gcc's `# 12 "file" 3` into the #line that cc honours.
func (n *normalizer) lineMarker(digits string, at int) {
	number, _ := strconv.ParseInt(digits, 10, 31) // clamped if out of range
	file := ""
	if n.has(at, `"`) {
		file = string(n.text[at:max(n.quoteEnd(at), at)])
	}
	n.replaceTo(n.lineEnd(at), fmt.Sprintf("#line %d %s", max(number, 1), file))
}

func (n *normalizer) token(c byte) {
	end := n.at + 1
	switch c {
	case '"', '\'':
		if end = n.quoteEnd(n.at); end < 0 {
			// Harmless in a group that is skipped, and a syntax error elsewhere.
			n.replaceTo(n.at+1, "@")
			return
		}
	case '(', '[', '{':
		if c == '[' && n.has(n.at, "[[") && n.attribute() {
			return
		}
		n.nest(c, 1)
	case ')', ']', '}':
		n.nest(c, -1)
	case ',':
		if n.directive && n.has(end, "##") {
			n.replaceTo(end, ", ")
			return
		}
	case ':':
		if n.has(n.skip(end), "}") {
			n.replaceTo(end, ":;")
			return
		}
	default:
		if isWordByte(c) {
			end = n.wordEnd(n.at)
		}
	}
	n.copyTo(end)
}

func (n *normalizer) nest(bracket byte, change int) {
	n.depth = max(n.depth+change, 0)
	if bracket == '(' || bracket == ')' {
		n.parens = max(n.parens+change, 0)
	}
	if n.depth > maxNesting {
		n.problem = fmt.Sprintf("brackets nest deeper than the limit of %d", maxNesting)
	}
}

// attribute rewrites "[[gnu::x]]" in gcc's older form, and drops the standard
// attributes, none of which changes what a program does.
func (n *normalizer) attribute() bool {
	length := bytes.Index(n.text[n.at:min(n.at+1024, len(n.text))], []byte("]]"))
	if length < 0 {
		return false
	}
	inner, with := n.text[n.at+2:n.at+length], " "
	if bytes.Contains(inner, []byte("gnu::")) {
		inner = bytes.ReplaceAll(bytes.ReplaceAll(inner, []byte("gnu::"), nil), []byte("\\\n"), nil)
		with = "__attribute__((" + string(bytes.ReplaceAll(inner, []byte("\n"), []byte(" "))) + "))"
	}
	n.replaceTo(n.at+length+2, with)
	return true
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}

func isIdentifier(s string) bool {
	for i := range len(s) {
		if !isWordByte(s[i]) {
			return false
		}
	}
	return s != "" && !isDigit(s[0])
}
