package symtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
)

// commentOrLiteral matches literals too, so that a comment's mark inside one is passed over.
var commentOrLiteral = regexp.MustCompile(`//[^\n]*|(?s:/\*.*?\*/)|"(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\.)*'`)

// directive is a comment without the word that it starts with.
type directive struct {
	line int
	text string
}

func directives(source, word string) []directive {
	var found []directive
	line, counted := 1, 0
	for _, span := range commentOrLiteral.FindAllStringIndex(source, -1) {
		line += strings.Count(source[counted:span[0]], "\n")
		counted = span[0]
		text := source[span[0]:span[1]]
		if text[0] != '/' {
			continue
		}
		text = strings.TrimSpace(strings.TrimSuffix(text[2:], "*/"))
		if fields := strings.Fields(text); len(fields) > 0 && fields[0] == word {
			found = append(found, directive{line, text[len(word):]})
		}
	}
	return found
}

// want is one expectation.
type want struct {
	file string
	line int
	text string

	verdict    symbolic.Verdict // empty for "incomplete"
	aboutFault bool
	kind       symbolic.FaultKind
	reason     symbolic.Reason
}

func (w want) place() string { return fmt.Sprintf("%s:%d", w.file, w.line) }

func (w want) target() lutra.Target {
	switch {
	case w.kind != "":
		return lutra.FaultAt(w.file, w.line, w.kind)
	case w.aboutFault:
		return lutra.FaultAt(w.file, w.line)
	}
	return lutra.Line(w.file, w.line)
}

// expects reports whether f would hit the target of w.
func (w want) expects(f *symbolic.Fault) bool {
	return f.Kind == w.kind && f.File == w.file && source.Spans(f.Node, w.line)
}

// kindsOf returns the kinds of fault that a program can have: the built-in ones, and those of its checkers.
func kindsOf(p *lutra.Program) (kinds []symbolic.FaultKind) {
	for _, kind := range slices.Concat(semantics.EndingKinds(), semantics.OptionalKinds()) {
		kinds = append(kinds, symbolic.FaultKind(kind))
	}
	for _, name := range p.IR().Checked {
		kinds = append(kinds, symbolic.FaultKind(name))
	}
	return kinds
}

func parseWants(file, text string, kinds []symbolic.FaultKind) ([]want, error) {
	var wants []want
	for _, d := range directives(text, "want") {
		for text := range strings.SplitSeq(d.text, ",") {
			w := want{file: file, line: d.line, text: strings.Join(strings.Fields(text), " ")}
			if err := w.parse(kinds); err != nil {
				return nil, fmt.Errorf("%s: %w", w.place(), err)
			}
			wants = append(wants, w)
		}
	}
	return wants, nil
}

func (w *want) parse(kinds []symbolic.FaultKind) error {
	switch word, rest, _ := strings.Cut(w.text, " "); {
	case w.text == "reachable" || w.text == "unreachable":
		w.verdict = symbolic.Verdict(w.text)
		return nil
	case w.text == "no fault":
		w.verdict, w.aboutFault = symbolic.Unreachable, true
		return nil
	case word == "fault":
		w.verdict, w.aboutFault, w.kind = symbolic.Reachable, true, symbolic.FaultKind(rest)
		return oneOf("kind of fault", w.kind, kinds...)
	case word == "unknown" || word == "incomplete":
		if w.reason = symbolic.Reason(rest); word == "unknown" {
			w.verdict = symbolic.Unknown
		}
		return oneOf("reason", w.reason, symbolic.Timeout, symbolic.OutOfMemory, symbolic.Bound, symbolic.SolverGaveUp,
			symbolic.Unsupported, symbolic.External, symbolic.Approximation, symbolic.Interrupted)
	}
	return fmt.Errorf("cannot want %q; write reachable, unreachable, unknown REASON, fault KIND, no fault or incomplete REASON", w.text)
}

func oneOf[T ~string](what string, given T, known ...T) error {
	if slices.Contains(known, given) {
		return nil
	}
	return fmt.Errorf("%q is not a %s; choose from %v", given, what, known)
}
