package source

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Span returns the first and the last line of the statement that n belongs to. A
// statement here is a full expression or a declaration, so the condition of an if is
// one, without its body.
//
// Compilers, sanitizers and analysers disagree on which line of a long statement has a
// fault. So a fault at any node of a statement counts as a fault at each of its lines.
func Span(n *icfg.Node) (first, last int) {
	if n.FirstLine == 0 {
		return int(n.Pos.Line), int(n.Pos.Line)
	}
	return int(min(n.FirstLine, n.Pos.Line)), int(max(n.LastLine, n.Pos.Line))
}

// Spans reports whether the statement of n has a part on a line.
func Spans(n *icfg.Node, line int) bool {
	first, last := Span(n)
	return first <= line && line <= last
}

// StatementAt returns the nodes of every statement that has a part on a line, by ID.
func (f *File) StatementAt(line int) []*icfg.Node { return f.statements().at(line) }

// CodeAt returns the nodes that make a line run. Those on the other lines of its
// statement do not count, since one arm of a conditional may run and another never.
func (f *File) CodeAt(line int) []*icfg.Node {
	return slices.DeleteFunc(f.StatementAt(line), func(n *icfg.Node) bool { return n.Implicit || int(n.Pos.Line) != line })
}

// NoCode returns the error for a line that has no code, which names the nearest that do.
func (f *File) NoCode(line int) error {
	var before, after int
	for _, n := range f.Nodes {
		switch other := int(n.Pos.Line); {
		case n.Implicit:
		case other < line:
			before = max(before, other)
		case after == 0 || other < after:
			after = other
		}
	}
	hint := fmt.Sprintf("; the nearest are %d and %d", before, after)
	if before+after == 0 {
		hint = ""
	} else if before == 0 || after == 0 {
		hint = fmt.Sprintf("; the nearest is %d", before+after)
	}
	return fmt.Errorf("no code on this line%s", hint)
}

// spans finds statements by line. It groups the nodes of a statement, so that one of
// many lines and many nodes takes space for their sum, and not for their product.
type spans struct {
	nodes  map[span][]*icfg.Node
	onLine map[int][]span
	// long has the statements of more than mostListed lines, which onLine leaves out.
	long []span
}

type span struct{ first, last int }

// A #line directive can stretch a statement over any number of lines.
const mostListed = 256

func newSpans(nodes []*icfg.Node) *spans {
	s := &spans{nodes: map[span][]*icfg.Node{}, onLine: map[int][]span{}}
	for _, n := range nodes {
		var lines span
		lines.first, lines.last = Span(n)
		s.nodes[lines] = append(s.nodes[lines], n)
	}
	for lines := range s.nodes {
		if lines.last-lines.first > mostListed {
			s.long = append(s.long, lines)
			continue
		}
		for line := lines.first; line <= lines.last; line++ {
			s.onLine[line] = append(s.onLine[line], lines)
		}
	}
	return s
}

func (s *spans) at(line int) []*icfg.Node {
	var nodes []*icfg.Node
	for _, lines := range slices.Concat(s.onLine[line], s.long) {
		if lines.first <= line && line <= lines.last {
			nodes = append(nodes, s.nodes[lines]...)
		}
	}
	slices.SortFunc(nodes, func(a, b *icfg.Node) int { return cmp.Compare(a.ID, b.ID) })
	return nodes
}
