package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// object is a JSON object whose members are kept as they were written.
type object map[string]json.RawMessage

// readJSON reads the value at start, and returns how far it got.
func (r *reader) readJSON(start int) (int, error) {
	decoder := json.NewDecoder(strings.NewReader(r.text[start:]))
	var raw json.RawMessage
	var syntax *json.SyntaxError
	switch err := decoder.Decode(&raw); {
	case errors.As(err, &syntax):
		return int(syntax.Offset) - 1, fmt.Errorf("malformed JSON: %w", err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return len(r.text) - start, errors.New("the JSON ends too soon; the report was cut short")
	case err != nil:
		return 0, err
	}
	items := []json.RawMessage{raw}
	if raw[0] == '[' && json.Unmarshal(raw, &items) == nil && len(items) == 0 {
		r.recognised = true
	}
	for _, item := range items {
		if err := r.readObject(item, start); err != nil {
			r.problem(start, err)
		}
	}
	return int(decoder.InputOffset()), nil
}

// readObject passes over JSON that is no part of a report.
func (r *reader) readObject(raw json.RawMessage, start int) error {
	var members object
	if json.Unmarshal(raw, &members) != nil {
		return nil
	}
	switch message := string(members["message"]); {
	case members["runs"] != nil:
		return r.readSARIF(raw, start)
	case members["bug_type"] != nil:
		return r.readInfer(raw)
	case members["kind"] != nil && !strings.HasPrefix(message, "{") && (strings.HasPrefix(message, `"`) || members["locations"] != nil):
		return r.readGCC(raw)
	case strings.HasPrefix(message, "{") && members["locations"] != nil:
		_, err := r.readResult(&sarifRun{}, raw) // what is left of a broken log
		return err
	}
	return nil
}

// Misshapen words an error of json.Unmarshal without Go's types.
func Misshapen(what string, err error) error {
	var mismatch *json.UnmarshalTypeError
	if errors.As(err, &mismatch) {
		return fmt.Errorf("%s has an unexpected %s", what, strings.TrimSuffix(mismatch.Value+" as "+mismatch.Field, " as "))
	}
	return fmt.Errorf("%s: %w", what, err)
}

// whole is an integer, which a tool that rewrote the report may have given a point or quotes.
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	number, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	if string(text) != "null" && (err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32) {
		return fmt.Errorf("%.20s is not a whole number", text)
	}
	*w = whole(number)
	return nil
}

type gccPlace struct {
	File         string
	Line, Column whole
	// Since gcc 11, Column counts a tab as up to eight.
	ByteColumn whole `json:"byte-column"`
}

func (p gccPlace) saying(message string) Place {
	return Place{p.File, int(p.Line), int(cmp.Or(p.ByteColumn, p.Column)), message}
}

type gccDiagnostic struct {
	Kind, Message, Option string
	Locations             []struct{ Caret gccPlace }
	Metadata              struct{ CWE whole }
	Path                  []struct {
		Location    gccPlace
		Description string
	}
	Children []json.RawMessage
}

func (r *reader) readGCC(raw json.RawMessage) error {
	var d gccDiagnostic
	if err := json.Unmarshal(raw, &d); err != nil {
		return Misshapen("a diagnostic of gcc's", err)
	}
	r.recognised = true
	if d.Kind != "note" {
		w := Diagnostic{Tool: "gcc", Rule: d.Option, Place: Place{Message: d.Message}}
		if len(d.Locations) > 0 {
			w.Place = d.Locations[0].Caret.saying(d.Message)
		}
		for _, event := range d.Path {
			w.Trace = append(w.Trace, event.Location.saying(event.Description))
		}
		if d.Metadata.CWE > 0 {
			w.Weaknesses = []int{int(d.Metadata.CWE)}
		}
		r.Diagnostics = append(r.Diagnostics, w)
	}
	// gcc files a warning under the one before it when they share a group.
	for _, child := range d.Children {
		if err := r.readGCC(child); err != nil {
			return err
		}
	}
	return nil
}
