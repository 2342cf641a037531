// Package classify says what an analyser's warning claims: which kind of fault, of which
// value, and where the fault may lie relative to the warning's line.
//
// The kind comes from the rule's ID if that is known, then from the CWE numbers, and last
// from the words of the message. All three are tables. Whatever is not known widens the
// claim, so that a refutation has more to prove.
package classify

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/triage/internal/pattern"
)

// Warning is what an analyser wrote.
type Warning struct {
	Rule, Message, Severity string
	Weaknesses              []int
	// Notes are the messages of its trace, in order.
	Notes []string
}

// Kind returns the fault that w foretells, or "" if Lutra has no check for it.
func (w Warning) Kind() semantics.Kind {
	r, known := ruleNamed(w.Rule)
	if known && len(r.kinds) <= 1 {
		return first(r.kinds)
	}
	worded, found := w.wording()
	allowed := r.kinds
	if !known {
		allowed = w.weakKinds()
	}
	switch {
	case known && found && worded.kind == "":
		return ""
	case len(allowed) == 0 || slices.Contains(allowed, worded.kind):
		return worded.kind
	case known:
		return "" // the rule has many messages, and this is none of them
	}
	return allowed[0]
}

// IsStyle reports whether w is known to claim no fault at run time.
func (w Warning) IsStyle() bool {
	if r, known := ruleNamed(w.Rule); known {
		return r.traits&style != 0
	}
	if worded, found := w.wording(); found {
		return worded.isStyle && len(w.weakKinds()) == 0
	}
	return (w.Severity == "style" || w.Severity == "performance") && len(w.weakKinds()) == 0
}

// IsHarmless reports whether w is of something that has no effect where it does happen.
func (w Warning) IsHarmless() bool {
	r, _ := ruleNamed(w.Rule)
	return r.traits&harmless != 0 || r.traits&exact != 0 && len(r.kinds) == 0 && unendedList.Matches(w.words())
}

var unendedList = pattern.New(`va_list\s+is leaked`)

// NeedsItsLine reports whether the defect of w is in a run of its statement, whatever its kind.
func (w Warning) NeedsItsLine() bool {
	r, _ := ruleNamed(w.Rule)
	return r.traits&exact != 0
}

func first(kinds []semantics.Kind) semantics.Kind {
	if len(kinds) == 0 {
		return ""
	}
	return kinds[0]
}

// weakKinds returns the kinds that w's CWE numbers name.
func (w Warning) weakKinds() (kinds []semantics.Kind) {
	for _, number := range w.Weaknesses {
		if kind := kindsByWeakness[number]; kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// quotedCode matches the code that a message quotes, or that cppcheck puts last.
var quotedCode = pattern.New("‘[^’]*’|(?:^|[ (-])['`][^']*'|\"[^\"]*\"|: [^ ]+$")

// words returns the rule and the message in lower case, without quoted code: a variable's
// name must not be taken for a word of the message.
func (w Warning) words() string {
	return strings.ToLower(w.Rule + " " + quotedCode().ReplaceAllString(w.Message, " "))
}

// wording returns the first entry of wordings that w matches. A rule that is known and has
// several kinds says nothing by its name.
func (w Warning) wording() (wording, bool) {
	if _, known := ruleNamed(w.Rule); known {
		w.Rule = ""
	}
	words := w.words()
	for _, entry := range wordings {
		if entry.pattern.Matches(words) {
			return entry, true
		}
	}
	return wording{}, false
}
