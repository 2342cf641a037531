package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// property is an element of a property list. The children of a dict are keys and values in turn.
type property struct {
	Text     string     `xml:",chardata"`
	Children []property `xml:",any"`
}

// get returns the value of a key, which is empty if there is none.
func (p property) get(key string) property {
	for pair := range slices.Chunk(p.Children, 2) {
		if len(pair) == 2 && pair[0].Text == key {
			return pair[1]
		}
	}
	return property{}
}

func (p property) number() int {
	n, _ := strconv.ParseInt(strings.TrimSpace(p.Text), 10, 32) // what is missing is 0
	return int(n)
}

// readPropertyList reads what "clang --analyze" writes by default, from start, and returns how
// far it got. Files are named only at the end, so a list that is broken has no whole warning.
func (r *reader) readPropertyList(start int) (int, error) {
	decoder := xml.NewDecoder(strings.NewReader(r.text[start:]))
	var list property
	if err := decoder.Decode(&list); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(syntax.Msg)
		}
		return int(decoder.InputOffset()), fmt.Errorf("malformed XML: %w", err)
	}
	for _, root := range list.Children {
		r.recognised = r.recognised || slices.ContainsFunc(root.Children, func(key property) bool { return key.Text == "diagnostics" })
		files := root.get("files").Children
		place := func(p property, message string) Place {
			at := p.get("location")
			file, _ := element(files, new(whole(at.get("file").number())))
			return Place{file.Text, at.get("line").number(), at.get("col").number(), p.get(message).Text}
		}
		for _, p := range root.get("diagnostics").Children {
			d := Diagnostic{Tool: "clang", Rule: p.get("check_name").Text, Place: place(p, "description")}
			for _, step := range p.get("path").Children {
				if step.get("kind").Text == "event" {
					d.Trace = append(d.Trace, place(step, "message"))
				}
			}
			r.Diagnostics = append(r.Diagnostics, d)
		}
	}
	return int(decoder.InputOffset()), nil
}
