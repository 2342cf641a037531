package triage

// This file finds the moment at which a concrete run loses an object. Nothing that the run does
// afterwards can free it, so it does not matter how the run ends, or whether it does.
//
// To look for lost objects takes a pass over the heap. That is done at the first few times that
// a statement runs, ever more seldom after that, and around the failure of a call.

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// lossWatches are those of one run.
type lossWatches struct {
	*inspection
	all []*lossWatch
}

// lossWatch looks for the loss that one warning means; see leak.go for its readings.
type lossWatch struct {
	*inspection
	task *task
	// made are the objects that it may mean, oldest first, and madeHere those of the statement.
	made        []madeObject
	madeHere    []madeObject
	invocations map[uint64]*invocation // of its function, by Frame.ID

	entries, befores, afters ration
	lost                     *evidence
	lostObject               madeObject
	isLostAtEnd              bool
}

type madeObject struct {
	*memory.Object
	allocation *icfg.Node
}

type invocation struct {
	// older counts the objects of lossWatch.made that were made before it began, and held are
	// those of them to which some pointer has led since then.
	older int
	held  []madeObject
	// passed counts the objects that had been made when it last came to the statement, and is
	// negative until it has.
	passed      int
	inStatement bool
	// precedesFailure says that no call had failed when it last left the statement.
	precedesFailure bool
}

// ration says at which of many occasions to look at the heap.
type ration struct{ occasions, nearFailure, afterFailure int }

// take counts an occasion. looksAhead says that one just before the failure matters too.
func (r *ration) take(all *chances, looksAhead bool) bool {
	const first = 6
	count := &r.occasions
	switch {
	case all.failedAt != nil:
		count = &r.afterFailure
	case all.assumed != nil && all.isNext && looksAhead:
		count = &r.nearFailure
	case all.assumed != nil:
		return false
	}
	*count++
	return *count <= first || bits.OnesCount(uint(*count)) == 1
}

func (l *lossWatches) add(q *task) {
	l.all = append(l.all, &lossWatch{inspection: l.inspection, task: q, invocations: map[uint64]*invocation{}})
}

func (l *lossWatches) watch() {
	if len(l.all) == 0 {
		return
	}
	bySite := map[*icfg.Node][]*lossWatch{}
	for _, w := range l.all {
		w.watchStatement()
		for _, site := range w.task.leak.likely {
			bySite[site] = append(bySite[site], w)
		}
	}
	l.watchNewObjects(func(s *symbolic.State, o *memory.Object) {
		site := s.UserNode()
		for _, w := range bySite[site] {
			w.noteObject(s, madeObject{o, site})
		}
	})
	for _, n := range l.exits {
		l.inspection.watch(n, l.atEnd)
	}
}

// atEnd is told that s is about to exit, or is having a fault that ends it. A program that uses
// addresses as numbers may have got its pointer back, so the object must still be lost.
func (l *lossWatches) atEnd(s *symbolic.State) {
	for _, w := range l.all {
		if w.atExit(s); w.lost != nil && assumes(l.monitor.Witness(), symbolic.AssumesLayout) {
			lost, _ := w.partition(s, []madeObject{w.lostObject})
			w.isLostAtEnd = len(lost) > 0
		}
	}
}

// finish gives each loss the witness of the whole run, since LeakSanitizer looks only at the end.
func (l *lossWatches) finish(exits bool) {
	for _, w := range l.all {
		if w.lost == nil {
			continue
		}
		if !exits {
			w.lost.caveat = abnormalEnd
		}
		if w.lost.witness = l.monitor.Witness(); assumes(w.lost.witness, symbolic.AssumesLayout) && !w.isLostAtEnd {
			l.found = slices.DeleteFunc(l.found, func(e *evidence) bool { return e == w.lost })
		}
	}
}

func (w *lossWatch) noteObject(s *symbolic.State, o madeObject) {
	sites, isMadeHere := w.task.leak, false
	for n := range s.Stack {
		if slices.Contains(sites.unrelated, n) {
			return
		}
		isMadeHere = isMadeHere || sites.confirmsMade && slices.Contains(sites.makers, n)
	}
	if w.made = append(w.made, o); isMadeHere {
		w.madeHere = append(w.madeHere, o)
	}
}

func isReturn(n *icfg.Node) bool { return n.Kind == icfg.Return }

func (w *lossWatch) watchStatement() {
	q, losses := w.task, w.task.leak.losses
	if returns := nodesWhere(losses, isReturn); len(returns) > 0 {
		losses = returns
	}
	// The watchers of one node are called in the order in which they are set.
	for _, f := range q.functions() {
		w.watch(f.Entry(), func(s *symbolic.State) { w.atEntry(s, slices.ContainsFunc(losses, isReturn)) })
	}
	var exits, resumptions []*icfg.Node
	for _, n := range losses {
		w.watch(n, w.atStatement)
		exits = append(exits, nodesWhere(n.Succs, func(next *icfg.Node) bool { return !slices.Contains(q.nodes, next) })...)
	}
	for _, n := range distinctNodes(exits) {
		w.watch(n, w.afterStatement)
	}
	var returned *invocation
	for _, f := range q.functions() {
		for _, n := range nodesWhere(f.Nodes, isReturn) {
			w.watch(n, func(s *symbolic.State) {
				returned = w.invocations[s.Frame().ID()]
				delete(w.invocations, s.Frame().ID())
			})
		}
		for _, call := range nodesWhere(w.graph.Callers(f), isCall) {
			resumptions = append(resumptions, call.Succs[0])
		}
	}
	for _, n := range distinctNodes(resumptions) {
		w.watch(n, func(s *symbolic.State) {
			if returned != nil {
				w.afterReturn(s, returned)
				returned = nil
			}
		})
	}
}

// atEntry looks at what is held already if the statement is a return, since an analyser may
// put there whatever the function has lost.
func (w *lossWatch) atEntry(s *symbolic.State, looks bool) {
	v := &invocation{older: len(w.made), passed: -1}
	w.invocations[s.Frame().ID()] = v
	if looks && w.lost == nil && v.older > 0 && w.entries.take(&w.chances, true) {
		_, v.held = w.partition(s, w.made)
	}
}

func (w *lossWatch) atStatement(s *symbolic.State) {
	v := w.invocations[s.Frame().ID()]
	if v == nil || w.lost != nil {
		return
	}
	if !v.inStatement && v.held == nil && v.older > 0 && w.befores.take(&w.chances, true) {
		_, v.held = w.partition(s, w.made[:v.older])
	}
	v.passed, v.inStatement, v.precedesFailure = len(w.made), true, false
}

func (w *lossWatch) afterStatement(s *symbolic.State) {
	if v := w.invocations[s.Frame().ID()]; v != nil && v.inStatement {
		v.inStatement, v.precedesFailure = false, w.chances.failedAt == nil
		w.lookIfDue(s, w.suspects(v))
	}
}

func (w *lossWatch) afterReturn(s *symbolic.State, v *invocation) {
	w.lookIfDue(s, slices.Concat(w.suspects(v), w.madeHere))
}

func (w *lossWatch) atExit(s *symbolic.State) {
	suspects := slices.Clone(w.madeHere)
	for f := s.Frame(); f != nil; f = f.Caller() {
		if v := w.invocations[f.ID()]; v != nil {
			suspects = append(suspects, w.suspects(v)...)
		}
	}
	if w.lost == nil {
		if w.look(s, suspects); w.lost != nil {
			w.lost.isAtExit = true
		}
	}
}

// suspects returns the objects that were not lost when v began, and were made before it left the statement.
// What a later failure makes the run lose is not the statement's doing.
func (w *lossWatch) suspects(v *invocation) []madeObject {
	if v.passed < 0 || v.precedesFailure && w.chances.failedAt != nil {
		return nil
	}
	return slices.Concat(v.held, w.made[v.older:v.passed])
}

func (w *lossWatch) lookIfDue(s *symbolic.State, suspects []madeObject) {
	isLive := func(o madeObject) bool { return s.Heap().IsLive(o.Object) }
	if w.lost == nil && slices.ContainsFunc(suspects, isLive) && w.afters.take(&w.chances, false) {
		w.look(s, suspects)
	}
}

func (w *lossWatch) look(s *symbolic.State, suspects []madeObject) {
	if w.lost != nil {
		return
	}
	if lost, _ := w.partition(s, suspects); len(lost) > 0 {
		o := lost[0]
		cause, detail := semantics.NeverFreed, fmt.Sprintf("an object of size %d is lost, and so never freed", w.monitor.Number(o.Size(), w.width))
		if w.task.kind == symbolic.DescriptorLeak {
			cause, detail = semantics.NeverClosed, "what is opened here is lost, and so never closed"
		}
		w.lost, w.lostObject = w.note(w.task, faultAt(o.allocation, cause, detail)), o
	}
}

// partition divides the live ones of some objects by whether any pointer leads to them.
func (w *lossWatch) partition(s *symbolic.State, objects []madeObject) (lost, held []madeObject) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(o madeObject) bool { return !s.Heap().IsLive(o.Object) })
	if len(objects) == 0 {
		return nil, nil
	}
	isLost := map[uint64]bool{}
	for _, o := range unreachable(w.engine, s, w.descriptorsFor(w.task), true) {
		isLost[o.ID()] = true
	}
	for range s.Heap().Objects() {
		w.work += objectCost
	}
	for _, o := range objects {
		if isLost[o.ID()] {
			lost = append(lost, o)
		} else {
			held = append(held, o)
		}
	}
	return lost, held
}
