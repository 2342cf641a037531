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
	// gcc draws a trace as numbered lines of source, with its events under them. Since gcc 15
	// the frame is of box-drawing characters, and arrows join the events.
	drawnSource  = pattern.New(`^[\s|│]*?\s(\d{1,9}) \|`)
	drawnEvents  = pattern.New(`^[\s|│]*\|[^(]*\(\d+\) `)
	drawnFile    = pattern.New(`^[\s|│]*[|│](\S[^|│]*?):\d+:\d+:$`)
	traceHeading = pattern.New(`^\s+(?:[‘']\w+[’']: )?events? \d+`)
	eventNumber  = pattern.New(`(?:  |[|│>])\((\d{1,9})\) `)
	quotedLine   = pattern.New(`^[\s|│]*\d+ \|`)
	// MSBuild puts the number of a job before a line, and the project after it. The analyser
	// of MSVC ends a message with the lines of its trace.
	buildMarks  = pattern.New(`^\s*\d+>|\s+\[[^\[\]]*\.\w*proj\]$`)
	listedLines = pattern.New(`\s*: Lines: ([\d, ]+)$`)
)

// lineReader holds the warning to which the following lines belong.
type lineReader struct {
	*reader
	current *Diagnostic
	drawnAt Place
	drawn   numberedSteps
	// isInTrace says that the drawing of its trace has begun.
	isInTrace bool
}

func (r *reader) readLines() {
	l := lineReader{reader: r}
	lines := strings.Split(strings.ReplaceAll(r.text, "\u00a0", " "), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, " \t")
		l.readDrawing(line)
		d, ok := parseLine(line)
		switch {
		case !ok:
		case d.Severity != "note":
			l.endDrawing()
			if i+1 < len(lines) {
				d = d.withInferMessage(lines[i+1])
			}
			r.Diagnostics = append(r.Diagnostics, d.withTags().withListedLines())
			l.current, l.drawnAt = &r.Diagnostics[len(r.Diagnostics)-1], Place{File: d.File}
		case l.current == nil:
		case strings.HasPrefix(d.Message, "in expansion of macro"):
			// gcc points into the macro's definition, where there is no code. Within a drawing,
			// such a note is about a step.
			if !strings.ContainsAny(d.File, "|│") && !l.isInTrace {
				l.current.Place = Place{d.File, d.Line, d.Column, l.current.Message}
			}
		case !strings.HasPrefix(d.Message, "expanded from macro"):
			l.current.Trace = append(l.current.Trace, d.Place)
		}
	}
	l.endDrawing()
}

func (l *lineReader) readDrawing(line string) {
	l.isInTrace = l.isInTrace || strings.HasPrefix(line, "  ") && traceHeading.Matches(line)
	if l.current == nil || !strings.ContainsAny(line, "|│") {
		return
	}
	if m := drawnSource().FindStringSubmatch(line); m != nil {
		l.drawnAt.Line, _ = strconv.Atoi(m[1])
	} else if m := drawnFile().FindStringSubmatch(line); m != nil {
		l.drawnAt.File = m[1]
	} else if drawnEvents.Matches(line) {
		events := eventNumber().FindAllStringSubmatchIndex(line, -1)
		for i, at := range events {
			end := len(line)
			if i+1 < len(events) {
				end = events[i+1][0]
			}
			step := l.drawnAt
			step.Message = strings.Trim(line[at[1]:end], " |│─>┐⚠\ufe0f")
			l.drawn.add(line[at[2]:at[3]], step)
		}
	}
}

func (l *lineReader) endDrawing() {
	if l.current != nil {
		l.current.Trace, l.drawn = append(l.current.Trace, l.drawn.inOrder()...), nil
	}
	l.isInTrace = false
}

func (d Diagnostic) withListedLines() Diagnostic {
	if m := listedLines().FindStringSubmatch(d.Message); m != nil {
		d.Message = strings.TrimSuffix(d.Message, m[0])
		for number := range strings.SplitSeq(m[1], ",") {
			if line, err := strconv.ParseInt(strings.TrimSpace(number), 10, 32); err == nil {
				d.Trace = append(d.Trace, Place{File: d.File, Line: int(line)})
			}
		}
	}
	return d
}

// parseLine reads "file:line:col: warning: text", or MSVC's "file(line,col): warning C1: text".
func parseLine(line string) (d Diagnostic, ok bool) {
	if !diagnosticLine.Matches(line) || quotedLine.Matches(line) {
		return d, false
	}
	m := diagnosticLine().FindStringSubmatch(buildMarks().ReplaceAllString(line, ""))
	if m == nil {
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
