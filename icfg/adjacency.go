package icfg

import "math"

// Infinite is the distance to what cannot be reached.
const Infinite = math.MaxInt32

// plus adds distances. A finite sum stays finite: nested calls can make the
// shortest path exponentially long.
func plus(a, b int32) int32 {
	if a == Infinite || b == Infinite {
		return Infinite
	}
	return int32(min(int64(a)+int64(b), Infinite-1))
}

type edge struct{ from, to, length int32 }

// adjacency holds edges grouped by the vertex that they leave.
type adjacency struct {
	start []int32
	arcs  []arc
}

type arc struct{ to, length int32 }

func newAdjacency(vertices int, edges []edge) adjacency {
	a := adjacency{start: make([]int32, vertices+2), arcs: make([]arc, len(edges))}
	for _, e := range edges {
		a.start[e.from+2]++
	}
	for v := 2; v < len(a.start); v++ {
		a.start[v] += a.start[v-1]
	}
	for _, e := range edges {
		a.arcs[a.start[e.from+1]] = arc{e.to, e.length}
		a.start[e.from+1]++
	}
	return a
}

// reverse turns every edge round, in place.
func reverse(edges []edge) []edge {
	for i, e := range edges {
		edges[i] = edge{e.to, e.from, e.length}
	}
	return edges
}

// predecessors returns the edges of f turned round, over Node.Index.
func predecessors(f *Function) adjacency {
	edges := make([]edge, 0, len(f.Nodes))
	for _, n := range f.Nodes {
		for _, s := range n.Succs {
			edges = append(edges, edge{s.Index, n.Index, 1})
		}
	}
	return newAdjacency(len(f.Nodes), edges)
}

func (a *adjacency) from(v int32) []arc { return a.arcs[a.start[v]:a.start[v+1]] }

// spread marks what root leads to without passing a marked vertex, and calls
// visit, unless it is nil, for each vertex that it marks.
func (a *adjacency) spread(root int32, seen []bool, visit func(int32)) {
	a.spreadAlong(root, seen, nil, visit)
}

// spreadAlong is spread over the edges that follows accepts, or all if it is nil.
func (a *adjacency) spreadAlong(root int32, seen []bool, follows func(from, to int32) bool, visit func(int32)) {
	if seen[root] {
		return
	}
	seen[root] = true
	for work := []int32{root}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if visit != nil {
			visit(v)
		}
		for _, next := range a.from(v) {
			if !seen[next.to] && (follows == nil || follows(v, next.to)) {
				seen[next.to] = true
				work = append(work, next.to)
			}
		}
	}
}

// shortest returns each vertex's distance from the nearest root.
func (a *adjacency) shortest(roots []int32) []int32 {
	q := newFrontier(len(a.start) - 2)
	for _, root := range roots {
		q.offer(root, 0)
	}
	for v, ok := q.settle(); ok; v, ok = q.settle() {
		for _, next := range a.from(v) {
			q.offer(next.to, plus(q.distance[v], next.length))
		}
	}
	return q.distance
}

// frontier is the queue of Dijkstra's algorithm. It is written out because
// container/heap would box every entry.
type frontier struct {
	distance []int32
	heap     []int64 // a distance above a vertex
}

func newFrontier(vertices int) *frontier {
	q := &frontier{distance: make([]int32, vertices)}
	for v := range q.distance {
		q.distance[v] = Infinite
	}
	return q
}

// offer notes that some path to v has the given length.
func (q *frontier) offer(v, length int32) {
	if length >= q.distance[v] {
		return
	}
	q.distance[v] = length
	q.heap = append(q.heap, int64(length)<<32|int64(v))
	for i := len(q.heap) - 1; i > 0 && q.heap[i] < q.heap[(i-1)/2]; i = (i - 1) / 2 {
		q.heap[i], q.heap[(i-1)/2] = q.heap[(i-1)/2], q.heap[i]
	}
}

// settle returns the nearest vertex that it has not yet returned.
func (q *frontier) settle() (int32, bool) {
	for len(q.heap) > 0 {
		top, last := q.heap[0], len(q.heap)-1
		q.heap[0] = q.heap[last]
		q.heap = q.heap[:last]
		for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
			if child+1 < last && q.heap[child+1] < q.heap[child] {
				child++
			}
			if q.heap[i] <= q.heap[child] {
				break
			}
			q.heap[i], q.heap[child] = q.heap[child], q.heap[i]
		}
		if v := int32(top); q.distance[v] == int32(top>>32) {
			return v, true
		}
	}
	return 0, false
}
