package prove

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// Claim says that some nodes never have a fault of a kind. A fault inside a library model
// counts as one of the node that calls it. A warning that can be read in several ways needs
// a claim for each.
type Claim struct {
	// Kind, if it is empty, claims that Nodes never run. A kind includes what analysers
	// call by its name: SignedOverflow covers a division and a left shift too, Division a
	// floating-point zero, and Abort a failed assertion.
	Kind  semantics.Kind
	Nodes []*icfg.Node
	// Dead are those of Nodes that must never run.
	Dead []*icfg.Node
	// Below extends the claim to all the code that the calls among Nodes may run, at any
	// depth. Arguments, Pointer and Variable narrow it at Nodes only.
	Below bool

	// Arguments are further operands that must not be null. If there are none, that is
	// asked of every pointer that is given to the library.
	Arguments map[*icfg.Node][]int
	// Pointer, if set, is the one that must not be null, or dangle.
	Pointer *Pointer

	// ZeroOnly lets a pointer that the proof does not see computed be null only if it is zero. It
	// is for a warning that says it is. Otherwise it may be null plus an offset, which passes a test.
	ZeroOnly bool

	// Subobjects confines an access to the member array or the row from which its pointer
	// was derived, and not merely to the whole object.
	Subobjects bool
	// Addresses extends the bounds to pointers that Nodes compute and do not use. Those may
	// also point just past the end.
	Addresses bool
	// Objects, if there are any, are the only variables whose bounds must be kept. They are on
	// the stack of the function of Nodes.
	Objects []*icfg.Site

	// Variable, if set, is the one register that must be initialised.
	Variable string
	// AssignedOnly asks only that Variable has been assigned, as compilers do. A value from
	// another parameter, from outside memory or from a call that is not followed then counts
	// as initialised. With no Variable, that is asked of each variable and each place in memory
	// that Nodes read.
	AssignedOnly bool
	// Copied, with AssignedOnly, also rules out an uninitialised value that the program has
	// assigned. Only the values that unseen code gives then count as initialised.
	Copied bool
	// FromWithin, with AssignedOnly, says that the value is not one that the function's parameters led
	// to when it was called.
	FromWithin bool
	// Values, if there are any, are the only operands of Nodes that must be initialised.
	// [semantics.WholeNode] stands for what a Load gives.
	Values map[*icfg.Node][]int
	// ValuesOnly does not ask that what an argument points to be initialised.
	ValuesOnly bool

	// ByZeroOnly lets a division overflow.
	ByZeroOnly bool

	// Allocations are calls in the function of Nodes. For a leak, the claim is that an
	// invocation which runs Nodes does not lose what these calls make. Unless they are all
	// among Nodes, it also covers what that invocation's other calls are seen to make. The
	// invocation may return an object, or store it in memory that outlasts it.
	Allocations []*icfg.Node
	// NeverLost says that no later code loses those objects either: each is freed, or is
	// still held when the program exits.
	NeverLost bool
	// MayBeAtOnce lets it be enough that the objects are not lost at Nodes: when a run leaves those,
	// each is freed, or is held by memory that outlasts the invocation.
	MayBeAtOnce bool

	// Unexplained spares the work of finding [Proof.Reasons].
	Unexplained bool

	atOnce bool  // the proof is of that
	route  []Leg // see [Prover.ProveAlong]
	// unrepeated has, by leg, the heads of the loops that the route does not go round.
	unrepeated [][]*icfg.Node
}

func (c *Claim) isLeak() bool { return c.Kind == semantics.Leak || c.Kind == semantics.DescriptorLeak }

// growsWithDepth reports whether the claim asks for more where more calls are followed.
func (c *Claim) growsWithDepth() bool { return c.Kind == semantics.Leak }

// isAboutMemory reports whether the claim's kind is one that an access through a bad pointer has.
func (c *Claim) isAboutMemory() bool {
	return slices.Contains([]semantics.Kind{
		semantics.NullDereference, semantics.InvalidPointer, semantics.OutOfBounds, semantics.UseAfterFree, semantics.ReadOnlyWrite,
	}, c.Kind)
}

// concernsLifetimes reports whether the claim depends on which objects are live.
func (c *Claim) concernsLifetimes() bool {
	return c.Kind == semantics.Leak || c.Kind == semantics.UseAfterFree || c.Kind == semantics.InvalidFree || c.Kind == semantics.Uninitialised
}

// mayMean reports whether a variable of a name may be one that must be initialised.
func (c *Claim) mayMean(name string) bool {
	if name == "" || c.Variable != "" {
		return name != "" && name == c.Variable
	}
	return c.Below || slices.ContainsFunc(c.Nodes, func(n *icfg.Node) bool {
		return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Name == name })
	})
}

// Pointer is one of those that a statement uses.
type Pointer struct {
	// Uses are the operands that are computed from it.
	Uses map[*icfg.Node][]int
	// Variable holds it, unless that is NoReg. While it is bad, any operand may be a copy.
	Variable icfg.Reg
}
