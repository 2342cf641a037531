package triage

import (
	"strconv"
	"strings"
)

var (
	diagnosticLine = lazily(`^\s*(\S.*?)(?::(\d{1,9})(?::\d+)?|\((\d{1,9})(?:,\d+)?\)) ?:\s*` +
		`(?i:(warning|error|fatal error|style|performance|portability|note))(?: ([A-Z]+\d+))?:\s*(.*)$`)
	trailingTag = lazily(`\s+\[([\w.,=+-]+)\]$`)
	// gcc draws a trace as numbered lines of source, with its events under them.
	drawnSource = lazily(`^[\s|]*\|\s*(\d{1,9}) \|`)
	drawnEvent  = lazily(`^[\s|]*\|[\s|]*\(\d+\) (.*)$`)
	quotedLine  = lazily(`^[\s|]*\d+ \|`)
)

func (r *reader) readLines() {
	var current *Warning
	drawnAt := 0
	for line := range strings.Lines(r.text) {
		line = strings.TrimRight(strings.ReplaceAll(line, "\u00a0", " "), " \t\n")
		if m := drawnSource().FindStringSubmatch(line); m != nil {
			drawnAt, _ = strconv.Atoi(m[1])
		} else if m := drawnEvent().FindStringSubmatch(line); m != nil && current != nil {
			current.Trace = append(current.Trace, Step{current.File, drawnAt, m[1]})
		}
		m := diagnosticLine().FindStringSubmatch(line)
		if m == nil || quotedLine().MatchString(line) {
			continue
		}
		number, _ := strconv.Atoi(m[2] + m[3])
		switch at := (Step{m[1], number, m[6]}); {
		case !strings.EqualFold(m[4], "note"):
			r.Warnings = append(r.Warnings, textWarning(at, m[5]))
			current = &r.Warnings[len(r.Warnings)-1]
		case current == nil:
		case strings.HasPrefix(at.Message, "in expansion of macro"):
			// gcc points into the macro's definition, where there is no code.
			current.File, current.Line = at.File, at.Line
		case !strings.HasPrefix(at.Message, "expanded from macro"):
			current.Trace = append(current.Trace, at)
		}
	}
}

func textWarning(at Step, rule string) Warning {
	w := Warning{Rule: rule, Message: at.Message, File: at.File, Line: at.Line}
	var tags []string
	for range 2 { // as in "[CWE-476] [-Wanalyzer-null-dereference]"
		if m := trailingTag().FindStringSubmatch(w.Message); m != nil {
			w.Message, tags = strings.TrimSuffix(w.Message, m[0]), append(tags, m[1])
		}
	}
	if len(tags) > 0 {
		w.Rule = tags[0]
	}
	w.classify(tags...)
	return w
}
