// Package audit tests the prover's facts about a whole program against concrete runs. It looks at
// every node that a run executes, and checks each fact that speaks of it.
package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Family is a kind of fact.
type Family string

// The families.
const (
	Returning Family = "a call never returns"
	Targets   Family = "the targets and callers of a call"
	Pointers  Family = "a pointer is not null"
	Values    Family = "the values of a number"
	Writes    Family = "what a call may write"
	Outputs   Family = "what a call always writes"
	Aliasing  Family = "which accesses may overlap"
	Relations Family = "the invariants of a struct"
)

// Families lists them all.
func Families() []Family {
	return []Family{Returning, Targets, Pointers, Values, Writes, Outputs, Aliasing, Relations}
}

// Auditor watches runs of one program.
type Auditor struct {
	// Checks counts how often a fact of each family said something of a run.
	Checks map[Family]int64

	ctx        context.Context
	prover     *prove.Prover
	violations map[string]bool
	facts      []*nodeFacts // by Node.ID
	// allowed are the stores that a call has been seen to allow for, and overlapping the accesses that may alias.
	allowed     map[storeInCall]bool
	overlapping map[[2]*icfg.Node]bool
	run
}

// run is what belongs to one.
type run struct {
	steps    int64
	previous *icfg.Node
	calls    []*call
	objects  map[uint64]*history // by ID
}

// call is one that is under way.
type call struct {
	node      *icfg.Node
	began     int64
	arguments []memory.Value
	// hasStored says that the callee has itself stored to a member.
	hasStored bool
}

// nodeFacts are those that the prover has of one node.
type nodeFacts struct {
	// valid and nullable are the operands that point into objects, and that do unless they are zero.
	valid, nullable []int
	value           prove.Invariant
	parameters      []prove.Invariant
	relations       prove.Relations
}

// New analyses the program. It fails only if ctx ends.
func New(ctx context.Context, program *icfg.Program, prover *prove.Prover) (*Auditor, error) {
	a := &Auditor{
		Checks: map[Family]int64{}, ctx: ctx, prover: prover, violations: map[string]bool{}, facts: make([]*nodeFacts, len(program.Nodes)),
		allowed: map[storeInCall]bool{}, overlapping: map[[2]*icfg.Node]bool{},
	}
	return a, prover.Analyse(ctx)
}

// Begin returns what a run that is about to start must call before each node.
func (a *Auditor) Begin() (visit func(*symbolic.State)) {
	a.run = run{objects: map[uint64]*history{}}
	return a.visit
}

// Violations describes, once each, the facts that did not hold.
func (a *Auditor) Violations() []string { return slices.Sorted(maps.Keys(a.violations)) }

func (a *Auditor) check(family Family, holds bool, n *icfg.Node, fact func() string) {
	a.Checks[family]++
	if !holds {
		a.violations[fmt.Sprintf("%s: %s: it is not so that %s", n.Pos, family, fact())] = true
	}
}

func (a *Auditor) visit(s *symbolic.State) {
	n := s.Node()
	a.steps++
	a.afterPrevious(s)
	a.previous = n
	if !n.Func.Model {
		a.checkOperands(s, n)
	}
	switch n.Kind {
	case icfg.Call:
		c := &call{node: n, began: a.steps}
		for i := range n.Args {
			c.arguments = append(c.arguments, operand(s, n, i))
		}
		a.calls = append(a.calls, c)
	case icfg.Load:
		a.checkLoad(s, n)
	case icfg.Store, icfg.Copy, icfg.Fill:
		a.checkStore(s, n)
	}
}

// afterPrevious checks what the last node has brought about.
func (a *Auditor) afterPrevious(s *symbolic.State) {
	n, last, depth := s.Node(), a.previous, s.Frame().Depth()
	if n.Kind == icfg.ReturnSite && depth < len(a.calls) {
		a.checkReturn(s, a.calls[depth])
	}
	a.calls = a.calls[:min(depth, len(a.calls))] // a long jump ends several
	switch {
	case last == nil:
	case last.Kind == icfg.Alloc:
		if o := s.Frame().Register(last.Dst).Object(); o != nil {
			a.objects[o.ID()] = &history{born: a.steps}
		}
	case last.Kind == icfg.Load && !last.Func.Model:
		a.checkValue(last, a.factsOf(last).value, s.Frame().Register(last.Dst), last.Func.Regs[last.Dst].Width)
	case last.Kind == icfg.Call && n == n.Func.Entry() && !n.Func.Model:
		holds := a.prover.MayRun(last, n.Func)
		if last.Func.Model {
			holds = a.prover.MayBeEntered(n.Func)
		}
		a.check(Targets, holds, last, func() string { return "this call cannot run " + n.Func.Name })
		for i, invariant := range a.factsOf(n).parameters {
			r := n.Func.Params[i]
			a.checkValue(n, invariant, s.Frame().Register(r), n.Func.Regs[r].Width)
		}
	}
}

func (a *Auditor) factsOf(n *icfg.Node) *nodeFacts {
	if facts := a.facts[n.ID]; facts != nil {
		return facts
	}
	// If ctx ends there are no more facts, and the run ends too.
	facts := &nodeFacts{}
	for i, o := range n.Args {
		if o.Kind != icfg.InRegister {
			continue
		}
		if mayBeZero, mayBeNumber := a.prover.Nullness(n, i); !mayBeZero {
			facts.valid = append(facts.valid, i)
		} else if !mayBeNumber {
			facts.nullable = append(facts.nullable, i)
		}
	}
	if n.Kind == icfg.Load || n.Kind == icfg.Return {
		facts.value, _ = a.prover.ValueInvariant(a.ctx, n, 0)
	}
	if n.Kind == icfg.Load {
		facts.relations, _ = a.prover.RelationsAt(a.ctx, n)
	}
	for i := 0; n == n.Func.Entry() && i < len(n.Func.Params); i++ {
		invariant, _ := a.prover.ValueInvariant(a.ctx, n, i+1)
		facts.parameters = append(facts.parameters, invariant)
	}
	a.facts[n.ID] = facts
	return facts
}

// operand returns zero for the address of a static object: see target.
func operand(s *symbolic.State, n *icfg.Node, i int) memory.Value {
	if o := n.Args[i]; o.Kind == icfg.InRegister {
		return s.Frame().Register(o.Reg)
	}
	return memory.Value{}.WithBits(n.Args[i].Value)
}

func (a *Auditor) checkOperands(s *symbolic.State, n *icfg.Node) {
	facts := a.factsOf(n)
	for _, i := range facts.valid {
		a.check(Pointers, !isNull(operand(s, n, i), n.Args[i].Width), n, func() string { return fmt.Sprintf("operand %d of %q points into an object", i, n) })
	}
	for _, i := range facts.nullable {
		v := operand(s, n, i)
		a.check(Pointers, !isNull(v, n.Args[i].Width) || v.Bits() == 0, n, func() string { return fmt.Sprintf("operand %d of %q is zero or points into an object", i, n) })
	}
	if n.Kind == icfg.Return && len(n.Args) > 0 && n.Args[0].Kind != icfg.SiteAddress && n.Args[0].Kind != icfg.FuncAddress {
		a.checkValue(n, facts.value, operand(s, n, 0), n.Args[0].Width)
	}
}

func (a *Auditor) checkValue(n *icfg.Node, invariant prove.Invariant, v memory.Value, width uint8) {
	if invariant.Holds != nil && v.IsPlain() {
		a.check(Values, isTrue(invariant.Holds(term.Const(width, v.Bits()))), n, func() string { return invariant.Text })
	}
}

// isNull allows for a pointer that has been through an integer, which the engine may hold as its address.
func isNull(v memory.Value, width uint8) bool {
	return v.IsPlain() && isTrue(semantics.IsNull(term.Const(width, v.Bits())))
}

func isTrue(t *term.Term) bool { return t.IsConst() && t.Value() != 0 }

func (a *Auditor) checkReturn(s *symbolic.State, c *call) {
	if c.node.Func.Model || c.node.Succs[0] != s.Node() {
		return
	}
	a.check(Returning, !a.prover.NeverReturns(c.node), c.node, func() string { return "this call never returns" })
	for i, v := range c.arguments {
		if !v.IsPlainPointer() {
			continue
		}
		if size := a.prover.AlwaysWrites(c.node, i); size > 0 {
			holds := a.historyOf(v.Object().ID()).isWrittenSince(c.began, v.Bits(), uint64(size))
			a.check(Outputs, holds, c.node, func() string { return fmt.Sprintf("this call writes %d bytes through argument %d", size, i) })
		}
	}
}
