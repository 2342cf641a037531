package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/symbolic"
)

// printable keeps the text of a source or a report from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// textWriter writes results for people to read.
type textWriter struct {
	to    io.Writer
	files []icfg.File
}

func (t textWriter) line(format string, args ...any) {
	fmt.Fprintln(t.to, printable(fmt.Sprintf(format, args...)))
}

// result writes r under a headline of the caller's.
func (t textWriter) result(headline string, r symbolic.Result) {
	t.line("%s", headline)
	switch {
	case r.Fault != nil:
		t.source(r.Fault.File, r.Fault.Line)
	case len(r.Stack) > 0:
		t.source(r.Stack[0].File, r.Stack[0].Line)
	}
	const mostFrames = 12
	for i, place := range r.Stack[:min(len(r.Stack), mostFrames)] {
		word := "in"
		if i > 0 {
			word = "from"
		}
		t.line("  %s %s at %s:%d", word, place.Function, place.File, place.Line)
	}
	if len(r.Stack) > mostFrames {
		t.line("  from further calls")
	}
	for _, note := range notes(r) {
		t.line("  %s", note)
	}
	const mostValues = 40
	values := witnessValues(r.Witness)
	for _, v := range values[:min(len(values), mostValues)] {
		t.line("  %s = %s", v.Name, shorten(v.Text))
	}
	if len(values) > mostValues {
		t.line("  and %d more; --json gives them all", len(values)-mostValues)
	}
}

func (t textWriter) source(file string, line int) {
	for _, f := range t.files {
		if f.Name != file {
			continue
		}
		if lines := strings.SplitN(f.Text, "\n", line+1); line > 0 && line <= len(lines) && f.Text != "" {
			t.line("  %d | %s", line, shorten(strings.TrimSpace(lines[line-1])))
		}
	}
}

func shorten(text string) string {
	const most = 400
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

// verdictHeadline is the first line of the verdict on a target.
func verdictHeadline(r symbolic.Result) string {
	switch {
	case r.Fault != nil:
		return fmt.Sprintf("%s: %s: %s", r.Target, r.Verdict, describeFault(r.Fault))
	case r.Verdict == symbolic.Unknown:
		return fmt.Sprintf("%s: %s (%s)", r.Target, r.Verdict, r.Reason)
	}
	return fmt.Sprintf("%s: %s", r.Target, r.Verdict)
}

// faultHeadline has the form of a compiler's message, which editors can follow.
func faultHeadline(r symbolic.Result) string {
	return fmt.Sprintf("%s:%d: %s", r.Fault.File, r.Fault.Line, describeFault(r.Fault))
}

func describeFault(f *symbolic.Fault) string {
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
	if r.Witness != nil && len(witnessValues(r.Witness)) == 0 {
		return []string{"needs no input"}
	}
	return nil
}

func describePremise(p symbolic.Premise) string {
	switch p {
	case symbolic.OnArguments:
		return "only for the arguments as declared; --sym-args allows others"
	case symbolic.OnStdin:
		return "only for the standard input as declared; --sym-stdin allows more"
	case symbolic.OnFiles:
		return "only for the files as declared; --sym-file and --file add others"
	case symbolic.OnEnvironment:
		return "only for an empty environment"
	}
	return "only for the " + string(p) + " as declared"
}

// skipped lists the calls that were skipped, the most often recovered first.
func (t textWriter) skipped(stats symbolic.Stats) {
	const most = 10
	usage := chop.Usage(stats)
	for _, u := range usage[:min(len(usage), most)] {
		t.line("skipped %s at %s: %s, %s", u.Function, u.Place, plural(u.Skipped, "time"), plural(u.Recovered, "recovery"))
	}
	if len(usage) > most {
		t.line("skipped %d other calls", len(usage)-most)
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

func describeStats(s symbolic.Stats) string {
	parts := []string{plural(s.Paths, "path"), plural(s.Instructions, "instruction"), plural(s.Queries, "query")}
	if s.Pruned > 0 {
		parts = append(parts, fmt.Sprintf("%d pruned", s.Pruned))
	}
	if s.Recoveries > 0 {
		parts = append(parts, plural(s.Recoveries, "recovery"))
	}
	return strings.Join(parts, ", ")
}
