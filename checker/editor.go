package checker

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// editor collects what the checkers add, and then links it into the program.
type editor struct {
	program       *icfg.Program
	pointerWidth  uint8
	before, after map[*icfg.Node][]*Code
	sites         []*icfg.Site
	functions     []*icfg.Function
	lists         *lists
}

func newEditor(p *icfg.Program) *editor {
	return &editor{program: p, pointerWidth: uint8(8 * p.PointerSize), before: map[*icfg.Node][]*Code{}, after: map[*icfg.Node][]*Code{}}
}

func (e *editor) apply() {
	p := e.program
	p.Sites, p.Functions = append(p.Sites, e.sites...), append(p.Functions, e.functions...)
	for _, f := range p.Functions {
		e.dropDeadCode(f)
		e.link(f)
	}
	p.Number()
}

// dropDeadCode removes the ghost code of f whose result nothing reads, and the blocks that this empties.
func (e *editor) dropDeadCode(f *icfg.Function) {
	var all []*Code
	for _, n := range f.Nodes {
		all = append(append(all, e.before[n]...), e.after[n]...)
	}
	uses := map[icfg.Reg]int{}
	count := func(n *icfg.Node, change int) {
		for _, arg := range n.Args {
			if arg.Kind == icfg.InRegister {
				uses[arg.Reg] += change
			}
		}
	}
	for i := 0; i < len(all); i++ {
		for _, s := range all[i].steps {
			if count(s.node, 1); s.block != nil {
				all = append(all, s.block)
			}
		}
	}
	if len(all) > 0 {
		count(f.Nodes[len(f.Nodes)-1], 1) // in a ghost function, it returns a ghost value
	}
	isDead := func(s step) bool {
		if s.block != nil {
			return len(s.block.steps) == 0
		}
		return isPure(s.node) && uses[s.node.Dst] == 0
	}
	for changed := true; changed; {
		changed = false
		for _, c := range slices.Backward(all) {
			for i, s := range slices.Backward(c.steps) {
				if isDead(s) {
					count(s.node, -1)
					c.steps, changed = slices.Delete(c.steps, i, i+1), true
				}
			}
		}
	}
}

func isPure(n *icfg.Node) bool {
	return n.Kind == icfg.Move || n.Kind == icfg.Assign && !semantics.MayFault(n) || n.Is(icfg.Offset) || n.Is(icfg.SameObject)
}

// link puts the ghost code of f between its nodes.
func (e *editor) link(f *icfg.Function) {
	before := map[*icfg.Node][]*icfg.Node{}
	for _, n := range f.Nodes {
		if ghosts := chain(stepsOf(e.before[n]), n); len(ghosts) > 0 {
			before[n] = ghosts
		}
	}
	nodes := make([]*icfg.Node, 0, len(f.Nodes))
	for _, n := range f.Nodes {
		for i, next := range n.Succs {
			n.Succs[i] = first(before[next], next)
		}
		nodes = append(append(nodes, before[n]...), n)
		if steps := stepsOf(e.after[n]); len(steps) > 0 {
			ghosts := chain(steps, n.Succs[0])
			n.Succs[0], nodes = ghosts[0], append(nodes, ghosts...)
		}
	}
	f.Nodes = nodes
}

func stepsOf(codes []*Code) (steps []step) {
	for _, c := range codes {
		steps = append(steps, c.steps...)
	}
	return steps
}

// chain gives the nodes of some steps their successors, so that they lead to last, and returns them in order.
func chain(steps []step, last *icfg.Node) (nodes []*icfg.Node) {
	for i, s := range steps {
		next := last
		if i+1 < len(steps) {
			next = steps[i+1].node
		}
		s.node.Succs, nodes = []*icfg.Node{next}, append(nodes, s.node)
		if s.block == nil {
			continue
		}
		end := next
		if s.loops {
			end = s.node
		}
		block := chain(s.block.steps, end)
		s.node.Succs, nodes = []*icfg.Node{block[0], next}, append(nodes, block...)
	}
	return nodes
}

func first(nodes []*icfg.Node, otherwise *icfg.Node) *icfg.Node {
	if len(nodes) > 0 {
		return nodes[0]
	}
	return otherwise
}
