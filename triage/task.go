package triage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage/internal/classify"
)

// task is a warning in terms of one program or library, and the work on it there.
type task struct {
	warning Warning
	of      *warningCase
	run     *run
	// hasNoCode says that the program has the warning's file, but nothing on its line.
	hasNoCode bool
	// isImplied says that the refutation of another task holds here too, so that this one only
	// looks for a witness; see isClient and addChecked.
	isImplied bool
	// isUncalled says that it has a witness, but is in a private library.
	isUncalled bool
	outcome    Outcome
	result     lutra.Result
	// unshown is where the last local proof failed, if that is known.
	unshown *prove.Obstacle

	kind    symbolic.FaultKind
	reading classify.Reading
	// nodes are the statement, and checks those of them at or below which the fault may be.
	nodes, checks []*icfg.Node
	// inCallees says that the fault may also be in the code that the statement calls.
	inCallees bool
	// scope is what a refutation may confine itself to, and subject what a witness must show.
	scope   proofScope
	subject subject
	// unchecked are the ways in which the warning may be true that no proof would notice.
	unchecked []uncheckedCase
	leak      *leakSites
	waypoints [][]*icfg.Node

	attempts []*attempt
}

var errNoCode = errors.New("the program has no code on this line; check that the analyser had the same source and macros")

var errNoKind = errors.New("this is no kind of fault that Lutra checks for; lutra.Reach with lutra.Line tells whether the line runs")

// locate fills in what the warning means, or says why it cannot be judged.
func (c *run) locate(q *task) error {
	w := q.warning
	m := c.sources.find(w.File)
	q.kind = w.Kind
	if q.kind == "" {
		return errNoKind
	}
	q.reading = w.words().Read(semantics.Kind(q.kind))
	// A checker may miss some of what analysers call by its name, so it only confirms.
	q.reading.Unchecked = q.reading.Unchecked || semantics.Kind(q.kind).NeedsChecker() && q.kind != symbolic.ArrayIndex
	q.nodes, q.waypoints = m.file.StatementAt(w.Line), c.waypointsOf(w)
	if q.kind == symbolic.Leak || q.kind == symbolic.DescriptorLeak {
		return c.locateLeak(q)
	}
	if len(q.nodes) == 0 {
		return errNoCode
	}
	q.subject = c.findSubject(q)
	if err := c.addOtherPlaces(q); err != nil {
		return err
	}
	q.scope = c.findScope(q)
	// A warning whose own statement cannot have the fault must mean a callee.
	q.inCallees = (!q.reading.Exact || len(q.subject.operands) == 0) && len(q.scope.values) == 0 && slices.ContainsFunc(q.nodes, c.runsProgram)
	q.checks = nodesWhere(q.nodes, func(n *icfg.Node) bool {
		return c.mayBeMeant(q, n) || len(q.scope.nonNull[n]) > 0 || q.inCallees && c.mayBeMeantBelow(q, n)
	})
	if len(q.checks) == 0 {
		return fmt.Errorf("nothing in this statement is checked for %s, and nothing that it calls; the warning may be about another line", q.kind)
	}
	q.unchecked = c.uncheckedCases(q)
	return nil
}

// addOtherPlaces adds the statements of Warning.Others. The words of the warning then
// narrow nothing, since it is not known which place they are about.
func (c *run) addOtherPlaces(q *task) error {
	for _, other := range q.warning.Others {
		nodes := c.sources.statementAt(other)
		if len(nodes) == 0 {
			return fmt.Errorf("the warning is also placed at %s:%d, where the program has no code", other.File, other.Line)
		}
		q.nodes, q.reading.Subject, q.reading.Argument = distinctNodes(append(q.nodes, nodes...)), classify.Name{}, 0
	}
	return nil
}

func (q *task) functions() []*icfg.Function { return functionsOf(q.nodes) }

// faultKinds returns the kinds of fault that may confirm the warning.
func (q *task) faultKinds() []symbolic.FaultKind {
	kinds := []symbolic.FaultKind{q.kind}
	for _, cause := range q.reading.Causes {
		if kind := symbolic.FaultKind(cause.Kind()); !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// relatedKinds gives the other kinds as which the engine may meet the defect that a warning
// means. Such a fault does not confirm the warning, but keeps a search from refuting it.
var relatedKinds = map[symbolic.FaultKind][]symbolic.FaultKind{
	symbolic.NullDereference: {symbolic.InvalidPointer},
	symbolic.OutOfBounds:     accessKinds,
	symbolic.Uninitialised:   accessKinds,
	symbolic.InvalidPointer:  accessKinds,
	symbolic.ReadOnlyWrite:   accessKinds,
	symbolic.UseAfterFree:    {symbolic.InvalidFree, symbolic.InvalidPointer},
	symbolic.InvalidFree:     {symbolic.UseAfterFree},
	symbolic.SignedOverflow:  {symbolic.Division},
}

var accessKinds = []symbolic.FaultKind{
	symbolic.OutOfBounds, symbolic.InvalidPointer, symbolic.NullDereference, symbolic.UseAfterFree, symbolic.ReadOnlyWrite,
}
