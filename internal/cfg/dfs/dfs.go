// Package dfs is depth-first search over a graph that is given as successor lists:
// the numbering of Tarjan, "Depth-First Search and Linear Graph Algorithms" (1972).
// It is apart from package cfg so that package icfg can use it too.
package dfs

// Forest is the result of a search. Vertices are numbers from zero. It is immutable.
type Forest struct {
	// Postorder holds the vertices that were reached, each after its descendants.
	Postorder []int32

	entered, left []int32 // by vertex, from one clock; 0 if it was not reached
	isHead        []bool
}

// Search visits what each of roots leads to, in turn. index numbers the vertices,
// below size. It uses no recursion, so a graph may be of any depth.
func Search[V any](size int, roots []V, index func(V) int32, successors func(V) []V) *Forest {
	f := &Forest{Postorder: make([]int32, 0, size), entered: make([]int32, size), left: make([]int32, size), isHead: make([]bool, size)}
	type visit struct {
		vertex  int32
		pending []V
	}
	var path []visit
	var clock int32
	enter := func(v V) {
		switch i := index(v); {
		case f.entered[i] == 0:
			clock++
			f.entered[i] = clock
			path = append(path, visit{i, successors(v)})
		case f.left[i] == 0:
			f.isHead[i] = true
		}
	}
	for _, root := range roots {
		enter(root)
		for len(path) > 0 {
			top := &path[len(path)-1]
			if len(top.pending) > 0 {
				next := top.pending[0]
				top.pending = top.pending[1:]
				enter(next)
				continue
			}
			clock++
			f.left[top.vertex] = clock
			f.Postorder = append(f.Postorder, top.vertex)
			path = path[:len(path)-1]
		}
	}
	return f
}

// Reached reports whether some root leads to v.
func (f *Forest) Reached(v int32) bool { return f.entered[v] != 0 }

// IsAncestor reports whether v was reached, and u is v or above it in its tree. An
// edge from v to such a u is a back edge, and every cycle has one.
func (f *Forest) IsAncestor(u, v int32) bool {
	return f.Reached(v) && f.entered[u] <= f.entered[v] && f.left[v] <= f.left[u]
}

// IsHead reports whether a back edge leads to v.
func (f *Forest) IsHead(v int32) bool { return f.isHead[v] }
