package triage

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Report is the output of one or more analysers.
type Report struct {
	Warnings []Warning
	// Problems are the parts that could not be read, each with its line and cause.
	Problems []string

	// runs are those of a SARIF report, as they were, and origins say where in them a
	// warning stands, by its index.
	runs    []object
	origins map[int]origin
}

type origin struct{ run, result int }

// Read reads SARIF 2.1.0, gcc's JSON, cppcheck's XML, or lines of the form
// "file:line:col: warning: text". It tells them by content. Documents may follow each
// other, with a build's other output between them. It fails only if nothing in data
// is a report; a report may have no warnings.
func Read(data []byte) (*Report, error) {
	text := decode(data)
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the report is empty; gcc and cppcheck write theirs to the standard error, so redirect it with 2>")
	}
	r := &reader{text: text, Report: &Report{origins: map[int]origin{}}}
	r.readDocuments()
	if len(r.Warnings) == 0 {
		r.readLines()
	}
	switch {
	case len(r.Warnings) > 0 || r.recognised && len(r.Problems) == 0:
		return r.Report, nil
	case len(r.Problems) > 0:
		return nil, errors.New(r.Problems[0])
	}
	return nil, errors.New(`this is no report: it has no SARIF 2.1.0, gcc JSON, cppcheck XML or "file:line: warning:" lines`)
}

// Append adds the warnings of another report to r.
func (r *Report) Append(other *Report) {
	if r.origins == nil {
		r.origins = map[int]origin{}
	}
	for i, o := range other.origins {
		r.origins[len(r.Warnings)+i] = origin{len(r.runs) + o.run, o.result}
	}
	r.runs = append(r.runs, other.runs...)
	r.Warnings = append(r.Warnings, other.Warnings...)
	r.Problems = append(r.Problems, other.Problems...)
}

// terminalCodes matches colours and hyperlinks.
var terminalCodes = lazily("\x1b\\[[0-9;]*[A-Za-z]|\x1b\\]8;[^\a\x1b]*(?:\a|\x1b\\\\)")

// decode returns UTF-8 with "\n" line ends.
func decode(data []byte) string {
	var from encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}) || len(data) > 3 && data[0] == 0 && data[2] == 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}) || len(data) > 3 && data[1] == 0 && data[3] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	if from != nil {
		data, _ = from.NewDecoder().Bytes(data) // what is invalid is replaced
	}
	var text strings.Builder
	for line := range bytes.Lines(data) {
		// A log may quote a line of Latin-1 source among messages in UTF-8.
		if !utf8.Valid(line) {
			line, _ = charmap.Windows1252.NewDecoder().Bytes(line)
		}
		text.Write(line)
	}
	clean := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")
	return terminalCodes().ReplaceAllString(clean.Replace(text.String()), "")
}

// reader reads one text.
type reader struct {
	*Report
	text       string
	recognised bool // some document was a report
}

// documentStart matches where JSON or XML may begin. An empty list counts only on a
// line of its own, since C has "[]" too.
var documentStart = lazily(`(?:\[\s*)?\{\s*"|(?m:^\[\s*\]$)|<results[\s>]`)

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
