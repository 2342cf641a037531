package report

import (
	"bufio"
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
}

// NewText returns a writer that quotes lines from files.
func NewText(to io.Writer, files []icfg.File) *Text { return &Text{to, source.NewTexts(files)} }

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
	for _, note := range notes(r) {
		t.Line("  %s", note)
	}
	const mostValues = 40
	values, rest := witnessValues(r.Witness, mostValues)
	for _, v := range values {
		t.Line("  %s = %s", v.Name, shorten(v.Text))
	}
	if rest > 0 {
		t.Line("  %s", describeRest(rest))
	}
}

// Source quotes a line of a file, if its text is known.
func (t *Text) Source(file string, line int) {
	if text, ok := t.files.Line(file, line); ok {
		t.Line("  %d | %s", line, shorten(strings.TrimSpace(text)))
	}
}

func shorten(text string) string {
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
		return fmt.Sprintf("%s: %s: %s", r.Target, r.Verdict, DescribeFault(r.Fault))
	case r.Verdict == symbolic.Unknown:
		return fmt.Sprintf("%s: %s (%s)", r.Target, r.Verdict, r.Reason)
	}
	return fmt.Sprintf("%s: %s", r.Target, r.Verdict)
}

// FaultHeadline has the form of a compiler's message, which editors can follow.
func FaultHeadline(r symbolic.Result) string {
	return fmt.Sprintf("%s:%d: %s", r.Fault.File, r.Fault.Line, DescribeFault(r.Fault))
}

// DescribeFault gives the kind of a fault and what went wrong.
func DescribeFault(f *symbolic.Fault) string {
	if f.Detail == "" {
		return string(f.Kind)
	}
	return fmt.Sprintf("%s: %s", f.Kind, f.Detail)
}

// notes says what a verdict rests on, or what is missing for one.
func notes(r symbolic.Result) []string {
	switch r.Verdict {
	case symbolic.Unknown:
		return []string{r.Detail}
	case symbolic.Unreachable:
		all := []string{"proved for every run that has no earlier fault"}
		for _, premise := range r.Premises {
			all = append(all, describePremise(premise))
		}
		return all
	}
	if _, count := witnessValues(r.Witness, 0); r.Witness != nil && count == 0 {
		return []string{"needs no input"}
	}
	return nil
}

func describePremise(p symbolic.Premise) string { return "only " + p.Condition() }

// skipped lists the calls that were skipped, the most often recovered first.
func (t *Text) skipped(stats symbolic.Stats) {
	const most = 10
	usage := chop.Usage(stats)
	for _, u := range usage[:min(len(usage), most)] {
		t.Line("skipped %s at %s: %s, %s", u.Function, u.Place, plural(u.Skipped, "time"), plural(u.Recovered, "recovery"))
	}
	if len(usage) > most {
		t.Line("skipped %d other calls", len(usage)-most)
	}
}

func plural(n int64, noun string) string {
	if n != 1 {
		if stem, ok := strings.CutSuffix(noun, "y"); ok {
			noun = stem + "ie"
		}
		noun += "s"
	}
	return strconv.FormatInt(n, 10) + " " + noun
}

// DescribeStats lists the main counts of work.
func DescribeStats(s symbolic.Stats) string {
	parts := []string{plural(s.Paths, "path"), plural(s.Instructions, "instruction"), plural(s.Queries, "query")}
	if s.Pruned > 0 {
		parts = append(parts, fmt.Sprintf("%d pruned", s.Pruned))
	}
	if s.Recoveries > 0 {
		parts = append(parts, plural(s.Recoveries, "recovery"))
	}
	return strings.Join(parts, ", ")
}

// Buffered runs write, and returns the first error in writing.
func Buffered(w io.Writer, files []icfg.File, write func(*Text)) error {
	out := bufio.NewWriter(w)
	write(NewText(out, files))
	return out.Flush()
}
