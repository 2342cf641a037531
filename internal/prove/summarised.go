package prove

// This file stands in for a call that is not followed: by a contract if it is the library's, and
// else by the summaries of what it may write, free and return.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// passOver does all that a call may do, and reports whether it may return.
func (s *state) passOver(n *icfg.Node, args []value) bool {
	callee, site := s.calleeOf(n), n.Succs[0]
	contract := semantics.ContractOf(callee)
	s.checkUnfollowed(n, args)
	if contract != nil && contract.ExitsOn != 0 && contract.ExitsOn < len(args) {
		returns, exiting := semantics.IsZero(args[contract.ExitsOn].bits), s.Clone()
		exiting.Assume(term.Not(returns))
		exiting.checkNothingLostInCall(n, args)
		s.Assume(returns)
	}
	if s.neverReturns(n) {
		s.checkNothingLostInCall(n, args)
		return false
	}
	s.applySummary(n, args)
	if s.mayJump(n) {
		s.Clone().checkNothingLostOnJump()
	}
	var result value
	if site.Dst != icfg.NoReg {
		result = s.resultOf(n, args, site.Func.Regs[site.Dst].Width)
		s.Set(site, result)
	}
	if contract != nil {
		s.applyContract(n, args, result)
	}
	return true
}

func (s *state) resultOf(n *icfg.Node, args []value, width uint8) value {
	callee := s.calleeOf(n)
	if earlier := s.repeated(callee, args, width); earlier != nil {
		return earlier.result
	}
	var result value
	switch {
	case callee != nil && s.infoOf(callee).mayReturnNothing:
		result = s.garbage(width)
	case callee == nil || !callee.Model && !callee.IsExternal():
		result = s.foreign(width, "")
		if s.isClaimed(n) && s.claim.Variable == "" || s.isHandedGarbage(n.Func, n.Succs[0].Dst) {
			result.undefined = term.Bool(true)
		}
	default:
		result = s.unknown(width)
	}
	// What is computed from an uninitialised value is one too.
	for _, v := range args {
		result.undefined = term.Or(result.undefined, term.And(term.Bool(!s.claim.AssignedOnly || s.claim.Copied || s.claim.Variable == ""), v.undefined))
	}
	if contract := semantics.ContractOf(callee); contract != nil && s.infoOf(callee).resultWidth == width {
		bits := make([]*term.Term, len(args))
		for i, v := range args {
			bits[i] = v.bits
		}
		s.Assume(contract.Promise(bits, result.bits))
		if callee.Name == "strlen" && len(args) > 1 && args[1].bits.Width() == s.width {
			s.measure(args[1], result.bits)
		}
		if s.opensResource(callee, width) && s.allocatesForClaim(n) {
			return s.open(n, contract.Acquires, result)
		}
	}
	var at place
	if isDefinedByUser(callee) {
		at = place{function: callee, width: width}
		s.readFrom(at, result)
	}
	result = s.pointerIf(result, term.Bool(true), at, func(all *nullness) level { return all.resultOf(n) })
	if semantics.IsRepeatable(callee) && !s.startsThreads {
		s.repeatable = append(slices.Clip(s.repeatable), &pureCall{callee, args, result})
	}
	return result
}

// havoc forgets all that unseen code may change, given some values.
func (s *state) havoc(given []value) {
	for _, v := range given {
		s.escape(v)
	}
	s.applySummary(nil, nil)
}

// applySummary forgets all that a call may change, or unseen code if that is nil.
func (s *state) applySummary(call *icfg.Node, args []value) {
	summary := s.summaryOf(call)
	for i := range summary.through {
		if summary.captures(i) && !s.releases(call, i+1) {
			s.escape(args[i+1])
		}
	}
	hasEscaped := func(c *cell) bool { return s.mayHaveEscaped(c.pointer) }
	if summary.frees && !s.onlyReleases(call) {
		s.freeEscaped()
		if s.claim.concernsLifetimes() {
			s.cells = slices.DeleteFunc(s.cells, func(c *cell) bool { return hasEscaped(c) && mayBeOnHeap(c.pointer) })
		}
	}
	kept := s.cells[:0]
	for _, c := range s.cells {
		if c = s.after(c, call, summary, args); c != nil {
			kept = append(kept, c)
		}
	}
	s.cells = kept
	if call == nil || !semantics.IsRepeatable(call.Callee()) {
		s.repeatable = nil
	}
	if s.mayWriteGarbage(call) {
		s.cutWrittenPrefixes(call, summary, args)
	}
}

func mayBeOnHeap(p value) bool {
	return p.unlisted || slices.ContainsFunc(p.referents, func(r referent) bool { return r.object.site.Storage == icfg.Heap })
}

// after returns a cell as it is after a call, or nil if that may change it.
func (s *state) after(c *cell, call *icfg.Node, summary *summary, args []value) *cell {
	isAtRisk := s.mayHaveEscaped(c.pointer) && !summary.shared.IsEmpty()
	if isAtRisk && s.changes(s.verdictOn(summary, c.asWrite()), c.access) {
		return nil
	}
	for _, r := range c.pointer.referents {
		if o := r.object; o.site.Storage == icfg.Static && !o.isCode && !s.isShared(o.site) && !s.isConstant(o) {
			if s.mayWriteByName(call, write{c.access, o.site}) {
				return nil
			}
			isAtRisk = isAtRisk || !summary.named.IsEmpty()
		}
	}
	for i := range summary.through {
		if writes := &summary.through[i]; !writes.IsEmpty() && s.mayShareObject(c.pointer, args[i+1]) {
			isAtRisk = true
			if slices.ContainsFunc(writes.AppendTo(nil), func(w int) bool { return !s.areTypesApart(&c.byteRange, s.writeTable.writes[w], args[i+1]) }) {
				return nil
			}
		}
	}
	switch {
	case !isAtRisk:
		return c
	case isDefinedByUser(call.Callee()):
		return c.outlasting(call)
	}
	return c.outlasting(c.keptBy)
}
