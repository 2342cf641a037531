package icfg

// BackEdges names edges of a function such that every cycle has one, whether or
// not it has a single entry. It is immutable, and safe for concurrent use.
//
// A long jump counts as a back edge, and the node after a SetJump as a head.
type BackEdges struct {
	// By node, when a depth-first search entered and left it.
	entered, left []int32
	head          []bool
}

// Loops finds the back edges of f.
func Loops(f *Function) *BackEdges {
	size := len(f.Nodes)
	b := &BackEdges{entered: make([]int32, size), left: make([]int32, size), head: make([]bool, size)}
	type visit struct {
		node *Node
		next int
	}
	var path []visit
	var clock int32
	enter := func(n *Node) {
		if b.entered[n.Index] == 0 {
			clock++
			b.entered[n.Index] = clock
			path = append(path, visit{node: n})
		} else if len(path) > 0 && b.left[n.Index] == 0 {
			b.head[n.Index] = true
		}
	}
	for _, root := range f.Nodes {
		if root.Is(SetJump) {
			b.head[root.Succs[0].Index] = true
		}
		for enter(root); len(path) > 0; {
			top := &path[len(path)-1]
			if top.next < len(top.node.Succs) {
				top.next++
				enter(top.node.Succs[top.next-1])
				continue
			}
			clock++
			b.left[top.node.Index] = clock
			path = path[:len(path)-1]
		}
	}
	return b
}

// IsHead reports whether a back edge leads to n.
func (b *BackEdges) IsHead(n *Node) bool { return b.head[n.Index] }

// IsBackEdge reports whether the step from one node to the next, which is in the
// analysed function, closes a loop.
func (b *BackEdges) IsBackEdge(from, to *Node) bool {
	if from.Is(LongJump) {
		return true
	}
	return from.Func == to.Func && from.Kind != Return && (from.Kind != Call || to.Kind == ReturnSite) &&
		b.entered[to.Index] <= b.entered[from.Index] && b.left[from.Index] <= b.left[to.Index]
}
