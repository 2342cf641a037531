package triage

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// source is one file of the program, which units may have read under several names.
type source struct {
	name     string
	elements []string // of its absolute path
	text     string
	nodes    []*icfg.Node
}

// sources finds the program's files by the paths that reports have for them.
type sources struct {
	all     []*source
	matches map[string]match
}

type match struct {
	source *source
	common int // elements at the end of both paths
	err    error
}

func elementsOf(name string) []string {
	return slices.DeleteFunc(strings.Split(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/"), func(e string) bool { return e == "" || e == ".." })
}

func absolute(name string) string {
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return name
}

func newSources(program *icfg.Program, warnings []Warning) *sources {
	s := &sources{matches: map[string]match{}}
	byPath, byName := map[string]*source{}, map[string]*source{}
	for _, f := range program.Files {
		full := absolute(f.Name)
		if byPath[full] == nil {
			byPath[full] = &source{name: f.Name, elements: elementsOf(full), text: f.Text}
			s.all = append(s.all, byPath[full])
		}
		byName[f.Name] = byPath[full]
	}
	for _, n := range program.Nodes {
		if file := byName[n.Pos.File]; file != nil && !n.Func.Model && !n.Func.IsExternal() {
			file.nodes = append(file.nodes, n)
		}
	}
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
	if m.err == nil && m.source.isNot(name) {
		m = match{err: fmt.Errorf("%s is not in the program, whose %s is another file", name, m.source.name)}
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
	wanted, here := elementsOf(name), elementsOf(absolute(name))
	for _, file := range s.all {
		switch common := commonEnd(wanted, file.elements, equal); {
		case slices.Equal(here, file.elements):
			return match{source: file, common: len(here)}
		case common > best.common:
			best = match{source: file, common: common}
		case common > 0 && common == best.common && best.err == nil:
			best.err = fmt.Errorf("%s may be %s or %s; run the analyser with longer paths, or run Lutra in its folder", name, best.source.name, file.name)
		}
	}
	return best
}

// isNot reports whether name exists here, and is a different text.
func (f *source) isNot(name string) bool {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > 64<<20 || f.text == "" || absolute(name) == absolute(f.name) {
		return false
	}
	theirs, err := os.ReadFile(name)
	ours, ourErr := os.ReadFile(f.name)
	return err == nil && ourErr == nil && strings.TrimSpace(decode(theirs)) != strings.TrimSpace(decode(ours))
}

// settleRivals gives a file to the better of two reported paths that have one root, such
// as src/util.c and tests/util.c.
func (s *sources) settleRivals(reported map[string]match) {
	names := slices.Sorted(maps.Keys(reported))
	for _, name := range names {
		m, mine := reported[name], elementsOf(name)
		for _, other := range names {
			rival := reported[other]
			if m.err != nil || rival.err != nil || rival.source != m.source || m.common >= len(mine) || rival.common <= m.common {
				continue
			}
			if theirs := elementsOf(other); len(theirs) > 1 && (mine[0] == theirs[0] || !isRooted(name) && !isRooted(other)) {
				s.matches[name] = match{err: fmt.Errorf("%s is not in the program, whose %s is the report's %s", name, m.source.name, other)}
			}
		}
	}
}

func isRooted(name string) bool {
	return strings.IndexAny(name, `/\`) == 0 || strings.Index(name, ":") == 1
}

// statementAt returns the nodes of every statement that has a part on a line.
func (f *source) statementAt(line int) []*icfg.Node {
	var nodes []*icfg.Node
	for _, n := range f.nodes {
		if int(n.Pos.Line) == line || int(n.FirstLine) <= line && line <= int(n.LastLine) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// functionsAround returns those that start last before a line: several, if units share the file.
func (f *source) functionsAround(line int) []*icfg.Function {
	var found []*icfg.Function
	var nearest int32
	for _, n := range f.nodes {
		start := n.Func.Pos.Line
		if start > nearest && int(start) <= line {
			nearest, found = start, nil
		}
		if start == nearest && !slices.Contains(found, n.Func) {
			found = append(found, n.Func)
		}
	}
	return found
}

// lines returns the text from one line to another.
func (f *source) lines(first, last int) string {
	all := strings.Split(f.text, "\n")
	last = max(0, min(last, len(all)))
	return strings.Join(all[max(0, min(first-1, last)):last], "\n")
}

func (f *source) textOf(nodes []*icfg.Node) string {
	first, last := nodes[0].FirstLine, nodes[0].LastLine
	for _, n := range nodes {
		first, last = min(first, n.FirstLine), max(last, n.LastLine)
	}
	return f.lines(int(first), int(last))
}
