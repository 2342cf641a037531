package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
)

type cppcheckError struct {
	ID        string `xml:"id,attr"`
	Severity  string `xml:"severity,attr"`
	Message   string `xml:"msg,attr"`
	CWE       string `xml:"cwe,attr"`
	Locations []struct {
		File   string `xml:"file,attr"`
		Line   int    `xml:"line,attr"`
		Column int    `xml:"column,attr"`
		Info   string `xml:"info,attr"`
	} `xml:"location"`
}

// readCppcheck reads the element at start, and returns how far it got. Each error is
// parsed by itself, so that a broken one, or noise between two, costs no other.
func (r *reader) readCppcheck(start int) (int, error) {
	body, _, closed := strings.Cut(r.text[start:], "</results>")
	r.recognised = true
	offset := start
	for i, part := range strings.Split(body, "<error ") {
		if i > 0 {
			part = "<error " + part
			if err := r.readCppcheckError(part); err != nil {
				r.problem(offset, err)
			}
		}
		offset += len(part)
	}
	if !closed {
		return len(body), errors.New("the XML ends too soon; the report was cut short")
	}
	return len(body), nil
}

func (r *reader) readCppcheckError(text string) error {
	var e cppcheckError
	if err := xml.Unmarshal([]byte(text), &e); err != nil {
		var syntax *xml.SyntaxError
		if errors.As(err, &syntax) {
			return fmt.Errorf("malformed XML: %s", syntax.Msg)
		}
		return fmt.Errorf("malformed XML: %w", err)
	}
	if e.Severity == "information" || e.Severity == "debug" {
		return nil // about cppcheck's own run
	}
	w := Diagnostic{Tool: "cppcheck", Rule: e.ID, Severity: e.Severity, Place: Place{Message: e.Message}, Weaknesses: weaknessesIn("CWE-" + e.CWE)}
	// The fault comes first, and the steps before it follow.
	for _, l := range slices.Backward(e.Locations) {
		w.Place = Place{l.File, l.Line, l.Column, e.Message}
		w.Trace = append(w.Trace, Place{l.File, l.Line, l.Column, l.Info})
	}
	r.Diagnostics = append(r.Diagnostics, w)
	return nil
}
