package triage

// Some kinds of fault are defined by code that a checker adds. Their warnings are judged in an
// instrumented copy of the program, so that the other warnings do not pay for that code.

import (
	"context"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
)

// checkedCopy returns the run on a copy of c's program that has every checker which the report needs.
func (r *roots) checkedCopy(ctx context.Context, c *run) (*run, error) {
	if r.copies[c] != nil {
		return r.copies[c], nil
	}
	var kinds []symbolic.FaultKind
	for _, w := range r.warnings {
		if w.Kind == symbolic.OutOfBounds {
			kinds = append(kinds, symbolic.ArrayIndex)
		} else if semantics.Kind(w.Kind).NeedsChecker() {
			kinds = append(kinds, w.Kind)
		}
	}
	program, err := c.program.Instrumented(context.WithoutCancel(ctx), kinds...)
	if err != nil {
		return nil, err
	}
	copied := &run{program: program, product: c.product, options: c.options, record: c.record}
	copied.sources = newSources(source.NewIndex(program.IR()).Files(), r.warnings, r.options.within)
	r.copies[c], r.checked = copied, append(r.checked, copied)
	return copied, copied.start(ctx, r.solver)
}

// addChecked lets an index that leaves a member array or a row confirm a warning of bounds. A
// refutation of that covers such an index already.
func (r *roots) addChecked(ctx context.Context, k *warningCase) error {
	isInnerSubscript := func(n *icfg.Node) bool { return n.Array != nil && n.Array.Use == icfg.Subscript && !n.Array.Last }
	for _, q := range slices.Clone(k.tasks) {
		// A warning that tells a read from a write means the access, and not its index.
		if q.kind != symbolic.OutOfBounds || len(q.attempts) == 0 || len(q.reading.Causes) > 0 || !slices.ContainsFunc(q.nodes, isInnerSubscript) {
			continue
		}
		c, err := r.checkedCopy(ctx, q.run)
		if err != nil {
			return err
		}
		w := k.warning
		w.Kind = symbolic.ArrayIndex
		added := k.addTask(c, w)
		added.isImplied = true
		added.attempts = slices.DeleteFunc(added.attempts, func(a *attempt) bool { return a.isLocal })
	}
	return nil
}
