package prove

// This file turns a claim into obligations. Most are a selection of [semantics.Faults]. The rest
// are what analysers warn of though it is no fault yet, such as handing on a dangling pointer.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// isClaimed reports whether a fault at n would be one of the claim's statement.
func (s *state) isClaimed(n *icfg.Node) bool {
	return s.in.blamed || s.in.isClaimed() && s.nodes[n]
}

// covers reports whether the claim rules out the faults of a cause.
func (c *Claim) covers(cause semantics.Cause) bool {
	switch cause {
	case semantics.NoObject: // null plus a large offset is one
		return c.Kind == semantics.InvalidPointer || c.Kind == semantics.NullDereference
	case semantics.DivisionOverflow:
		return c.Kind == semantics.Division && !c.ByZeroOnly || c.Kind == semantics.SignedOverflow
	case semantics.FailedAssertion:
		return c.Kind == semantics.Assertion || c.Kind == semantics.Abort
	case semantics.DoubleFree:
		return c.Kind == semantics.InvalidFree || c.Kind == semantics.UseAfterFree
	case semantics.UninitialisedUse: // checkInitialised asks for more
		return false
	}
	return c.Kind == cause.Kind()
}

// check returns the faults that the claim rules out at a node that is about to run, and adds
// its other obligations.
func (s *state) check(n *icfg.Node, args []value) semantics.Obligations {
	s.checked = checked{n, args}
	if !n.Func.Model {
		s.userNode = n
	}
	s.checkRelationsBefore(n)
	s.visit(n)
	if !s.isClaimed(n) {
		return nil
	}
	if s.claim.Kind == inferring {
		s.checkWrite(n, args)
		return nil
	}
	if s.startsThreads && s.claim.concernsLifetimes() {
		s.freeEscaped()
	}
	s.forbidIf(slices.Contains(s.claim.Dead, n) || n.IsOpaque())
	if s.claim.isConfined() {
		if !s.mayTouch(args) {
			return nil
		}
		args = s.confined(args)
	}
	switch s.claim.Kind {
	case semantics.Leak:
		s.passed, s.isInStatement = term.Bool(true), true
		return nil
	case semantics.NullDereference:
		if n.Func.Model && !s.options.Exact {
			return nil // its arguments were checked, as far as the claim is about them
		}
		s.checkNullArguments(n, args)
	case semantics.Uninitialised:
		s.checkInitialised(n, args)
	case semantics.UseAfterFree:
		s.checkHandedOn(n, args)
	case semantics.OutOfBounds:
		s.checkBounds(n, args)
	case semantics.Division, semantics.SignedOverflow:
		if n.Kind == icfg.Assign {
			s.forbid(s.claim.uncheckedArithmetic(n, args[0].bits, args[len(args)-1].bits))
		}
		s.forbidIf(s.claim.mayOverflowIn(n.Callee()))
	case semantics.Assertion, semantics.Abort, semantics.Shift, semantics.InvalidFree, semantics.InvalidPointer, semantics.ReadOnlyWrite:
	case semantics.ArrayIndex:
		s.checkSubscript(n, args)
	default:
		s.forbidIf(!slices.Contains(s.graph.Program().Checked, string(s.claim.Kind)))
	}
	s.checkProvenance(n, args)
	faults := slices.DeleteFunc(semantics.FaultsOf(s, n, args), func(o semantics.Obligation) bool {
		return !s.claim.covers(o.Cause) && (o.Kind != s.claim.Kind || !o.Kind.NeedsChecker())
	})
	for i, o := range faults {
		faults[i].Cond = term.And(o.Cond, s.isSubject(n, o.Subject.Operand))
	}
	return faults
}

// checkProvenance keeps a claim about objects from holding merely because a pointer has none.
func (s *state) checkProvenance(n *icfg.Node, args []value) {
	if kind := s.claim.Kind; kind != semantics.OutOfBounds && kind != semantics.UseAfterFree && kind != semantics.ReadOnlyWrite || n.Func.Model || s.claim.isConfined() {
		return
	}
	for _, access := range semantics.EffectOf(n).Accesses {
		if access.Mode != semantics.Frees && len(args[access.Pointer].referents) == 0 {
			s.forbid(s.isSubject(n, access.Pointer))
		}
	}
}

// isSubject returns a condition without which the claim is not about an operand of n.
func (s *state) isSubject(n *icfg.Node, i int) *term.Term {
	p := s.claim.Pointer
	if p == nil || s.in.blamed || slices.Contains(p.Uses[n], i) {
		return term.Bool(true)
	}
	v, known := s.registers[p.Variable]
	switch {
	case !known || v.bits.Width() != s.width:
		return term.Bool(p.Variable != icfg.NoReg)
	case s.claim.Kind == semantics.NullDereference:
		return term.Not(v.isValid())
	}
	return s.mayDangle(v)
}

func (s *state) checkNullArguments(n *icfg.Node, args []value) {
	operands := s.claim.Arguments[n]
	if len(s.claim.Arguments) == 0 || s.in.blamed {
		operands = UsedByLibrary(n, s.width)
	}
	for _, i := range operands {
		s.forbid(term.And(s.isSubject(n, i), term.Not(args[i].isValid())))
	}
}

// isDead returns the condition that v points into an object that is known to have ended.
func (s *state) isDead(v value) *term.Term {
	return v.pointsWhere(func(r referent) *term.Term { return s.status(r.object).dead })
}

// mayDangle returns a condition without which v is null, or points into a live object.
func (s *state) mayDangle(v value) *term.Term {
	if v.bits.Width() != s.width {
		return term.Bool(false)
	}
	isUnknown := term.And(term.Bool(v.unlisted), term.Not(term.Or(v.hasReferent(), semantics.IsZero(v.bits))))
	return term.Or(isUnknown, s.isDead(v))
}

// checkHandedOn is for analysers that count it as a use to pass a dangling pointer on.
func (s *state) checkHandedOn(n *icfg.Node, args []value) {
	if n.Implicit || n.Func.Model {
		return
	}
	for i, v := range args {
		dangles := s.isDead(v)
		if isPointerVariable(n, i) {
			dangles = s.mayDangle(v) // even to compare it is a use
		}
		s.forbid(term.And(s.isSubject(n, i), dangles))
	}
	for _, i := range HandedOn(n) {
		s.forbid(s.mayDangle(args[i]))
	}
	if n.Kind == icfg.Return && len(args) > 0 {
		// The result outlives the function's variables.
		s.forbid(args[0].pointsWhere(func(r referent) *term.Term {
			return term.Bool(r.object.site.Storage == icfg.Stack && r.object.owner == s.in)
		}))
	}
}

// variable returns the one register that must be initialised here, if the claim names one.
func (s *state) variable() string {
	if s.in.blamed {
		return ""
	}
	return s.claim.Variable
}

// checkInitialised counts every operand, and not only those of [semantics.IsUse], since analysers
// also warn of a value that is copied, and of memory that is handed to a call.
func (s *state) checkInitialised(n *icfg.Node, args []value) {
	if n.Func.Model {
		return
	}
	name, valuesOnly := s.variable(), s.claim.ValuesOnly && !s.in.blamed
	for i, o := range n.Args {
		if !s.isMeant(n, i) {
			continue
		}
		if name == "" || o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Name == name {
			s.forbid(args[i].undefined)
		}
	}
	if name != "" {
		return
	}
	s.forbidIf(n.Kind == icfg.Copy && s.isMeant(n, 1))
	if valuesOnly {
		return
	}
	for _, i := range PointerArguments(n, s.width) {
		isConstant := args[i].pointsWhere(func(r referent) *term.Term { return term.Bool(r.object.site.ReadOnly) })
		s.forbid(term.Not(term.Or(semantics.IsZero(args[i].bits), isConstant)))
	}
}

// isMeant reports whether an operand of a claimed node is among [Claim.Values].
func (s *state) isMeant(n *icfg.Node, operand int) bool {
	return len(s.claim.Values) == 0 || s.in.blamed || slices.Contains(s.claim.Values[n], operand)
}

func (s *state) checkLoaded(n *icfg.Node, v value) {
	if s.claim.Kind == semantics.Uninitialised && s.variable() == "" && !n.Func.Model && s.isClaimed(n) && s.isMeant(n, semantics.WholeNode) {
		s.checked = checked{n, []value{v}}
		s.forbid(v.undefined)
	}
}

// uncheckedArithmetic returns the condition of a defect at an Assign that the claim covers, and
// that is no fault to the engine.
func (c *Claim) uncheckedArithmetic(n *icfg.Node, x, y *term.Term) *term.Term {
	if kind, defect := semantics.UncheckedDefect(n, x, y); kind == c.Kind {
		return defect
	}
	return term.Bool(false)
}

// mayOverflowIn reports whether the claim is about overflow, and f is a function of the library
// that may have one, which its model does not check for.
func (c *Claim) mayOverflowIn(f *icfg.Function) bool {
	contract := semantics.ContractOf(f)
	return c.Kind == semantics.SignedOverflow && contract != nil && contract.Overflows
}

// checkUnfollowed gives up on the faults that a callee which is not followed may have.
func (s *state) checkUnfollowed(n *icfg.Node, args []value) {
	if s.claim.Kind == semantics.Leak {
		contract, result := semantics.ContractOf(s.calleeOf(n)), n.Succs[0].Dst
		isOpened := result != icfg.NoReg && s.opensResource(s.calleeOf(n), n.Func.Regs[result].Width)
		mayAllocate := s.allocatesForClaim(n) && (s.runsOtherCode(contract) || contract.Acquires != semantics.NoResource && !isOpened)
		// A run that ends here before it has come to the statement is none of the claim's.
		s.forbid(term.And(term.Bool(mayAllocate), term.Or(s.passed, term.Bool(!s.neverReturns(n)))))
		return
	}
	if !s.isClaimed(n) || s.claim.Kind == inferring {
		return
	}
	if s.claim.isConfined() {
		s.checkConfinedCall(n, args)
		return
	}
	if (s.claim.Kind == semantics.OutOfBounds || s.options.Exact && s.claim.isAboutMemory()) && s.checkLibraryAccesses(n, args) {
		return
	}
	s.forbidIf(s.options.Exact && s.claim.isAboutMemory() && !isDefinedByUser(n.Callee()))
	s.forbidIf(s.mayFaultInside(n, map[*icfg.Function]bool{}))
	if f := n.Callee(); s.claim.Kind == semantics.UseAfterFree && (f == nil || f.Model || f.IsExternal()) {
		for _, i := range PointerArguments(n, s.width) {
			s.forbid(s.mayDangle(args[i]))
		}
	}
}

// mayFaultInside reports whether a call may have a fault of the claim that shows in none of its
// arguments. seen has the user's functions that have been searched.
func (a *analysis) mayFaultInside(call *icfg.Node, seen map[*icfg.Function]bool) bool {
	claim, f := a.claim, a.calleeOf(call)
	// These are checked in the arguments, where the call is one of the claim's own nodes.
	isInArguments := claim.Kind == semantics.NullDereference || claim.Kind == semantics.Uninitialised || claim.Kind == semantics.UseAfterFree
	isArithmetic := claim.Kind == semantics.Division || claim.Kind == semantics.Shift || claim.Kind == semantics.SignedOverflow
	switch contract := semantics.ContractOf(f); {
	case f == nil || f.Model && contract == nil:
		return claim.Below || !isInArguments
	case f.Model && claim.Kind.NeedsChecker() && claim.Kind != semantics.ArrayIndex:
		return true // the checker may have added its code to the model
	case f.IsExternal():
		return claim.Below || !isInArguments && !isArithmetic
	case f.Model:
		return claim.Below && a.runsOtherCode(contract) || claim.mayFaultIn(contract) || claim.mayOverflowIn(f)
	case !claim.Below || seen[f]:
		return false
	case isInArguments || claim.Kind == semantics.OutOfBounds || claim.Kind.NeedsChecker():
		return true
	}
	seen[f] = true
	return slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool {
		return n.IsOpaque() || claim.mayFaultAt(n) || n.Kind == icfg.Call && a.mayFaultInside(n, seen)
	})
}

// mayFaultAt reports whether some operands give n a fault that the claim covers.
func (c *Claim) mayFaultAt(n *icfg.Node) bool {
	if n.Kind == icfg.Assign {
		x, y := term.Var(n.Args[0].Width, 0), term.Var(n.Args[len(n.Args)-1].Width, 1)
		if !semantics.IsFalse(c.uncheckedArithmetic(n, x, y)) {
			return true
		}
	}
	return slices.ContainsFunc(semantics.Possible(n), func(o semantics.Obligation) bool { return c.covers(o.Cause) })
}

// mayFaultIn reports whether a function of the library may have a fault of the claim, given
// arguments that are initialised, and neither null nor dangling.
func (c *Claim) mayFaultIn(contract *semantics.Contract) bool {
	switch c.Kind {
	case semantics.OutOfBounds, semantics.InvalidPointer:
		return contract.MayFault(c.Kind) || contract.Does(semantics.Read|semantics.Write|semantics.Free|semantics.Call)
	case semantics.ReadOnlyWrite:
		return contract.Does(semantics.Write) || contract.Has(semantics.UsesState)
	case semantics.InvalidFree:
		return contract.MayFault(c.Kind) || contract.Does(semantics.Free)
	case semantics.UseAfterFree:
		// A pointer that the library kept, or finds in an object, may dangle.
		return contract.Does(semantics.Keep) || contract.Does(semantics.Indirect) && !contract.Has(semantics.UsesStream)
	case semantics.Abort:
		return contract.MayFault(c.Kind) || contract.MayFault(semantics.Assertion)
	case semantics.SignedOverflow:
		return contract.MayFault(semantics.Division) || contract.MayFault(semantics.Shift)
	case semantics.Division:
		return contract.MayFault(c.Kind) || contract.Overflows
	}
	return contract.MayFault(c.Kind)
}
