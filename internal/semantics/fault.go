package semantics

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Obligation says that a node faults in the runs where Cond holds. A proof must show
// that Cond cannot.
type Obligation struct {
	Kind    Kind
	Cause   Cause
	Subject Subject
	Cond    *term.Term
}

// Subject is the operand that is at fault: the pointer, the divisor, the shift count.
type Subject struct {
	Node *icfg.Node
	// Operand is an index into Node.Args, or WholeNode.
	Operand int
}

// WholeNode is the Operand of a Subject when no one operand is at fault.
const WholeNode = -1

// Obligations are in the order in which a run checks them. Their conditions may overlap:
// of those that hold and end a run, the run has the first.
type Obligations []Obligation

// add leaves out a condition that is plainly false.
func (all Obligations) add(cause Cause, subject Subject, condition *term.Term) Obligations {
	if IsFalse(condition) {
		return all
	}
	return append(all, Obligation{cause.Kind(), cause, subject, condition})
}

// Faults returns the obligations of n, given the values of its operands. The faults of a
// callee are those of its own nodes, and leaks are no obligation of one node: see
// [FindsLeaks]. The conditions for an access of [AnyBytes] hold wherever it may fault, so a
// client must not conclude from them that a run ends.
//
// The interpreter settles which object a pointer has before it checks the access, so it
// calls the parts of this function one by one.
func Faults(n *icfg.Node, operands []Value) Obligations {
	var all Obligations
	for i, v := range operands {
		if v.Undefined != nil && IsUse(n, i) {
			all = all.add(UninitialisedUse, Subject{n, i}, v.Undefined)
		}
	}
	if n.Kind == icfg.Assign {
		return all.OfArithmetic(n, operands[0].Bits, operands[len(operands)-1].Bits)
	}
	if n.Kind == icfg.Alloc {
		return all.OfAllocation(n, operands[0].Bits)
	}
	if n.Is(icfg.Check) {
		return all.OfCheck(n, term.Not(IsZero(operands[0].Bits)))
	}
	effect := EffectOf(n)
	for _, a := range effect.Accesses {
		all = all.ofPointer(n, a, operands)
	}
	if effect.Fault != "" {
		all = all.add(effect.Fault, Subject{n, WholeNode}, term.Bool(true))
	}
	return all
}

// OfCheck appends the obligation of the Check node n, given the condition that its operand is not zero.
func (all Obligations) OfCheck(n *icfg.Node, holds *term.Term) Obligations {
	return all.add(Cause(n.Fault.Cause), Subject{n, WholeNode}, holds)
}

// Possible returns the obligations of n that some values of its registers violate. Their
// conditions mean nothing to the caller.
func Possible(n *icfg.Node) Obligations {
	operands := make([]Value, len(n.Args))
	for i, o := range n.Args {
		operands[i] = anyValue(o, uint64(i))
	}
	return Faults(n, operands)
}

// MayFault reports whether some values of its registers give n a fault of one of the
// kinds or, if none is given, a fault that ends the run.
func MayFault(n *icfg.Node, kinds ...Kind) bool {
	if len(kinds) == 0 && n.Kind == icfg.Assign && !IsDivision(n.Op) && !IsShift(n.Op) {
		return false // the common case, for which no terms need be built
	}
	return slices.ContainsFunc(Possible(n), func(o Obligation) bool {
		return slices.Contains(kinds, o.Kind) || len(kinds) == 0 && !o.Kind.IsOptional()
	})
}

// anyValue returns a value that stands for all those that an operand may have.
func anyValue(o icfg.Operand, index uint64) Value {
	const variables = 4 // for each operand
	unknown := func(part uint64, width uint8) *term.Term { return term.Var(width, variables*index+part) }
	switch o.Kind {
	case icfg.Constant:
		return Value{Bits: term.Const(o.Width, o.Value)}
	case icfg.InRegister:
		return Value{Bits: unknown(0, o.Width), Unlisted: unknown(1, 1), Undefined: unknown(2, 1)}
	case icfg.FuncAddress:
		zero := term.Const(o.Width, 0)
		return Value{Bits: unknown(0, o.Width), Referents: []Referent{{Offset: zero, Size: zero, ReadOnly: true, Code: true}}}
	}
	size := term.Const(o.Width, uint64(o.Site.Size))
	if o.Site.Undefined && o.Site.Size == 0 {
		size = unknown(3, o.Width)
	}
	return Value{Bits: unknown(0, o.Width), Referents: []Referent{{Offset: term.Const(o.Width, o.Value), Size: size, ReadOnly: o.Site.ReadOnly}}}
}
