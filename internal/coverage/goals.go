package coverage

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// Kind says what a Goal is.
type Kind uint8

// The kinds of goal.
const (
	Function Kind = iota
	Line
	Branch
)

// Goal is something to cover. It is met when any of its Nodes runs.
type Goal struct {
	Kind Kind
	File string
	Line int
	// Name is that of a function.
	Name string
	// Decision numbers the decisions on a line, and Arm the ways out of one: true and
	// then false, or the default and then the cases.
	Decision, Arm int
	Nodes         []*icfg.Node
}

// String returns a name such as "a.c:12 branch 0.1".
func (g Goal) String() string {
	switch g.Kind {
	case Function:
		return fmt.Sprintf("%s:%d function %s", g.File, g.Line, g.Name)
	case Branch:
		return fmt.Sprintf("%s:%d branch %d.%d", g.File, g.Line, g.Decision, g.Arm)
	}
	return fmt.Sprintf("%s:%d", g.File, g.Line)
}

// Map holds the goals of a program.
type Map struct {
	// Program is the copy to which the nodes of the goals belong.
	Program *icfg.Program
	// Goals are in order of file and line. A header's static function has a copy in
	// each unit, and they share their goals.
	Goals []Goal
	at    [][]int // by Node.ID, the goals that it meets
}

type goalKey struct {
	file, name    string
	line          int
	kind          Kind
	decision, arm int
}

// NewMap finds the goals of p in the files for which counts holds.
func NewMap(p *icfg.Program, counts func(file string) bool) *Map {
	m := &Map{Program: splitEdges(p)}
	labels := labelLines(p.Files)
	nodes := map[goalKey][]*icfg.Node{}
	add := func(key goalKey, at icfg.Pos, n *icfg.Node) {
		if key.file, key.line = at.File, int(at.Line); key.line > 0 && counts(key.file) {
			nodes[key] = append(nodes[key], n)
		}
	}
	for _, f := range m.Program.UserFunctions() {
		if f.IsExternal() {
			continue
		}
		add(goalKey{kind: Function, name: f.Name}, f.Pos, f.Entry())
		decisions := map[icfg.Pos]int{}
		for _, n := range f.Nodes {
			if !n.Implicit && (n.Kind != icfg.Nop || !labels[icfg.Pos{File: n.Pos.File, Line: n.Pos.Line}]) {
				add(goalKey{kind: Line}, n.Pos, n)
			}
			if isDecision(n) {
				line := icfg.Pos{File: n.Pos.File, Line: n.Pos.Line}
				for arm, next := range n.Succs {
					add(goalKey{kind: Branch, name: f.Name, decision: decisions[line], arm: arm}, n.Pos, next)
				}
				decisions[line]++
			}
		}
	}
	for key, all := range nodes {
		m.Goals = append(m.Goals, Goal{key.kind, key.file, key.line, key.name, key.decision, key.arm, all})
	}
	slices.SortFunc(m.Goals, func(a, b Goal) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), a.Decision-b.Decision, a.Arm-b.Arm)
	})
	m.renumberDecisions()
	m.at = make([][]int, len(m.Program.Nodes))
	for i, g := range m.Goals {
		for _, n := range g.Nodes {
			m.at[n.ID] = append(m.at[n.ID], i)
		}
	}
	return m
}

// labelLines finds the lines that hold only the label of a goto. Such a line can be a
// target, but it has no code to cover, and gcov does not count a jump to it.
func labelLines(files []icfg.File) map[icfg.Pos]bool {
	label := regexp.MustCompile(`^\s*(\w+)\s*:\s*;?\s*(/[/*].*)?$`)
	lines := map[icfg.Pos]bool{}
	for _, f := range files {
		for i, text := range strings.Split(f.Text, "\n") {
			if m := label.FindStringSubmatch(text); m != nil && m[1] != "default" {
				lines[icfg.Pos{File: f.Name, Line: int32(i + 1)}] = true
			}
		}
	}
	return lines
}

// renumberDecisions tells apart those of several functions on one line.
func (m *Map) renumberDecisions() {
	var last Goal
	for i := range m.Goals {
		g := &m.Goals[i]
		if g.Kind != Branch {
			continue
		}
		if g.Decision = 0; g.File == last.File && g.Line == last.Line {
			if g.Decision = last.Decision; g.Arm == 0 {
				g.Decision++
			}
		}
		last = *g
	}
}

// At returns the indices of the goals that n meets.
func (m *Map) At(n *icfg.Node) []int { return m.at[n.ID] }
