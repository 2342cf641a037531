package merge

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// The limits of one summary.
const (
	mostReturns   = 2 // from the frames of the state
	deepestCallee = 3
	// mostDeltas are kept apart, beside one for each successor of the entry.
	mostDeltas = 16
	// stepsPerNode, times the size of a region, is how many nodes all deltas together may run.
	stepsPerNode = 4
)

// encoder makes the summary of the region at which one state stands.
type encoder struct {
	*merger
	*summary
	state *symbolic.State
	mmu   *memory.MMU

	// stages has the nodes to run in each frame of the state, from the innermost, and joins the
	// nodes among or just after those at which deltas were joined.
	stages [][]*icfg.Node
	joins  []map[*icfg.Node]bool
	// callDepth counts the callees that are running, and joinsInCallees the joins within any.
	callDepth, joinsInCallees int
	joining                   *icfg.Function // in which deltas are being joined
	// hasFreed says that a return has ended the life of some stack objects.
	hasFreed     bool
	deltas, fuel int
	work         int64
}

type edge = semantics.Exit[*delta]

// summarise encodes twice. The first time finds where paths can be joined. The second goes no
// further than that, since each branch beyond would only cost the summary more exits and more
// conditions for its use.
func (g *merger) summarise(s *symbolic.State) *summary {
	stages := [][]*icfg.Node{g.regionAt(s.Node()).nodes}
	for f := s.Frame().Caller(); f != nil && len(stages) <= mostReturns; f = f.Caller() {
		stages = append(stages, g.regionAt(f.Node().Succs[0]).nodes)
	}
	whole := g.encode(s, stages)
	if stages = whole.leadingToJoins(); len(stages) == 0 {
		whole.exits, whole.guards = nil, nil
		return whole.summary
	}
	return g.encode(s, stages).summary
}

func (g *merger) encode(s *symbolic.State, stages [][]*icfg.Node) *encoder {
	n := s.Node()
	e := &encoder{merger: g, summary: &summary{entry: n}, state: s, mmu: g.x.Memory(s), stages: stages}
	e.deltas, e.fuel = 1, stepsPerNode*(g.regionSize+len(n.Succs))
	frame := s.Frame()
	for deltas := []*delta{{e: e, frame: frame}}; len(deltas) > 0; frame = frame.Caller() {
		deltas = e.encodeFrame(frame, deltas)
	}
	g.x.Charge(encodingCost * e.work)
	return e
}

// encodeFrame runs the next stage, and returns the deltas that go on in the caller.
func (e *encoder) encodeFrame(frame *symbolic.Frame, deltas []*delta) (returned []*delta) {
	stage := len(e.joins)
	e.joins = append(e.joins, map[*icfg.Node]bool{})
	var edges []edge
	if nodes := e.stages[stage]; len(nodes) > 0 {
		edges = e.run(nodes, deltas...)
	} else {
		for _, d := range deltas {
			edges = append(edges, edge{To: frame.Node().Succs[0], Memory: d})
		}
	}
	var ends []*icfg.Node
	at := map[*icfg.Node][]*delta{}
	for _, edge := range edges {
		d, n := edge.Memory, edge.To
		if n.Kind == icfg.Return && len(edges) > 1 && stage+1 < len(e.stages) && e.leave(d, n, e.readCaller(frame, stage)) {
			d.frame, d.calls = frame.Caller(), nil
			returned = append(returned, d)
			continue
		}
		if at[n] == nil {
			ends = append(ends, n)
		}
		at[n] = append(at[n], d)
	}
	for _, n := range ends {
		for _, d := range e.partition(n, at[n]) {
			e.addExit(d, n, stage)
		}
	}
	e.hasFreed = e.hasFreed || e.function(frame.Node().Func).hasObjects
	return returned
}

// run encodes nodes of one function. Each edge that it returns has a destination.
func (e *encoder) run(nodes []*icfg.Node, deltas ...*delta) []edge {
	return semantics.Encode(semantics.Region[value, *delta]{
		Nodes: nodes, Partition: e.partition, Divert: e.divert,
		// No node that may fault is admitted.
		Check: func(*delta, *icfg.Node, []value) semantics.Obligations { return nil },
	}, deltas...).Exits
}

// divert stops d short of a node that it may not run, and runs a call.
func (e *encoder) divert(d *delta, n *icfg.Node) (edges []edge, diverted bool) {
	e.work++
	stop := []edge{{From: n, To: n, Memory: d}}
	isEntry := n == e.entry && d.steps == 0
	// Once all paths have met, the next branch starts a region of its own.
	isOver := e.callDepth == 0 && e.deltas == 1
	// To stop among stacked labels would make a path of each, where the engine makes one of all.
	if n.Kind != icfg.Nop {
		isOver = isOver || e.fuel <= 0 || e.deltas > mostDeltas+len(e.entry.Succs)
		e.fuel--
	}
	if !isEntry && (isOver || n.Kind == icfg.Return || !e.mayPass(n)) {
		return stop, true
	}
	if n.Kind == icfg.Call {
		if edges = e.call(d, n); edges == nil {
			return stop, true
		}
		return edges, true
	}
	if !e.admits(d, n) {
		return stop, true
	}
	e.notePassed(d, n)
	return nil, false
}

// call returns the edges by which the paths of a callee come back, or nil unless all of them do.
func (e *encoder) call(d *delta, n *icfg.Node) []edge {
	callee, site := n.Callee(), n.Succs[0]
	if e.callDepth == deepestCallee || len(callee.Nodes) > e.regionSize || !isEncodable(callee.Entry()) || !e.writesBeforeReading(callee) {
		return nil
	}
	deltas, joins := e.deltas, e.joinsInCallees
	inner := d.Clone()
	e.deltas = deltas // it takes the place of d
	inner.frame, inner.registers = nil, nil
	for i, param := range callee.Params {
		inner.set(param, d.Operand(n, i+1).Value)
	}
	if e.callDepth == 0 && e.isCounted(n) {
		inner.calls = append(inner.calls, n)
	}
	e.notePassed(inner, n)
	e.callDepth++
	edges := e.run(e.regionAt(callee.Entry()).nodes, inner)
	e.callDepth--
	for i, edge := range edges {
		back := edge.Memory
		if edge.To.Kind != icfg.Return || !e.leave(back, edge.To, n) {
			e.deltas, e.joinsInCallees = deltas, joins
			return nil
		}
		result := back.registers
		back.frame, back.registers = d.frame, slices.Clone(d.registers)
		for _, b := range result {
			back.set(b.register, b.value)
		}
		edges[i].From, edges[i].To = n, site
	}
	if e.joinsInCallees > joins {
		e.noteJoin(site, 0)
	}
	return edges
}

func (e *encoder) writesBeforeReading(f *icfg.Function) bool {
	return !slices.ContainsFunc(e.function(f).live.In(f.Entry()), func(r icfg.Reg) bool { return !slices.Contains(f.Params, r) })
}

// leave runs a Return, if it may, after which the registers of d are just the result of the call.
func (e *encoder) leave(d *delta, ret, call *icfg.Node) bool {
	site := call.Succs[0]
	fits := site.Dst == icfg.NoReg || len(ret.Args) > 0 && ret.Args[0].Width == site.Func.Regs[site.Dst].Width
	if !fits || !e.mayPass(ret) {
		return false
	}
	e.notePassed(d, ret)
	var result []binding
	if site.Dst != icfg.NoReg {
		result = append(result, binding{site.Dst, d.Operand(ret, 0).Value})
	}
	d.registers = result
	return true
}

// noteJoin notes that so many deltas have gone into others at n.
func (e *encoder) noteJoin(n *icfg.Node, gone int) {
	e.deltas -= gone
	if e.callDepth > 0 {
		e.joinsInCallees++
	} else {
		e.joins[len(e.joins)-1][n] = true
	}
}

// leadingToJoins returns the stages without the nodes from which no join was reached.
func (e *encoder) leadingToJoins() (stages [][]*icfg.Node) {
	for stage, joins := range slices.Backward(e.joins) {
		if len(stages) == 0 && len(joins) == 0 {
			continue
		}
		leads := map[*icfg.Node]bool{}
		for _, n := range slices.Backward(e.stages[stage]) {
			leads[n] = slices.ContainsFunc(n.Succs, func(next *icfg.Node) bool {
				return leads[next] || joins[next] || next.Kind == icfg.Return && len(stages) > 0
			})
		}
		stages = slices.Insert(stages, 0, slices.DeleteFunc(slices.Clone(e.stages[stage]), func(n *icfg.Node) bool { return !leads[n] }))
	}
	return stages
}
