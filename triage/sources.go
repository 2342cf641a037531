package triage

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/source"
)

// sources finds the program's files by the paths that reports have for them. Those may
// come from another checkout or another system, so neither path need end with the other.
type sources struct {
	// byBase has the files by their last element, in lower case.
	byBase  map[string][]*source.File
	matches map[string]match
	extents map[*source.File][]extent
	texts   *source.Texts
	// within, unless it is nil, is the only folder in which a report's paths are looked up.
	within *os.Root
}

type match struct {
	file   *source.File
	common int // elements at the end of both paths
	err    error
}

func elementsOf(name string) []string {
	return slices.DeleteFunc(strings.Split(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/"), func(e string) bool { return e == "" || e == ".." })
}

func baseOf(name string) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

func newSources(files []*source.File, warnings []Warning, within *os.Root) *sources {
	s := &sources{byBase: map[string][]*source.File{}, matches: map[string]match{}, extents: map[*source.File][]extent{}, within: within}
	var texts []icfg.File
	for _, f := range files {
		texts = append(texts, icfg.File{Name: f.Path, Text: f.Text})
		s.byBase[baseOf(f.Path)] = append(s.byBase[baseOf(f.Path)], f)
	}
	s.texts = source.NewTexts(texts)
	reported := map[string]match{}
	for _, w := range warnings {
		reported[w.File] = s.find(w.File)
	}
	s.settleRivals(reported)
	return s
}

// find returns the file whose path ends most like name.
func (s *sources) find(name string) match {
	m, known := s.matches[name]
	if known {
		return m
	}
	m = s.closest(name, func(a, b string) bool { return a == b })
	if m.common == 0 && (strings.Contains(name, `\`) || strings.Index(name, ":") == 1) {
		m = s.closest(name, strings.EqualFold)
	}
	if space := strings.LastIndexAny(name, " \t"); m.common == 0 && space >= 0 {
		m = s.find(name[space+1:]) // a log's prefix, such as the time
	}
	if m.err == nil && s.mayOpen(name) && isAnotherText(name, m.file) {
		m = match{err: fmt.Errorf("%s is not in the program, whose %s is another file", name, m.file.Names[0])}
	}
	s.matches[name] = m
	return m
}

func commonEnd(a, b []string, equal func(string, string) bool) int {
	n := 0
	for n < len(a) && n < len(b) && equal(a[len(a)-1-n], b[len(b)-1-n]) {
		n++
	}
	return n
}

func (s *sources) closest(name string, equal func(string, string) bool) match {
	best := match{err: fmt.Errorf("%s is not in the program, or holds none of its code; add it to the source files", name)}
	wanted, here := elementsOf(name), elementsOf(source.Abs(name))
	for _, file := range s.byBase[baseOf(name)] {
		elements := elementsOf(file.Path)
		switch common := commonEnd(wanted, elements, equal); {
		case slices.Equal(here, elements):
			return match{file: file, common: len(here)}
		case common > best.common:
			best = match{file: file, common: common}
		case common > 0 && common == best.common && best.err == nil:
			best.err = fmt.Errorf("%s may be %s or %s; run the analyser with longer paths, or run Lutra in its folder", name, best.file.Names[0], file.Names[0])
		}
	}
	return best
}

func (s *sources) mayOpen(name string) bool {
	if s.within == nil {
		return true
	}
	_, err := s.within.Stat(name)
	return err == nil
}

// isAnotherText reports whether name exists here, and differs from a file of the program.
func isAnotherText(name string, f *source.File) bool {
	const largest = 64 << 20
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest || f.Text == "" || source.Abs(name) == f.Path {
		return false
	}
	theirs, ours := textOf(name), textOf(f.Path)
	return theirs != nil && ours != nil && !bytes.Equal(theirs, ours)
}

// textOf returns nil for a file that cannot be read.
func textOf(name string) []byte {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	text, _ := source.Decode(data) // the text so far will do
	return append([]byte{}, bytes.TrimSpace(text)...)
}

// settleRivals gives a file to the better of two reported paths that have one root, such
// as src/util.c and tests/util.c.
func (s *sources) settleRivals(reported map[string]match) {
	namesOf := map[*source.File][]string{}
	for _, name := range slices.Sorted(maps.Keys(reported)) {
		if m := reported[name]; m.err == nil {
			namesOf[m.file] = append(namesOf[m.file], name)
		}
	}
	for file, names := range namesOf {
		for _, name := range names {
			m, mine := reported[name], elementsOf(name)
			for _, other := range names {
				if m.common >= len(mine) || reported[other].common <= m.common {
					continue
				}
				if theirs := elementsOf(other); len(theirs) > 1 && (mine[0] == theirs[0] || !isRooted(name) && !isRooted(other)) {
					s.matches[name] = match{err: fmt.Errorf("%s is not in the program, whose %s is the report's %s", name, file.Names[0], other)}
				}
			}
		}
	}
}

func isRooted(name string) bool {
	return strings.IndexAny(name, `/\`) == 0 || strings.Index(name, ":") == 1
}

// statementAt returns the nodes of every statement that has a part on the line of a step.
func (s *sources) statementAt(step Step) []*icfg.Node {
	if m := s.find(step.File); m.err == nil {
		return m.file.StatementAt(step.Line)
	}
	return nil
}

// fingerprint returns the Finding.Fingerprint of a warning.
func (s *sources) fingerprint(w Warning) string {
	m, name := s.find(w.File), ""
	if m.err != nil {
		return ""
	}
	if functions := s.functionsAround(Step{File: w.File, Line: w.Line}); len(functions) > 0 {
		name = functions[0].Name
	}
	return s.texts.Fingerprint(m.file.Path, w.Line, name)
}

// extent is the lines of a function, from its name to its last node.
type extent struct {
	function    *icfg.Function
	first, last int
}

// functionsAround returns those that hold the line of a step: several, if units share the file.
func (s *sources) functionsAround(step Step) (found []*icfg.Function) {
	m := s.find(step.File)
	if m.err != nil {
		return nil
	}
	extents := s.extentsOf(m.file)
	after, _ := slices.BinarySearchFunc(extents, step.Line+1, func(e extent, line int) int { return e.first - line })
	for _, e := range slices.Backward(extents[:after]) {
		if e.first != extents[after-1].first {
			break
		}
		// The closing brace has no node of its own if every path has returned before it.
		if step.Line <= e.last || after < len(extents) || step.Line <= strings.Count(m.file.Text, "\n")+1 {
			found = append(found, e.function)
		}
	}
	return found
}

func (s *sources) extentsOf(file *source.File) []extent {
	if s.extents[file] == nil {
		s.extents[file] = extentsIn(file)
	}
	return s.extents[file]
}

// extentsIn returns those of a file's functions, by their first line.
func extentsIn(file *source.File) (extents []extent) {
	for _, n := range file.Nodes {
		if len(extents) == 0 || extents[len(extents)-1].function != n.Func {
			extents = append(extents, extent{function: n.Func, first: int(n.Func.Pos.Line)})
		}
		_, last := source.Span(n)
		e := &extents[len(extents)-1]
		e.last = max(e.last, last)
	}
	slices.SortStableFunc(extents, func(a, b extent) int { return a.first - b.first })
	return extents
}
