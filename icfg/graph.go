package icfg

import (
	"iter"
	"slices"
	"sync"
)

// CallStack is a place in a run: the node that is about to execute, and then the
// Call node of each enclosing frame, innermost first.
type CallStack = iter.Seq[*Node]

// Resolver says which functions a node may enter when it does not name one. It
// is asked about indirect calls and opaque nodes, and must leave none out.
// Nodes that are given the very same slice share their edges, which keeps the
// graph small. The graph adds what [Unseen] lets opaque code call.
//
// A resolver may also have a method MayLeave(call *Node) bool, which says whether an
// indirect call may enter unseen code.
type Resolver interface {
	Callees(call *Node) []*Function
}

// IsOpaque reports whether n stands for code that Lutra cannot see: an External
// or Unsupported node, or a model's refusal. Such code may call back into the
// program, exit, or long-jump; after a refusal, the model may return.
func (n *Node) IsOpaque() bool { return n.Kind == External || n.Kind == Unsupported || n.Is(Refuse) }

// Is reports whether n is an Intrinsic node that performs p.
func (n *Node) Is(p Primitive) bool { return n.Kind == Intrinsic && n.Primitive == p }

// Graph is the interprocedural control-flow graph of a program. It has every
// edge that a real run may take, so what it cannot reach is unreachable. It is
// immutable, and safe for concurrent use.
//
// Its vertices are the nodes, then a landing for each function, where a long
// jump into that function arrives, and then the callee sets.
type Graph struct {
	program  *Program
	resolver Resolver
	unseen   *Unseen
	sets     []calleeSet
	// Two of sets: what unseen code may call, and what a library may.
	byName, byLibrary int32
	setOf             []int32   // by node: an index into sets, or -1
	memberOf          [][]int32 // by function: the sets that hold it
	jumps             bool      // some node is a SetJump or a LongJump
	opaque            bool      // some node is opaque

	// By vertex, the length of the shortest way out of its invocation: by a
	// return, and by a long jump.
	toReturn, toJump []int32
	// The edges that never leave an invocation, except to enter a callee.
	forward, backward adjacency

	callers []func() []*Node // by function, computed on first use
}

// calleeSet is the functions that some nodes may enter.
type calleeSet struct {
	functions []*Function
	nodes     []*Node
	// open says that it has every function whose address is taken. Nothing is then known
	// of the pointer, which may have come from outside and lead to code that is not here.
	open bool
	// byName says that it is what unseen code may call.
	byName bool
}

// NewGraph builds the graph of p. With a nil resolver, an indirect call may enter
// any function whose address is taken, whatever its type.
func NewGraph(p *Program, r Resolver) *Graph {
	g := &Graph{program: p, resolver: r, unseen: NewUnseen(p), setOf: make([]int32, len(p.Nodes)), memberOf: make([][]int32, len(p.Functions))}
	if r == nil {
		r = addressTaken(p.functionsWhere(func(f *Function) bool { return f.AddressTaken }))
	}
	g.resolve(r)
	g.summarise()
	g.connect()
	g.callers = make([]func() []*Node, len(p.Functions))
	for i := range g.callers {
		g.callers[i] = sync.OnceValue(func() []*Node { return g.findCallers(i) })
	}
	return g
}

type addressTaken []*Function

func (all addressTaken) Callees(*Node) []*Function { return all }

// resolve gives each call and each opaque node its callee set.
func (g *Graph) resolve(r Resolver) {
	type identity struct {
		first  **Function
		length int
		kind   Kind
	}
	p := g.program
	orExit := func(mayCall func(*Function) bool) []*Function {
		return p.functionsWhere(func(f *Function) bool { return mayCall(f) || f.Name == "exit" })
	}
	byUnseen, byLibrary := orExit(g.unseen.MayCall), orExit(g.unseen.LibraryMayCall)
	g.byName, g.byLibrary = 0, 1
	g.sets = []calleeSet{{functions: byUnseen, byName: true}, {functions: byLibrary}}
	known, taken := map[identity]int32{}, countAddressTaken(p.Functions)
	for _, n := range p.Nodes {
		g.setOf[n.ID] = -1
		g.jumps = g.jumps || n.Is(SetJump) || n.Is(LongJump)
		g.opaque = g.opaque || n.IsOpaque()
		var functions []*Function
		switch f := n.Callee(); {
		case f != nil:
			functions = p.Functions[f.Index : f.Index+1 : f.Index+1]
		case n.Kind == Call || n.IsOpaque():
			functions = r.Callees(n)
		default:
			continue
		}
		key := identity{length: len(functions), kind: n.Kind}
		if len(functions) > 0 {
			key.first = &functions[0]
		}
		set, ok := known[key]
		if !ok {
			set = int32(len(g.sets))
			known[key] = set
			if n.IsUnseen() {
				functions = union(functions, byUnseen)
			} else if n.IsOpaque() {
				functions = union(functions, byLibrary)
			}
			g.sets = append(g.sets, calleeSet{functions: functions, open: countAddressTaken(functions) == taken, byName: n.IsUnseen()})
			for _, f := range functions {
				g.memberOf[f.Index] = append(g.memberOf[f.Index], set)
			}
		}
		g.setOf[n.ID] = set
		g.sets[set].nodes = append(g.sets[set].nodes, n)
	}
}

func union(a, b []*Function) []*Function {
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(f, g *Function) int { return f.Index - g.Index })
	return slices.Compact(all)
}

func countAddressTaken(functions []*Function) (count int) {
	for _, f := range functions {
		if f.AddressTaken {
			count++
		}
	}
	return count
}

// mayLeave reports whether n may call a function that is not part of the program, as
// through a parameter at a start in the middle.
func (g *Graph) mayLeave(n *Node) bool {
	return n.Kind == Call && n.Callee() == nil && g.sets[g.setOf[n.ID]].open
}

// entersUnseenCode reports whether n may call, through a pointer, code that can name the
// program's functions. A program with a main gets such a pointer only from unseen code,
// which has those edges already, or at a start in the middle.
func (g *Graph) entersUnseenCode(n *Node) bool {
	if n.Kind != Call || n.Callee() != nil {
		return false
	}
	if r, ok := g.resolver.(interface{ MayLeave(*Node) bool }); ok {
		return r.MayLeave(n)
	}
	return g.mayLeave(n) && (g.program.Start == nil || !n.Func.Model && (!g.unseen.IsClosed() || len(g.Callees(n)) == 0))
}

func (g *Graph) landing(f *Function) int32 { return int32(len(g.program.Nodes) + f.Index) }

func (g *Graph) setVertex(set int32) int32 {
	return int32(len(g.program.Nodes)+len(g.program.Functions)) + set
}

func (g *Graph) vertices() int { return int(g.setVertex(int32(len(g.sets)))) }

// Program returns the program that g describes.
func (g *Graph) Program() *Program { return g.program }

// Unseen returns what unseen code may do to the program.
func (g *Graph) Unseen() *Unseen { return g.unseen }

// Resolver returns what NewGraph was given, so that an analysis which served as
// one can be used again.
func (g *Graph) Resolver() Resolver { return g.resolver }

// Callees returns the functions that n, a call or an opaque node, may enter.
// The caller must not modify the slice.
func (g *Graph) Callees(n *Node) []*Function {
	if set := g.setOf[n.ID]; set >= 0 {
		return g.sets[set].functions
	}
	return nil
}

// Callers returns the calls and the opaque nodes that may enter f, in order of
// ID. The caller must not modify the slice.
func (g *Graph) Callers(f *Function) []*Node { return g.callers[f.Index]() }

func (g *Graph) findCallers(function int) []*Node {
	var nodes []*Node
	for _, set := range g.memberOf[function] {
		nodes = append(nodes, g.sets[set].nodes...)
	}
	slices.SortFunc(nodes, func(a, b *Node) int { return int(a.ID - b.ID) })
	return slices.Compact(nodes)
}

// CanReturn reports whether a call of f may come back.
func (g *Graph) CanReturn(f *Function) bool { return g.toReturn[f.Entry().ID] != Infinite }

// MayLongJump reports whether a call of f may end in a long jump. Opaque code
// counts only in a program that uses setjmp or longjmp.
func (g *Graph) MayLongJump(f *Function) bool { return g.toJump[f.Entry().ID] != Infinite }

// Reachable returns the functions that may run during a call of from, itself
// included, in order of Index.
func (g *Graph) Reachable(from *Function) []*Function {
	seen := make([]bool, g.vertices())
	g.forward.spread(from.Entry().ID, seen, nil)
	var found []*Function
	for _, f := range g.program.Functions {
		if seen[f.Entry().ID] {
			found = append(found, f)
		}
	}
	return found
}
