package icfg

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// WriteDOT draws functions for Graphviz, each as a cluster of its nodes. Call
// edges are dashed and return edges dotted. A callee that is not among functions
// is one oval, and the edges that only opaque code takes are left out.
func (g *Graph) WriteDOT(w io.Writer, functions []*Function) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "digraph icfg {\n  node [shape=box, fontname=monospace];\n")
	returns := map[*Function][]*Node{} // has a key for each function that is drawn
	for _, f := range functions {
		returns[f] = nil
		fmt.Fprintf(out, "  subgraph cluster_%d {\n    label=%s;\n", f.Index, quoteDOT(f.Name))
		for _, n := range f.Nodes {
			fmt.Fprintf(out, "    n%d [label=%s];\n", n.ID, quoteDOT(fmt.Sprintf("%d: %s\n%s", n.Index, n, n.Pos)))
			if n.Kind == Return {
				returns[f] = append(returns[f], n)
			}
		}
		for _, n := range f.Nodes {
			for i, label := range edgeLabels(n) {
				fmt.Fprintf(out, "    n%d -> n%d [label=%s];\n", n.ID, n.Succs[i].ID, quoteDOT(label))
			}
		}
		fmt.Fprint(out, "  }\n")
	}
	ovals := map[*Function]bool{}
	for _, f := range functions {
		for _, n := range f.Nodes {
			if n.Kind != Call {
				continue
			}
			for _, callee := range g.Callees(n) {
				exits, drawn := returns[callee]
				if !drawn && !ovals[callee] {
					ovals[callee] = true
					fmt.Fprintf(out, "  n%d [label=%s, shape=oval];\n", callee.Entry().ID, quoteDOT(callee.Name))
				}
				fmt.Fprintf(out, "  n%d -> n%d [style=dashed];\n", n.ID, callee.Entry().ID)
				for _, exit := range exits {
					fmt.Fprintf(out, "  n%d -> n%d [style=dotted];\n", exit.ID, n.Succs[0].ID)
				}
			}
		}
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

// edgeLabels returns a label for each successor of n.
func edgeLabels(n *Node) []string {
	if n.Kind == Branch {
		return []string{"true", "false"}
	}
	labels := make([]string, len(n.Succs))
	if n.Kind == Switch {
		labels[0] = "default"
		for _, c := range n.Cases {
			labels[c.Succ] = strings.TrimPrefix(labels[c.Succ]+", "+c.values(), ", ")
		}
	}
	return labels
}

// quoteDOT returns a DOT string that displays as text. Graphviz expands both
// backslash escapes and HTML entities in a label.
func quoteDOT(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range text { // an invalid byte becomes U+FFFD
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '&':
			b.WriteString("&amp;")
		case r == '\n':
			b.WriteString(`\n`)
		case unicode.IsControl(r):
			b.WriteRune(unicode.ReplacementChar)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
