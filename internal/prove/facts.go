package prove

// This file gives out the facts about the whole program, for other techniques to use and for
// package audit to test.

import (
	"context"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Analyse finds now the facts that cover the whole program, which proofs would find as they need
// them: the targets of calls, what each call may write, and which pointers are never null. It
// fails only if ctx ends.
func (p *Prover) Analyse(ctx context.Context) error {
	for _, f := range p.graph.Program().UserFunctions() {
		for _, n := range f.Nodes {
			if n.Kind == icfg.Call {
				p.summaryOf(n)
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	_, err := p.levels(ctx)
	return err
}

func (p *Prover) levels(ctx context.Context) (*nullness, error) {
	if p.nullness == nil {
		p.nullness = newNullness(p)
	}
	return p.nullness, p.nullness.complete(ctx)
}

// NeverReturns reports whether a call does not come back.
func (p *Prover) NeverReturns(call *icfg.Node) bool { return p.neverReturns(call) }

// MayRun reports whether a call may run a function of the program.
func (p *Prover) MayRun(call *icfg.Node, f *icfg.Function) bool {
	targets, _ := p.targetsOf(call)
	return slices.Contains(targets, f)
}

// MayBeEntered reports whether anything but a call in the user's code may run f.
func (p *Prover) MayBeEntered(f *icfg.Function) bool { return !p.knowsCallers(f) }

// IsNeverCalled reports whether nothing in a closed program, or in the library, runs f.
func (p *Prover) IsNeverCalled(f *icfg.Function) bool {
	return p.unseen.IsClosed() && !f.AddressTaken && len(p.graph.Callers(f)) == 0 && !p.isEntered(f)
}

// Nullness says whether an operand may be zero, and whether it may be any other number that points
// into no object. It needs [Prover.Analyse].
func (p *Prover) Nullness(n *icfg.Node, operand int) (mayBeZero, mayBeNumber bool) {
	held := p.nullness.operand(n, operand)
	return held != valid || p.nullness.isSaturated, held == displaced || p.nullness.isSaturated
}

// Written describes the object that a store changes, as a call that is under way sees it.
type Written struct {
	Site *icfg.Site // nil for one that the engine provides
	// Arguments are the operands of the call that point into it.
	Arguments []int
}

// MayWrite reports whether a call allows for a store to an object that existed before it.
func (p *Prover) MayWrite(ctx context.Context, call, store *icfg.Node, to Written) bool {
	read, s := write{access: p.types().accessOf(store)}, p.summaryOf(call)
	if to.Site != nil && to.Site.Storage == icfg.Static && !p.isShared(to.Site) {
		a := newAnalysis(ctx, p, &Claim{}, call.Func, nil, newEffort(0))
		return a.mayWriteByName(call, write{read.access, to.Site})
	}
	if to.Site != nil && to.Site.Storage != icfg.Heap {
		read.site = to.Site
	}
	return p.mayHit(s, read) || slices.ContainsFunc(to.Arguments, func(i int) bool { return p.anyHits(&s.through[i-1], read) })
}

// MayAlias reports whether a store may change what a load, or an earlier store, accesses.
func (p *Prover) MayAlias(store, other *icfg.Node) bool {
	written, read := p.types().accessOf(store), p.types().accessOf(other)
	return p.types().mayAlias(written, read) && (!isNameless(written, read) || !p.isWrittenByName(read))
}

// AlwaysWrites returns how many bytes a call that returns has written from where an operand points,
// unless that is null.
func (p *Prover) AlwaysWrites(call *icfg.Node, operand int) int64 {
	if f := p.calleeOf(call); isDefinedByUser(f) && 0 < operand && operand <= len(f.Params) {
		return p.extentOf(output{f, operand - 1}).always % vacuous
	}
	return 0
}

// Invariant is a condition on some values.
type Invariant struct {
	Text  string
	Holds func(values ...*term.Term) *term.Term
}

// ValueInvariant returns what holds of the one value that a node gives: a Load of a static variable,
// or a Return. With a parameter, counted from 1, it is of that of the node's function. Holds is nil
// if nothing is known. It fails only if ctx ends.
func (p *Prover) ValueInvariant(ctx context.Context, n *icfg.Node, parameter int) (Invariant, error) {
	at := placeOf(n)
	switch f := n.Func; {
	case parameter > 0:
		at = place{function: f, parameter: parameter, width: f.Regs[f.Params[parameter-1]].Width}
	case n.Kind == icfg.Return && len(n.Args) > 0:
		at = place{function: f, width: n.Args[0].Width}
	case at.site == nil:
		return Invariant{}, nil
	}
	found, err := p.invariantsOf(ctx, []place{at}, nil)
	if found[at] == nil {
		return Invariant{}, err
	}
	left := found[at].left()
	return Invariant{describe(at, left), func(values ...*term.Term) *term.Term {
		all := term.Bool(true)
		for _, c := range left {
			all = term.And(all, c.holds(values[0]))
		}
		return all
	}}, nil
}

// Relations are invariants of some members of a struct. They hold of every object, whose members
// have been assigned, when a function that reads them is called.
type Relations struct {
	Fields     []icfg.Field
	Invariants []Invariant
}

// RelationsAt returns those of the member that a Load reads, and of the next few of its struct that
// its function reads. It fails only if ctx ends.
func (p *Prover) RelationsAt(ctx context.Context, load *icfg.Node) (Relations, error) {
	first, isMember := p.memberOf(load)
	if !isMember {
		return Relations{}, nil
	}
	fields := []field{first}
	for _, n := range load.Func.Nodes {
		if f, is := p.memberOf(n); is && f.record == first.record && len(fields) < mostFields && !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	set, err := p.relationsOf(ctx, fields)
	if set == nil {
		return Relations{}, err
	}
	var found Relations
	for _, f := range set.fields {
		found.Fields = append(found.Fields, f.record.shape.Fields[f.index])
	}
	for i, r := range set.relations {
		if !set.wrong[candidateKey{number: i}] {
			found.Invariants = append(found.Invariants, Invariant{r.text, func(values ...*term.Term) *term.Term { return r.holds(values) }})
		}
	}
	return found, nil
}
