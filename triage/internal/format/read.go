package format

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/triage/internal/pattern"
)

// ErrNoReport matches the error for a text that does not even begin as a report does.
var ErrNoReport = errors.New("this is no report")

var errEmpty = emptyError{}

type emptyError struct{}

func (emptyError) Error() string {
	return "the report is empty; gcc and cppcheck write theirs to the standard error, so redirect it with 2>"
}

func (emptyError) Unwrap() error { return ErrNoReport }

// Read reads SARIF 2.1.0, the JSON of gcc or Infer, cppcheck's XML, clang's property lists and
// pages, or lines of the form "file:line:col: warning: text". It fails only if nothing in data is a report.
func Read(data []byte) (*Report, error) {
	text, undecoded := Decode(data)
	if undecoded == nil && strings.TrimSpace(text) == "" {
		return nil, errEmpty
	}
	r := &reader{text: text, Report: &Report{}}
	if undecoded != nil {
		r.problem(len(text), undecoded)
	}
	if !r.readPages() {
		r.readDocuments()
	}
	if len(r.Diagnostics) == 0 {
		r.readLines()
	}
	switch {
	case len(r.Diagnostics) > 0 || r.recognised && len(r.Problems) == 0:
		return r.Report, nil
	case len(r.Problems) > 0:
		return nil, errors.New(r.Problems[0])
	}
	return nil, fmt.Errorf(`%w: it has no SARIF 2.1.0, JSON of gcc or Infer, XML of cppcheck, plist or HTML of clang, or "file:line: warning:" lines`, ErrNoReport)
}

// invisible matches a terminal's colours and hyperlinks, and the marks that are left
// between files that were joined.
var invisible = pattern.New("\x1b\\[[0-9;]*[A-Za-z]|\x1b\\]8;[^\a\x1b]*(?:\a|\x1b\\\\)|[\ufeff\x1a]")

// Decode returns valid UTF-8 with "\n" line ends. With an error, it returns the text
// before the place of that.
func Decode(data []byte) (string, error) {
	decoded, err := source.Decode(data)
	text := strings.ToValidUTF8(string(decoded), "\ufffd")
	if strings.ContainsAny(text, "\x1b\ufeff\x1a") {
		text = invisible().ReplaceAllString(text, "")
	}
	return text, err
}

// reader reads one text.
type reader struct {
	*Report
	text       string
	recognised bool // some document was a report
}

// documentStart matches where JSON or XML may begin. An empty list counts only on a
// line of its own, since C has "[]" too.
var documentStart = pattern.New(`(?:\[\s*)?\{\s*"|(?m:^\[\s*\]$)|<results[\s>]|<plist[\s>]`)

func (r *reader) readDocuments() {
	// After an error the scan goes on inside the broken document, for its whole parts.
	// That reads text again, so the total is bounded.
	allowance, reported := 32*len(r.text), 0
	for at := 0; at < len(r.text) && allowance > 0; {
		span := documentStart().FindStringIndex(r.text[at:])
		if span == nil {
			return
		}
		start := at + span[0]
		read := r.readJSON
		switch {
		case strings.HasPrefix(r.text[start:], "<plist"):
			read = r.readPropertyList
		case r.text[start] == '<':
			read = r.readCppcheck
		case !strings.HasSuffix(r.text[start:at+span[1]], `"`) && start > 0 && r.text[start-1] != '\n':
			at += span[1]
			continue
		}
		length, err := read(start)
		if at = start + max(length, 1); err == nil {
			continue
		}
		if r.text[start] != '<' {
			at, allowance = start+1, allowance-length
		}
		// C's {"a", "b"} in a quoted line of source is no broken report.
		if start >= reported && (start == 0 || r.text[start-1] == '\n' || length > 200) {
			r.problem(start+length, err)
			reported = start + length
		}
	}
}

func (r *reader) problem(offset int, err error) {
	const most = 20
	if len(r.Problems) < most {
		line := 1 + strings.Count(r.text[:min(offset, len(r.text))], "\n")
		r.Problems = append(r.Problems, fmt.Sprintf("line %d: %v", line, err))
	}
}
