package triage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// task is a warning in terms of the program, and the work on it.
type task struct {
	*Finding
	kind  symbolic.FaultKind
	nodes []*icfg.Node // the statement
	// checks are those of nodes that can have the fault.
	checks []*icfg.Node
	// unchecked, if set, says why the warning could be true though no check fails. It can
	// then be refuted only if the statement never runs.
	unchecked string
	// uncheckedNodes, if it is set, are the only nodes that unchecked is about.
	uncheckedNodes []*icfg.Node
	// arguments are operands of calls that must not be null either, and passesNull says
	// that those are what the warning is about.
	arguments  map[*icfg.Node][]int
	passesNull bool
	variable   string // the register that is said to be uninitialised
	// meant, if it is set, are the only nodes at which a fault confirms the warning, and
	// pointer is what a proof may confine itself to.
	meant     []*icfg.Node
	pointer   *prove.Pointer
	leak      *leakSites
	waypoints [][]*icfg.Node

	// fromMain says that searches start at main, and so that a witness is a real run.
	fromMain bool
	attempts []*attempt
}

// relatedKinds gives the other kinds as which the engine may meet the defect that a warning
// means. Such a fault does not confirm the warning, but keeps it from being refuted.
func relatedKinds(kind symbolic.FaultKind) []symbolic.FaultKind {
	switch kind {
	case symbolic.NullDereference:
		return []symbolic.FaultKind{symbolic.InvalidPointer}
	case symbolic.OutOfBounds, symbolic.Uninitialised, symbolic.InvalidPointer, symbolic.ReadOnlyWrite:
		all := []symbolic.FaultKind{symbolic.OutOfBounds, symbolic.InvalidPointer, symbolic.NullDereference, symbolic.UseAfterFree, symbolic.ReadOnlyWrite}
		return slices.DeleteFunc(all, func(other symbolic.FaultKind) bool { return other == kind })
	case symbolic.UseAfterFree:
		return []symbolic.FaultKind{symbolic.InvalidFree, symbolic.InvalidPointer}
	case symbolic.InvalidFree:
		return []symbolic.FaultKind{symbolic.UseAfterFree}
	case symbolic.SignedOverflow:
		return []symbolic.FaultKind{symbolic.Division}
	}
	return nil
}

var errNoCode = errors.New("the program has no code on this line; check that the analyser had the same source and macros")

// locate fills in what the warning means, or says why it cannot be judged.
func (c *run) locate(q *task) error {
	w := q.Warning
	if w.File == "" || w.Line <= 0 {
		return errors.New("the report gives no file and line for this warning")
	}
	m := c.sources.find(w.File)
	if m.err != nil {
		c.warn(m.err.Error())
		return m.err
	}
	if q.Source, q.kind = m.source.name, w.Kind; q.kind == "" {
		return errors.New("this is no kind of fault that Lutra checks for; \"lutra reach --line\" tells whether the line runs")
	}
	q.nodes, q.waypoints = m.source.statementAt(w.Line), c.waypointsOf(w)
	if q.kind == symbolic.Leak {
		return c.locateLeak(q, m.source)
	}
	if len(q.nodes) == 0 {
		return errNoCode
	}
	text := m.source.textOf(q.nodes)
	switch name := w.variable(); {
	case q.kind == symbolic.NullDereference:
		c.findArguments(q)
		q.findPointer()
	case q.kind == symbolic.UseAfterFree:
		q.findDangling()
	case q.kind != symbolic.Uninitialised || name == "":
	case readsRegister(q.nodes, name):
		q.findVariable(name)
	case !strings.Contains(text, name):
		q.unchecked = "the statement does not mention " + name
	}
	q.checks = slices.DeleteFunc(slices.Clone(q.nodes), func(n *icfg.Node) bool { return !c.canFault(q, n) })
	if len(q.checks) == 0 {
		return fmt.Errorf("nothing in this statement is checked for %s; if the fault would be in a callee, \"lutra check\" looks there", q.kind)
	}
	if q.unchecked == "" {
		q.unchecked = c.uncheckedCase(q, text)
	}
	return nil
}

func readsRegister(nodes []*icfg.Node, name string) bool {
	return registersNamed(nodes, name) != nil &&
		!slices.ContainsFunc(nodes[0].Func.Nodes, func(n *icfg.Node) bool { return n.Site != nil && n.Site.Name == name })
}

func (c *run) findArguments(q *task) {
	position, passes := q.Warning.nullArgument()
	q.arguments, q.passesNull = map[*icfg.Node][]int{}, passes
	for _, n := range q.nodes {
		operands := prove.PointerArguments(n, c.width)
		if !passes {
			operands = slices.DeleteFunc(prove.UsedByLibrary(n, c.width), func(i int) bool { return n.Args[i].Kind == icfg.Constant })
		} else if f := n.Callee(); position > 0 && f != nil && !f.ReturnsObject && !f.IsExternal() {
			operands = slices.DeleteFunc(operands, func(i int) bool { return i != position })
		}
		if len(operands) > 0 {
			q.arguments[n] = operands
		}
	}
	if passes && len(q.arguments) == 0 {
		q.unchecked = "no call here takes that pointer"
	}
}

// canFault reports whether n is checked for the warning's kind of fault.
func (c *run) canFault(q *task, n *icfg.Node) bool {
	callee := n.Callee()
	callsModel := func(words ...string) bool {
		return callee != nil && callee.Model && slices.ContainsFunc(words, func(word string) bool { return strings.Contains(callee.Name, word) })
	}
	accesses := n.Kind == icfg.Load || n.Kind == icfg.Store || n.Kind == icfg.Copy || n.Kind == icfg.Fill
	usesPointer := accesses || n.Kind == icfg.Call && (callee == nil || len(prove.UsedByLibrary(n, c.width)) > 0)
	switch q.kind {
	case symbolic.NullDereference:
		return usesPointer && (n.Args[0].Kind != icfg.SiteAddress || n.Kind == icfg.Copy) || q.arguments[n] != nil
	case symbolic.OutOfBounds, symbolic.InvalidPointer:
		return usesPointer
	case symbolic.ReadOnlyWrite:
		return usesPointer && n.Kind != icfg.Load
	case symbolic.UseAfterFree:
		return usesPointer || len(prove.PointerArguments(n, c.width)) > 0 || n.Kind == icfg.Return && len(prove.HandedOn(n)) > 0
	case symbolic.InvalidFree:
		return n.Kind == icfg.Free && n.Site == nil || callsModel("free", "realloc")
	case symbolic.Uninitialised:
		return !n.Implicit && (n.Kind == icfg.Load || slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.InRegister }))
	case symbolic.Division:
		return n.Kind == icfg.Assign && term.OpUDiv <= n.Op && n.Op <= term.OpSRem || callsModel("div")
	case symbolic.Shift:
		return n.Kind == icfg.Assign && term.OpShl <= n.Op && n.Op <= term.OpAShr
	case symbolic.SignedOverflow:
		return n.Signed
	case symbolic.Assertion:
		return n.Is(icfg.Fail) || callsModel("assert", "reach_error", "__VERIFIER_error")
	case symbolic.Abort:
		return callsModel("abort")
	}
	return false
}

var (
	memberName = lazily(`(?:\w|[\])])\s*(?:\.|->)\s*([A-Za-z_]\w*)`)
	innerIndex = lazily(`\]\s*\[`)
	addressOf  = lazily(`&\s*\w+\s*\[`)
)

// uncheckedCase names a way in which the warning may be true that is no fault to the engine.
func (c *run) uncheckedCase(q *task, text string) string {
	has := func(op term.Op) bool {
		q.uncheckedNodes = slices.DeleteFunc(slices.Clone(q.nodes), func(n *icfg.Node) bool { return n.Kind != icfg.Assign || n.Op != op })
		return len(q.uncheckedNodes) > 0
	}
	switch q.kind {
	case symbolic.Division:
		if has(term.OpFDiv) {
			return "a floating-point division by zero is no fault"
		}
	case symbolic.SignedOverflow:
		if has(term.OpShl) {
			return "a left shift is not checked for overflow"
		}
	case symbolic.OutOfBounds:
		if why := sizeClaim(q); why != "" {
			return why
		}
		const inner = "an index that leaves an inner array but not the whole object is no fault"
		if text += "\n" + q.Warning.Message; innerIndex().MatchString(text) {
			return inner
		}
		for _, match := range memberName().FindAllStringSubmatch(text, -1) {
			if isAggregate, known := c.members()[match[1]]; isAggregate || !known {
				return inner
			}
		}
		if strings.Contains(q.Warning.Rule, "array-bounds") && addressOf().MatchString(text) {
			return "an address that is out of bounds is no fault until it is used"
		}
	}
	return ""
}

var (
	ofParameter = lazily(`(?i)stringop-over|(accessing|reading|writing) .*bytes? .*a region|array argument is too small`)
	ofLimit     = lazily(`(?i)bufferAccessOutOfBounds|specified (bound|size)|size argument`)
	takesLimit  = lazily(`snprintf|strn(cat|cmp|casecmp|len|dup)|strl(cpy|cat)|strftime|strxfrm|memc(hr|cpy)|gets|getcwd|read|recv`)
)

// sizeClaim is the unchecked spot of a warning that a call is promised more room than there is.
func sizeClaim(q *task) string {
	words := q.Warning.Rule + " " + q.Warning.Message
	for _, n := range q.nodes {
		switch f := n.Callee(); {
		case n.Kind != icfg.Call:
		case f == nil || !f.Model:
			if ofParameter().MatchString(words) || ofLimit().MatchString(words) {
				return "a buffer that is smaller than its callee expects is no fault on this line"
			}
		case takesLimit().MatchString(f.Name) && ofLimit().MatchString(words):
			return "a limit that exceeds its buffer is no fault until " + f.Name + " goes that far"
		}
	}
	return ""
}

// memberShapes says, for the name of each member of a known type, whether one of that
// name is or holds an array.
func memberShapes(program *icfg.Program) map[string]bool {
	members, seen := map[string]bool{}, map[*icfg.Type]bool{}
	var visit func(*icfg.Type)
	visit = func(t *icfg.Type) {
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		visit(t.Elem)
		for _, f := range t.Fields {
			members[f.Name] = members[f.Name] || f.Type == nil || f.Type.Kind >= icfg.Array
			visit(f.Type)
		}
	}
	for _, site := range program.Sites {
		visit(site.Type)
	}
	for _, f := range program.Functions {
		for _, r := range f.Regs {
			visit(r.Type)
		}
	}
	return members
}

// claim is what a local proof must show.
func (q *task) claim() prove.Claim {
	claim := prove.Claim{Kind: q.kind, Nodes: q.nodes, Variable: q.variable, AssignedOnly: q.variable != "", Pointer: q.pointer}
	switch {
	case len(q.uncheckedNodes) > 0:
		claim.Dead = q.uncheckedNodes
	case q.unchecked != "":
		claim.Kind = ""
	case q.passesNull:
		claim.Arguments = q.arguments
	case q.leak != nil:
		claim.Allocations, claim.NeverLost = q.leak.own, q.leak.mayBeCallers
	}
	return claim
}

func (q *task) functions() []*icfg.Function {
	var found []*icfg.Function
	for _, n := range q.nodes {
		if !slices.Contains(found, n.Func) {
			found = append(found, n.Func)
		}
	}
	return found
}
