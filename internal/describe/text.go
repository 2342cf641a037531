// Package describe words results, faults and witnesses for people.
package describe

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/symbolic"
)

// Printable keeps the text of a source or a report from driving the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Text writes results for people to read.
type Text struct {
	to    io.Writer
	files *source.Texts
	// Reword is applied to the notes on a result.
	Reword func(string) string
}

// NewText returns a writer that quotes lines from files.
func NewText(to io.Writer, files []icfg.File) *Text {
	return &Text{to, source.NewTexts(files), func(text string) string { return text }}
}

// Line writes one line, as [fmt.Printf] formats it.
func (t *Text) Line(format string, args ...any) {
	fmt.Fprintln(t.to, Printable(fmt.Sprintf(format, args...)))
}

// Result writes r under a headline of the caller's.
func (t *Text) Result(headline string, r symbolic.Result) {
	t.Line("%s", headline)
	switch {
	case r.Fault != nil:
		t.Source(r.Fault.File, r.Fault.Line)
	case len(r.Stack) > 0:
		t.Source(r.Stack[0].File, r.Stack[0].Line)
	}
	const mostFrames = 12
	for i, place := range r.Stack[:min(len(r.Stack), mostFrames)] {
		word := "in"
		if i > 0 {
			word = "from"
		}
		t.Line("  %s %s at %s:%d", word, place.Function, place.File, place.Line)
	}
	if len(r.Stack) > mostFrames {
		t.Line("  from further calls")
	}
	for _, note := range Notes(r) {
		t.Line("  %s", t.Reword(note))
	}
	const mostValues = 40
	values, rest := Values(r.Witness, mostValues)
	for _, v := range values {
		t.Line("  %s = %s", v.Name, Shorten(v.Text))
	}
	if rest > 0 {
		t.Line("  %s", Rest(rest))
	}
}

// Source quotes a line of a file, if its text is known.
func (t *Text) Source(file string, line int) {
	if text, ok := t.files.Line(file, line); ok {
		t.Line("  %d | %s", line, Shorten(strings.TrimSpace(text)))
	}
}

// Shorten cuts a long text.
func Shorten(text string) string {
	const most = 400
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

// VerdictHeadline is the first line of the verdict on a target.
func VerdictHeadline(r symbolic.Result) string {
	switch {
	case r.Fault != nil:
		return fmt.Sprintf("%s: %s: %s", r.Target, r.Verdict, Fault(r.Fault))
	case r.Verdict == symbolic.Unknown:
		return fmt.Sprintf("%s: %s (%s)", r.Target, r.Verdict, r.Reason)
	}
	return fmt.Sprintf("%s: %s", r.Target, r.Verdict)
}

// FaultHeadline has the form of a compiler's message, which editors can follow.
func FaultHeadline(r symbolic.Result) string {
	return fmt.Sprintf("%s:%d: %s", r.Fault.File, r.Fault.Line, Fault(r.Fault))
}

// Fault gives the kind of a fault and what went wrong.
func Fault(f *symbolic.Fault) string {
	if f.Detail == "" {
		return string(f.Kind)
	}
	return fmt.Sprintf("%s: %s", f.Kind, f.Detail)
}

// Notes says what a verdict rests on, or what is missing for one.
func Notes(r symbolic.Result) []string {
	switch r.Verdict {
	case symbolic.Unknown:
		return []string{r.Detail}
	case symbolic.Unreachable:
		all := []string{"proved for every run that has no earlier fault"}
		if r.Detail != "" {
			all = append(all, r.Detail)
		}
		for _, premise := range r.Premises {
			all = append(all, Premise(premise))
		}
		return all
	}
	if _, count := Values(r.Witness, 0); r.Witness != nil && count == 0 {
		return []string{"needs no input"}
	}
	return nil
}

// Premise words what a proof takes for granted.
func Premise(p symbolic.Premise) string { return "only " + p.Condition() }

// Skipped lists the calls that were skipped, the most often recovered first.
func (t *Text) Skipped(stats symbolic.Stats) {
	const most = 10
	usage := chop.Usage(stats)
	for _, u := range usage[:min(len(usage), most)] {
		t.Line("skipped %s at %s: %s, %s", u.Function, u.Place, Plural(u.Skipped, "time"), Plural(u.Recovered, "recovery"))
	}
	if len(usage) > most {
		t.Line("skipped %d other calls", len(usage)-most)
	}
}

// Plural gives a number with its noun.
func Plural(n int64, noun string) string {
	if n != 1 {
		if stem, ok := strings.CutSuffix(noun, "y"); ok {
			noun = stem + "ie"
		}
		noun += "s"
	}
	return strconv.FormatInt(n, 10) + " " + noun
}

// Stats lists the main counts of work.
func Stats(s symbolic.Stats) string {
	parts := []string{Plural(s.Paths, "path"), Plural(s.Instructions, "instruction"), Plural(s.Queries, "query")}
	if s.Pruned > 0 {
		parts = append(parts, fmt.Sprintf("%d pruned", s.Pruned))
	}
	if s.Recoveries > 0 {
		parts = append(parts, Plural(s.Recoveries, "recovery"))
	}
	return strings.Join(parts, ", ")
}
