package format

import (
	"strconv"
	"strings"

	"github.com/lutra/lutra/triage/internal/pattern"
)

var (
	diagnosticLine = pattern.New(`^\s*(\S.*?)(?::(\d{1,9})(?::(\d+))?|\((\d{1,9})(?:,(\d+))?\)) ?:\s*` +
		`(?i:(warning|error|fatal error|style|performance|portability|note))(?: ([A-Z]+\d+))?:\s*(.*)$`)
	trailingTag = pattern.New(`\s+\[([\w.,=+-]+)\]$`)
	// gcc draws a trace as numbered lines of source, with its events under them.
	drawnSource = pattern.New(`^[\s|]*\|\s*(\d{1,9}) \|`)
	drawnEvent  = pattern.New(`^[\s|]*\|[\s|]*\(\d+\) (.*)$`)
	quotedLine  = pattern.New(`^[\s|]*\d+ \|`)
)

func (r *reader) readLines() {
	var current *Diagnostic
	drawnAt := 0
	for line := range strings.Lines(r.text) {
		line = strings.TrimRight(strings.ReplaceAll(line, "\u00a0", " "), " \t\n")
		if m := drawnSource().FindStringSubmatch(line); m != nil {
			drawnAt, _ = strconv.Atoi(m[1])
		} else if m := drawnEvent().FindStringSubmatch(line); m != nil && current != nil {
			current.Trace = append(current.Trace, Place{File: current.File, Line: drawnAt, Message: m[1]})
		}
		d, ok := parseLine(line)
		switch {
		case !ok:
		case d.Severity != "note":
			r.Diagnostics = append(r.Diagnostics, d.withTags())
			current = &r.Diagnostics[len(r.Diagnostics)-1]
		case current == nil:
		case strings.HasPrefix(d.Message, "in expansion of macro"):
			// gcc points into the macro's definition, where there is no code.
			current.Place = Place{d.File, d.Line, d.Column, current.Message}
		case !strings.HasPrefix(d.Message, "expanded from macro"):
			current.Trace = append(current.Trace, d.Place)
		}
	}
}

// parseLine reads "file:line:col: warning: text", or MSVC's "file(line,col): warning C1: text".
func parseLine(line string) (d Diagnostic, ok bool) {
	m := diagnosticLine().FindStringSubmatch(line)
	if m == nil || quotedLine.Matches(line) {
		return d, false
	}
	d.File, d.Severity, d.Rule, d.Message = m[1], strings.ToLower(m[6]), m[7], m[8]
	d.Line, _ = strconv.Atoi(m[2] + m[4])
	if column, err := strconv.ParseInt(m[3]+m[5], 10, 32); err == nil {
		d.Column = int(column)
	}
	return d, true
}

// withTags takes the tags off the message, as in "[CWE-476] [-Wanalyzer-null-dereference]".
// The last is the rule, unless it names a weakness and there is another.
func (d Diagnostic) withTags() Diagnostic {
	const mostTags = 4
	d.Weaknesses = weaknessesIn(d.Message)
	for range mostTags {
		m := trailingTag().FindStringSubmatch(d.Message)
		if m == nil {
			break
		}
		d.Message = strings.TrimSuffix(d.Message, m[0])
		if d.Rule == "" || weakness.Matches(d.Rule) && !weakness.Matches(m[1]) {
			d.Rule = m[1]
		}
	}
	return d
}
