package prove

// This file summarises how many bytes a function surely writes through a pointer parameter before
// it returns. That is a forward must-analysis of each function. Across recursion it is the greatest
// fixed point, which holds of every call that returns, by induction on the depth of the calls below it.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// output is a parameter, by its index in Params.
type output struct {
	function  *icfg.Function
	parameter int
}

// extent says how many bytes are written from where a parameter points, unless it is null.
type extent struct {
	always int64
	// onSuccess holds unless the result is one of failures.
	onSuccess int64
	failures  []icfg.Operand
}

// vacuous is the extent at a point that no run gets to.
const vacuous = farthest

func (p *Prover) extentOf(wanted output) extent {
	const mostTogether = 256 // the callees beyond these count as writing nothing
	if known, ok := p.extents[wanted]; ok {
		return known
	}
	supposed, order := map[output]extent{wanted: {always: vacuous}}, []output{wanted}
	ofCallee := func(o output) int64 {
		if known, ok := p.extents[o]; ok {
			return known.always
		}
		if _, ok := supposed[o]; !ok && len(order) < mostTogether {
			supposed[o], order = extent{always: vacuous}, append(order, o)
		}
		return supposed[o].always
	}
	for changed := true; changed; {
		changed = false
		for i := 0; i < len(order); i++ {
			found := p.findExtent(order[i], ofCallee)
			changed = changed || found.always != supposed[order[i]].always
			supposed[order[i]] = found
		}
	}
	maps.Copy(p.extents, supposed)
	return supposed[wanted]
}

func (p *Prover) findExtent(o output, ofCallee func(output) int64) extent {
	f, r := o.function, o.function.Params[o.parameter]
	spoils := func(n *icfg.Node) bool {
		mayBeGarbage := n.Kind == icfg.Copy || n.Kind == icfg.Store && p.mayBeUnassigned(f, n.Args[1])
		return n.Dst == r || mayBeGarbage && holds(n.Args[0], r)
	}
	if f.Model || f.IsExternal() || f.Regs[r].ByValue || f.Regs[r].Width != p.width || slices.ContainsFunc(f.Nodes, spoils) {
		return extent{}
	}
	graph, before := p.infoOf(f).returning, slices.Repeat([]int64{vacuous}, len(f.Nodes))
	before[f.Entry().Index] = 0
	for changed := true; changed; {
		changed = false
		for _, n := range graph.Order {
			after := p.extentAfter(n, r, before[n.Index], ofCallee)
			for _, next := range n.Succs {
				if after := max(after, p.extentOnEdge(n, next, r)); after < before[next.Index] && !findsZero(n, next, r) && !p.neverReturns(n) {
					before[next.Index], changed = after, true
				}
			}
		}
	}
	e, limit := extent{always: vacuous}, firstReadUnwritten(graph.Order, r, before)
	returns := slices.DeleteFunc(slices.Clone(graph.Order), func(n *icfg.Node) bool { return n.Kind != icfg.Return || before[n.Index] == vacuous })
	for _, n := range returns {
		before[n.Index] = min(before[n.Index], limit)
		e.always, e.onSuccess = min(e.always, before[n.Index]), max(e.onSuccess, before[n.Index])
	}
	for _, n := range returns {
		switch {
		case before[n.Index] == e.onSuccess:
		case len(n.Args) > 0 && n.Args[0].Kind == icfg.Constant:
			e.failures = append(e.failures, n.Args[0])
		default:
			return extent{always: e.always}
		}
	}
	return e
}

// firstReadUnwritten returns the lowest offset from r that some nodes may load before it is written.
// A store there may put back what was read, as one to a bit-field does with the bits beside it.
func firstReadUnwritten(nodes []*icfg.Node, r icfg.Reg, before []int64) int64 {
	first := int64(vacuous)
	for _, n := range nodes {
		if n.Kind == icfg.Load && holds(n.Args[0], r) && n.Offset+int64(n.Func.Regs[n.Dst].Width/8) > before[n.Index] {
			first = min(first, max(n.Offset, before[n.Index]))
		}
	}
	return first
}

// mayCopyOver reports whether a call of f may, by any name, copy over an aggregate at pointer. That
// would hand on the members that have had no assignment, whatever was written before.
func (p *Prover) mayCopyOver(f *icfg.Function, pointer value) bool {
	r := p.reachOf(f)
	return (r.copies || r.callsPointers || r.runsOther) &&
		slices.ContainsFunc(pointer.referents, func(r referent) bool { return !isScalar(r.object.site.Type) })
}

// mayBeUnassigned reports whether an operand is a variable that some path reads before it assigns it.
func (p *Prover) mayBeUnassigned(f *icfg.Function, o icfg.Operand) bool {
	return o.Kind == icfg.InRegister && f.Regs[o.Reg].Name != "" && slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool {
		return n.Kind == icfg.Undefine && n.Dst == o.Reg && p.infoOf(f).liveness().IsLive(n.Succs[0], n.Dst)
	})
}

// extentAfter returns how many bytes from r are written after n, given how many were before.
func (p *Prover) extentAfter(n *icfg.Node, r icfg.Reg, bytes int64, ofCallee func(output) int64) int64 {
	switch callee := p.calleeOf(n); {
	case n.Kind == icfg.Store && holds(n.Args[0], r) && n.Offset <= bytes && bytes != vacuous:
		return max(bytes, n.Offset+int64(n.Args[1].Width/8))
	case callee != nil:
		for i := range min(len(callee.Params), len(n.Args)-1) {
			if holds(n.Args[i+1], r) {
				bytes = max(bytes, ofCallee(output{callee, i}))
			}
		}
	}
	return bytes
}

// extentOnEdge returns how many bytes from r are written where a branch on the result of a call has
// found that it succeeded.
func (p *Prover) extentOnEdge(branch, next *icfg.Node, r icfg.Reg) int64 {
	if branch.Kind != icfg.Branch || branch.Args[0].Kind != icfg.InRegister || branch.Args[1].Kind != icfg.Constant || branch.Succs[0] == branch.Succs[1] {
		return 0
	}
	info := p.infoOf(branch.Func)
	before := info.Preds(branch)
	if len(before) != 1 || before[0].Kind != icfg.ReturnSite || before[0].Dst != branch.Args[0].Reg {
		return 0
	}
	call := info.Preds(before[0])[0]
	f, i := p.calleeOf(call), slices.IndexFunc(call.Args, func(o icfg.Operand) bool { return holds(o, r) })
	if !isDefinedByUser(f) || i < 1 || i > len(f.Params) || p.infoOf(f).resultWidth != branch.Args[0].Width {
		return 0
	}
	// This looks no further down, so that it needs no fixed point.
	e, known := p.ownExtents[output{f, i - 1}]
	if !known {
		p.ownExtents[output{f, i - 1}] = extent{}
		e = p.findExtent(output{f, i - 1}, func(output) int64 { return 0 })
		p.ownExtents[output{f, i - 1}] = e
	}
	if slices.ContainsFunc(e.failures, func(failure icfg.Operand) bool {
		isTaken := term.Binary(branch.Op, term.Const(failure.Width, failure.Value), term.Const(failure.Width, branch.Args[1].Value))
		return semantics.IsFalse(isTaken) != (next == branch.Succs[0])
	}) {
		return 0
	}
	return e.onSuccess
}

// noteOutputs applies the summary of a call that has returned. It tells only that bytes have been
// assigned, and not what with.
func (s *state) noteOutputs(call *icfg.Node, args []value) {
	f, result := s.calleeOf(call), call.Succs[0].Dst
	if s.claim.Kind != semantics.Uninitialised || !s.claim.AssignedOnly || f == nil || s.claim.Copied && s.mayStoreGarbage(f) {
		return
	}
	if f.Model {
		s.noteInput(f, args)
		return
	}
	for i := range min(len(f.Params), len(args)-1) {
		pointer := args[i+1]
		if !isLocal(pointer) || s.mayCopyOver(f, pointer) {
			continue
		}
		e, name := s.extentOf(output{f, i}), f.Regs[f.Params[i]].Name
		if e.always > 0 && e.always != vacuous {
			s.noteOutput(pointer, e.always, term.Bool(true), fmt.Sprintf("%s always writes *%s", f.Name, name))
		}
		if e.onSuccess <= e.always || result == icfg.NoReg || s.registers[result].bits.Width() != s.infoOf(f).resultWidth {
			continue
		}
		succeeds := term.Bool(true)
		for _, failure := range e.failures {
			succeeds = term.And(succeeds, term.Not(term.Eq(s.registers[result].bits, term.Const(failure.Width, failure.Value))))
		}
		s.noteOutput(pointer, e.onSuccess, succeeds, fmt.Sprintf("%s writes *%s unless its result says otherwise", f.Name, name))
	}
}

// noteInput lets a buffer that the library fills, as read does, count as outside memory for a
// claim about a register. What is computed from its bytes has then been assigned.
func (s *state) noteInput(f *icfg.Function, args []value) {
	contract := semantics.ContractOf(f)
	if contract == nil || contract.Does(semantics.Copy) || s.claim.Variable == "" {
		return
	}
	for i, v := range args {
		if p := contract.Operand(f, i); p.Use.Has(semantics.Write) && p.Size != 0 && p.Size < len(args) {
			for _, r := range v.referents {
				known := s.status(r.object)
				known.holdsInput = len(v.referents) == 1
				s.statuses[r.object] = known
			}
		}
	}
}

func (s *state) noteOutput(pointer value, bytes int64, when *term.Term, reason string) {
	if s.hasStored(rangeAt(pointer, bytes)) {
		// The call was followed, and what it stored is known.
		stored, _ := s.recall(rangeAt(pointer, bytes))
		when = term.And(when, stored.unread)
	}
	s.relyOn(reason, nil, func() {
		noteElement(pointer, bytes)
		s.extendPrefix(pointer, s.word(bytes), when)
	})
}
