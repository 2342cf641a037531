package triage

import (
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/symbolic"
)

// A statement may have several faults of one kind, and a warning is about one. That out may
// be null in "out->n = *p" says nothing of a warning that p may be.

// describes reports whether what a search has found is the warning's defect.
func (q *task) describes(r lutra.Result) bool {
	switch f := r.Fault; {
	case q.isOfZeroDivisor() && !q.fromMain: // a real run that traps on the division must not be dismissed
		return strings.Contains(f.Detail, "zero")
	case q.kind == symbolic.UseAfterFree && f.Kind == symbolic.InvalidFree:
		return strings.Contains(f.Detail, "freed twice")
	case q.variable != "" && f.Kind == symbolic.Uninitialised:
		// The variable may have been copied from another, so only its neighbours count against it.
		return readsUnset(r.Witness, q.variable) || !slices.ContainsFunc(f.Node.Args, func(o icfg.Operand) bool {
			return o.Kind == icfg.InRegister && readsUnset(r.Witness, f.Node.Func.Regs[o.Reg].Name)
		})
	}
	return true
}

func (q *task) isOfZeroDivisor() bool {
	return q.kind == symbolic.Division && strings.Contains(strings.ToLower(q.Warning.Rule+q.Warning.Message), "zero")
}

func readsUnset(w *lutra.Witness, variable string) bool {
	for _, a := range w.Assumes {
		if a.Kind == symbolic.AssumesUninitialised && variable != "" && strings.HasSuffix(a.Site, " "+variable) {
			return true
		}
	}
	return false
}

// findVariable narrows a warning of an uninitialised variable to the reads of it.
func (q *task) findVariable(name string) {
	q.variable = name
	q.meant = slices.DeleteFunc(slices.Clone(q.nodes), func(n *icfg.Node) bool { return registersNamed([]*icfg.Node{n}, name) == nil })
}

// findDangling narrows a warning of a use after free to the variable that it names.
func (q *task) findDangling() {
	m := danglingPointer().FindStringSubmatch(q.Warning.Message)
	if m == nil || len(q.functions()) > 1 || !readsRegister(q.nodes, m[1]) {
		return
	}
	sources := registersNamed(q.nodes, m[1])
	if len(sources) > 1 {
		return
	}
	q.pointer = &prove.Pointer{Uses: map[*icfg.Node][]int{}, Variable: sources[0]}
	isDerived := derivedFrom(q.nodes, sources)
	for _, n := range q.nodes {
		for i, o := range n.Args {
			if isDerived(o) {
				q.pointer.Uses[n] = append(q.pointer.Uses[n], i)
			}
		}
		if q.pointer.Uses[n] != nil {
			q.meant = append(q.meant, n)
		}
	}
}

var (
	clangPointer    = lazily(`\((?:loaded from|from|via) (variable|field) '(\w+)'\)`)
	otherPointer    = lazily(`NULL [‘']([^’']+)[’']|dereference: (\w+)\.?$`)
	danglingPointer = lazily(`(?:of|[Pp]ointer|[Dd]ereferencing) [‘'](\w+)[’']`)
	identifier      = lazily(`^[A-Za-z_]\w*$`)
	memoryPath      = lazily(`^[(*]*[A-Za-z_]`)
)

// pointer returns what a warning of a null pointer calls it, if anything.
func (w Warning) pointer() (name string, isField bool) {
	if m := clangPointer().FindStringSubmatch(w.Message); m != nil {
		return m[2], m[1] == "field"
	}
	if m := otherPointer().FindStringSubmatch(w.Message); m != nil && memoryPath().MatchString(m[1]+m[2]) {
		return m[1] + m[2], false
	}
	return "", false
}

// findPointer narrows a warning of a null pointer to the uses of the one that it names.
func (q *task) findPointer() {
	if len(q.functions()) > 1 {
		return
	}
	name, isField := q.Warning.pointer()
	subject := prove.Pointer{Variable: icfg.NoReg}
	var sources []icfg.Reg
	switch {
	case name == "" && !q.passesNull:
		return
	case name == "":
		subject.Uses = q.pointerUses(func(icfg.Operand) bool { return true })
	case !isField && identifier().MatchString(name) && readsRegister(q.nodes, name):
		if sources = registersNamed(q.nodes, name); len(sources) > 1 {
			return
		}
		subject.Variable = sources[0]
		if subject.Uses = q.pointerUses(derivedFrom(q.nodes, sources)); len(subject.Uses) == 0 && q.unchecked == "" {
			q.unchecked = "nothing here reads or writes through " + name
		}
	default:
		for _, n := range q.nodes {
			if n.Kind == icfg.Load || n.Kind == icfg.ReturnSite {
				sources = append(sources, n.Dst)
			}
		}
		subject.Uses = q.pointerUses(derivedFrom(q.nodes, sources))
	}
	if len(subject.Uses) == 0 {
		return
	}
	q.meant = slices.DeleteFunc(slices.Clone(q.nodes), func(n *icfg.Node) bool { return subject.Uses[n] == nil })
	// gcc may call a pointer by any place in memory that holds it, which is too loose for a proof.
	if name == "" || isField || subject.Variable != icfg.NoReg {
		q.pointer = &subject
	}
}

// pointerUses returns the chosen operands that must not be null.
func (q *task) pointerUses(chosen func(icfg.Operand) bool) map[*icfg.Node][]int {
	uses := map[*icfg.Node][]int{}
	for _, n := range q.nodes {
		operands := slices.Clone(q.arguments[n])
		switch {
		case n.Kind == icfg.Copy:
			operands = append(operands, 0, 1)
		case n.Kind == icfg.Fill:
			operands = append(operands, 0)
		case q.passesNull:
		case n.Kind == icfg.Load, n.Kind == icfg.Store, n.Kind == icfg.Call && n.Callee() == nil:
			operands = append(operands, 0)
		}
		if operands = slices.DeleteFunc(operands, func(i int) bool { return !chosen(n.Args[i]) }); len(operands) > 0 {
			uses[n] = operands
		}
	}
	return uses
}

func registersNamed(nodes []*icfg.Node, name string) []icfg.Reg {
	var found []icfg.Reg
	for _, n := range nodes {
		for _, o := range n.Args {
			if o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Name == name && !slices.Contains(found, o.Reg) {
				found = append(found, o.Reg)
			}
		}
	}
	return found
}

// derivedFrom returns a test for the operands that nodes may compute from some registers.
func derivedFrom(nodes []*icfg.Node, sources []icfg.Reg) func(icfg.Operand) bool {
	derived := slices.Clone(sources)
	is := func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && slices.Contains(derived, o.Reg) }
	for known := -1; known < len(derived); {
		known = len(derived)
		for _, n := range nodes {
			if (n.Kind == icfg.Move || n.Kind == icfg.Assign) && !slices.Contains(derived, n.Dst) && slices.ContainsFunc(n.Args, is) {
				derived = append(derived, n.Dst)
			}
		}
	}
	return is
}
