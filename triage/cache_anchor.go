package triage

// A witness names what it assumes by "file:line", as in "the allocation at a.c:12 fails". This file
// follows those places when lines move. A wrong guess does no harm, since the witness is then run.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/triage/internal/pattern"
)

// anchor is a line, by what stays when it moves.
type anchor struct {
	// Function is the last that starts at or before the line, and Offset the distance from there.
	Function string
	Offset   int
	// Text is the line's fingerprint, without a function.
	Text string
}

var placeInText = pattern.New(`([^\s:/\\(]+):(\d{1,9})\b`)

// anchoring finds anchors in the sources of a build.
type anchoring struct{ sources *sources }

func newAnchoring(r *roots) *anchoring { return &anchoring{r.sources} }

// anchorsOf returns those of the places that e names.
func (a *anchoring) anchorsOf(e *cacheEntry) map[string]anchor {
	texts := []string{e.Detail}
	if e.Witness != nil {
		for _, assumed := range e.Witness.Assumes {
			texts = append(texts, assumed.Site)
		}
	}
	anchors := map[string]anchor{}
	for _, place := range placeInText().FindAllStringSubmatch(strings.Join(texts, " "), -1) {
		line, _ := strconv.Atoi(place[2]) // it has at most nine digits
		for _, file := range a.sources.byBase[baseOf(place[1])] {
			at := anchor{Offset: line, Text: a.sources.texts.Fingerprint(file.Path, line, "")}
			for _, e := range a.sources.extentsOf(file) {
				if e.first <= line {
					at.Function, at.Offset = e.function.Name, line-e.first
				}
			}
			if _, known := anchors[place[0]]; !known || len(file.StatementAt(line)) > 0 {
				anchors[place[0]] = at
			}
		}
	}
	return anchors
}

// moved gives the places in a text their lines of today.
func (a *anchoring) moved(text string, anchors map[string]anchor) string {
	return placeInText().ReplaceAllStringFunc(text, func(place string) string {
		name, _, _ := strings.Cut(place, ":")
		at, known := anchors[place]
		for _, file := range a.sources.byBase[baseOf(name)] {
			if line := a.lineOf(file, at); known && line > 0 {
				return fmt.Sprintf("%s:%d", name, line)
			}
		}
		return place
	})
}

// lineOf returns the line with the anchor's text that is nearest to its old offset, or else the one at
// that offset. It returns 0 if the file does not have its function.
func (a *anchoring) lineOf(file *source.File, at anchor) int {
	const farthest = 500
	line := at.Offset
	if at.Function != "" {
		extents := a.sources.extentsOf(file)
		i := slices.IndexFunc(extents, func(e extent) bool { return e.function.Name == at.Function })
		if i < 0 {
			return 0
		}
		line += extents[i].first
	}
	for distance := range farthest {
		for _, other := range []int{line + distance, line - distance} {
			if a.sources.texts.Fingerprint(file.Path, other, "") == at.Text {
				return other
			}
		}
	}
	return line
}

func (a *anchoring) movedWitness(e *cacheEntry) *lutra.Witness {
	w := *e.Witness
	w.Assumes = slices.Clone(w.Assumes)
	for i, assumed := range w.Assumes {
		w.Assumes[i].Site = a.moved(assumed.Site, e.Anchors)
	}
	return &w
}
