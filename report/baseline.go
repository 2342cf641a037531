package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/triage"
)

// Baseline is the results of an earlier run, which [Document.Baseline] sets apart from new ones. It
// changes no verdict.
type Baseline struct {
	results []identity
	// isIncomplete says that its search for faults was cut short.
	isIncomplete bool
}

// identity is what tells a result from the others, in this run and in later ones.
type identity struct {
	file         string
	line, column int
	// subject is a warning's rule and words, or a fault's kind.
	subject string
	// fingerprint is that of [source.Texts.Fingerprint]. Without one, function may still be known.
	fingerprint, function string
	severity              severity
}

// SearchBaseline reads the JSON of a [Search] document.
func SearchBaseline(data []byte) (*Baseline, error) {
	var stored struct {
		Version  int
		Complete bool
		Results  []storedResult
		// Triage has a total, and cover has tests.
		Total, Tests json.RawMessage
	}
	text, err := source.Decode(data)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", source.LineAt(text, int(syntax.Offset)), err)
	}
	if err != nil || stored.Version != jsonVersion || stored.Results == nil || stored.Total != nil || stored.Tests != nil {
		return nil, fmt.Errorf("these are not the results of a check, version %d, as Document.WriteJSON writes them", jsonVersion)
	}
	b := &Baseline{isIncomplete: !stored.Complete}
	for _, r := range stored.Results {
		b.results = append(b.results, identityOfResult(r.Result, r.Fingerprint))
	}
	return b, nil
}

// TriageBaseline reads the JSON of a [Triage] document.
func TriageBaseline(data []byte) (*Baseline, error) {
	found, err := triage.ParseFindings(data)
	if err != nil {
		return nil, err
	}
	b := &Baseline{}
	for _, f := range found.Results {
		b.results = append(b.results, identityOfFinding(f))
	}
	return b, nil
}

func identityOfResult(r lutra.Result, fingerprint string) identity {
	id := identity{subject: r.Target, fingerprint: fingerprint, function: functionOf(r)}
	if r.Fault != nil {
		id.file, id.line, id.subject, id.severity = r.Fault.File, r.Fault.Line, string(r.Fault.Kind), faulty
	} else if r.Verdict == lutra.Unknown {
		id.severity = unsure
	}
	return id
}

// functionOf returns the one that has a result's fault. The stack of a leak may not show that.
func functionOf(r lutra.Result) string {
	if r.Fault == nil || len(r.Stack) == 0 || r.Stack[0].File != r.Fault.File || r.Stack[0].Line != r.Fault.Line {
		return ""
	}
	return r.Stack[0].Function
}

func identityOfFinding(f triage.Finding) identity {
	w := f.Warning
	// Numbers in a message may be lines, or steps of a trace.
	words := strings.Join(strings.FieldsFunc(w.Message, unicode.IsDigit), "#")
	id := identity{file: cmp.Or(f.Source, w.File), line: w.Line, column: w.Column, subject: w.Rule + " " + words, fingerprint: f.Fingerprint}
	if f.Verdict == lutra.Reachable {
		id.severity = faulty
	} else if f.Verdict == lutra.Unknown && f.Outcome != triage.NoClaim {
		id.severity = unsure
	}
	return id
}

// state is a value of SARIF's baselineState. It is empty if there is no baseline.
type state string

const (
	isNew state = "new"
	// updated is for a result that the baseline has with a milder verdict.
	updated   state = "updated"
	unchanged state = "unchanged"
)

// comparison is the outcome of matching results with a baseline.
type comparison struct {
	states map[int]state // by entry.index
	// gone counts the results of the baseline that mattered, and have no match.
	gone int
}

func (c comparison) state(e entry) state { return c.states[e.index] }

// compare pairs each result with at most one of b, which may be nil.
func (b *Baseline) compare(entries []entry) (c comparison) {
	if b == nil {
		return c
	}
	m := &matching{old: b.results, partners: map[int]int{}, taken: map[int]bool{}}
	for _, e := range entries {
		m.now = append(m.now, e.identity)
	}
	m.match()
	c.states = map[int]state{}
	for i, e := range entries {
		switch j, isMatched := m.partners[i]; {
		case !isMatched:
			c.states[e.index] = isNew
		case e.severity > b.results[j].severity:
			c.states[e.index] = updated
		default:
			c.states[e.index] = unchanged
		}
	}
	for j, old := range b.results {
		if !m.taken[j] && old.severity > harmless {
			c.gone++
		}
	}
	return c
}

// summary counts the results that matter.
func (c comparison) summary(entries []entry) []string {
	counts := map[state]int{}
	for _, e := range entries {
		if e.severity > harmless {
			counts[c.state(e)]++
		}
	}
	return []string{fmt.Sprintf("against the baseline: %d new, %d known, %d gone", counts[isNew]+counts[updated], counts[unchanged], c.gone)}
}

// note is what the text says of a result, or "".
func (c comparison) note(e entry) string {
	switch {
	case e.severity == harmless:
		return ""
	case c.state(e) == isNew:
		return "new since the baseline"
	case c.state(e) == updated:
		return "new since the baseline, which has a milder verdict on it"
	case c.state(e) == unchanged:
		return "known from the baseline"
	}
	return ""
}

func (c comparison) withNote(notes []string, e entry) []string {
	if note := c.note(e); note != "" {
		return append(notes, note)
	}
	return notes
}
