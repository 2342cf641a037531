package triage

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// takeWitness decides a warning by a witness that a search has found, if that shows the
// warning's own defect. The attempt is then done.
func (c *run) takeWitness(ctx context.Context, a *attempt, r lutra.Result) {
	q := a.task
	if !c.isDefect(q, r.Fault) || q.missesRealloc(r.Witness) {
		return
	}
	isMadeUp := assumes(r.Witness, symbolic.AssumesEntry) || c.assumesVariable(r.Witness)
	restsOnEntry := isMadeUp && !isOwnDoing(semantics.Cause(r.Fault.Cause))
	if q.leak == nil && (restsOnEntry || !q.showsSubject(r.Fault)) {
		seen, matches := c.replay(ctx, a, r, restsOnEntry)
		if !matches {
			return
		}
		restsOnEntry = restsOnEntry && seen.restsOnEntry
	}
	if mended := c.withPossibleStatics(r.Witness); mended != nil && !restsOnEntry {
		restsOnEntry = q.leak != nil || !c.hasFaultWith(ctx, a, r, mended)
		if !restsOnEntry {
			r.Witness = mended
		}
	}
	a.done, r.Detail = true, assumptions(r.Witness, restsOnEntry)
	if restsOnEntry || assumes(r.Witness, symbolic.AssumesVolatile) {
		r.Reason = symbolic.Approximation
		c.record.decide(q, Conditional, r)
	} else {
		c.record.decide(q, Confirmed, r)
	}
}

// settleAsUncalled ends the work on a task whose witness is in a private library. That is code
// which no program of the build calls, and which may be nobody's API.
func (q *task) settleAsUncalled(r lutra.Result) lutra.Result {
	q.isUncalled = true
	for _, a := range q.attempts {
		a.done = true
	}
	r.Reason, r.Detail = symbolic.Approximation, strings.TrimSuffix("no program of the build calls this code; "+r.Detail, "; ")
	return r
}

// hasFaultWith reports whether another witness has the fault of r too.
func (c *run) hasFaultWith(ctx context.Context, a *attempt, r lutra.Result, w *lutra.Witness) bool {
	r.Witness = w
	_, matches := c.replay(ctx, a, r, false)
	return matches
}

func assumes(w *lutra.Witness, kind symbolic.AssumptionKind) bool {
	return slices.ContainsFunc(w.Assumes, func(a symbolic.Assumption) bool { return a.Kind == kind })
}

// assumesVariable reports whether a witness makes up the value of a variable that has no
// definition. The unit that is missing may never give it that value.
func (c *run) assumesVariable(w *lutra.Witness) bool {
	return slices.ContainsFunc(w.Assumes, func(a symbolic.Assumption) bool {
		return a.Kind == symbolic.AssumesExternal && slices.ContainsFunc(c.ir.Sites, func(s *icfg.Site) bool {
			return s.Undefined && !s.Model && strings.HasSuffix(a.Site, " "+s.Name)
		})
	})
}

// isDefect reports whether a fault has a cause that confirms the warning.
func (c *run) isDefect(q *task, f *symbolic.Fault) bool {
	// A real run that traps on the division must not be dismissed, whatever the warning blames.
	return q.hasCause(f) || c.startsAtMain() && q.reading.ByZero && f.Kind == symbolic.Division
}

func (q *task) hasCause(f *symbolic.Fault) bool {
	switch cause := semantics.Cause(f.Cause); {
	case q.reading.ByZero:
		return cause == semantics.DivisionByZero
	case len(q.reading.Causes) > 0:
		return slices.Contains(q.reading.Causes, cause)
	}
	return f.Kind == q.kind
}

// missesRealloc reports whether q is about a leak at a call of realloc that does not fail in w,
// though the warning says that it does, or w has another failure to blame.
func (q *task) missesRealloc(w *lutra.Witness) bool {
	calls := nodesWhere(q.nodes, func(n *icfg.Node) bool {
		return acquires(n) == semantics.Memory && semantics.ContractOf(n.Callee()).Does(semantics.Free)
	})
	failsHere := slices.ContainsFunc(w.Assumes, func(a symbolic.Assumption) bool {
		return isFailure(a) && slices.ContainsFunc(calls, func(n *icfg.Node) bool { return a.Site == siteAt(n.Pos) })
	})
	return q.leak != nil && len(calls) > 0 && !failsHere && (q.reading.FailedRealloc || slices.ContainsFunc(w.Assumes, isFailure))
}

// siteAt returns the Assumption.Site of a call.
func siteAt(pos icfg.Pos) string { return fmt.Sprintf("%s:%d", filepath.Base(pos.File), pos.Line) }

// isOwnDoing reports whether only the run itself can have brought about a fault's cause. What
// is made up at an entry is live, and is never searched for leaks.
func isOwnDoing(cause semantics.Cause) bool {
	return cause == semantics.NeverFreed || cause == semantics.NeverClosed || cause == semantics.UseOfFreed || cause == semantics.UseOutOfScope || cause == semantics.DoubleFree
}

// showsSubject reports whether a fault shows by itself that it is the subject's.
func (q *task) showsSubject(f *symbolic.Fault) bool {
	return !q.subject.inDoubt && slices.ContainsFunc(q.subject.operands, func(o operand) bool {
		return o.Node == f.Node && (!q.subject.isNamed || o.isBlamedBy(f))
	})
}

func (o operand) isBlamedBy(f *symbolic.Fault) bool {
	return o.Node == f.Node && f.Subject != nil && f.Subject.Operand == o.Operand
}

// assumptions words what a witness relies on beyond its input.
func assumptions(w *lutra.Witness, restsOnEntry bool) string {
	var parts, harmless []string
	for _, a := range w.Assumes {
		var text string
		switch a.Kind {
		case symbolic.AssumesEntry:
			text = a.Site + " is called with the values shown"
			if restsOnEntry {
				text += ", which its real callers may rule out"
			}
		case symbolic.AssumesFailedAllocation:
			text = "an allocation fails"
		case symbolic.AssumesFailedCall:
			text = "a system call fails or comes short"
		case symbolic.AssumesUninitialised:
			text = "uninitialised memory holds the values shown"
		case symbolic.AssumesExternal:
			text = "what has no definition gives the values shown"
		case symbolic.AssumesVolatile:
			text = "a handler or a device gives a volatile object the values shown"
		case symbolic.AssumesHarmlessFault:
			harmless = append(harmless, a.Site)
		case symbolic.AssumesLayout:
			text = "objects lie where Lutra puts them"
		}
		if text != "" && !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
	}
	if w.Driver != "" && restsOnEntry {
		parts = append(parts, "the API allows the calls of the driver")
	}
	var sentences []string
	if len(parts) > 0 {
		sentences = append(sentences, "assumes that "+strings.Join(parts, ", and that "))
	}
	if len(harmless) > 0 {
		sentences = append(sentences, "the run also has an out-of-bounds read in memcmp, which does no harm natively, at "+list(harmless))
	}
	return strings.Join(sentences, "; ")
}

func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
