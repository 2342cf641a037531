// Package prove shows that a target cannot be reached, for input of any size, without exploring
// paths. It reasons from the entry of the target's function and of its callers, with summaries
// and invariants of the whole program. So it needs no main, and its cost does not grow with the
// loops and the input that lie before a target. It finds no witness.
//
// A [Prover] answers for one target at a time. [New] is the same as a plan of a search:
//
//	Plans: []symbolic.Plan{{Strategy: forward.KLEE()}, {Strategy: prove.New()}}
package prove

import (
	"context"
	"errors"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/symbolic"
)

// ErrNotShown says that no proof was found. The target may or may not be reachable.
var ErrNotShown = prove.ErrNotShown

// queryBudget is the most work for one query. A proof that needs more is seldom found at all.
const queryBudget = 5_000_000

// Prover keeps what it finds of a program from one target to the next. It is not safe for concurrent use.
type Prover struct {
	inner        *prove.Prover
	graph        *icfg.Graph
	isOutOfScope bool
}

// NewProver returns one for the runs from main or, if there is none, from any function that other
// units can call. It proves nothing of a program that has devices or may start a thread.
func NewProver(program *icfg.Program) *Prover { return newProver(program, nil) }

func newProver(program *icfg.Program, pause func()) *Prover {
	solver := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: queryBudget})
	graph := icfg.NewGraph(program, nil)
	return &Prover{
		inner: prove.New(graph, solver, prove.Options{Exact: true, Inference: queryBudget, Pause: pause}),
		graph: graph, isOutOfScope: isOutOfScope(program),
	}
}

// isOutOfScope reports whether memory may change in ways that a proof does not allow for.
func isOutOfScope(program *icfg.Program) bool {
	return len(program.Devices) > 0 || program.MayStartThread()
}

// Proof says why a target cannot be reached.
type Proof struct {
	// Entries are the functions from whose entries that follows.
	Entries []*icfg.Function
	// Reasons are facts about the rest of the program that it needs, such as "die never returns".
	Reasons []string
}

// Unreachable proves that no run hits a target before its first fault. A target of faults that lists
// no kinds stands for those that end a run. It returns an error that is [ErrNotShown], or that of ctx.
func (p *Prover) Unreachable(ctx context.Context, target symbolic.Target) (Proof, error) {
	kinds := []semantics.Kind{""}
	if target.Fault {
		kinds = semantics.EndingKinds()
	}
	if target.Fault && len(target.Kinds) > 0 {
		kinds = nil
		for _, kind := range target.Kinds {
			kinds = append(kinds, semantics.Kind(kind))
		}
	}
	var all Proof
	for _, kind := range kinds {
		found, err := p.prove(ctx, kind, target.Nodes, true)
		if errors.Is(err, ErrNotShown) && kind != "" {
			found, err = p.prove(ctx, "", target.Nodes, true)
		}
		if err != nil {
			return Proof{}, err
		}
		all.Entries, all.Reasons = appendNew(all.Entries, found.Entries), appendNew(all.Reasons, found.Reasons)
	}
	return all, nil
}

func appendNew[T comparable](to, more []T) []T {
	return append(to, slices.DeleteFunc(more, func(item T) bool { return slices.Contains(to, item) })...)
}

// prove shows that some nodes have no fault of a kind or, if that is empty, never run.
func (p *Prover) prove(ctx context.Context, kind semantics.Kind, nodes []*icfg.Node, explains bool) (prove.Proof, error) {
	// The prover's claims about these kinds are an analyser's, which are not the engine's.
	isAnalysers := kind == semantics.Uninitialised || semantics.HasLeak([]semantics.Kind{kind})
	// A model may be entered in more ways than the user's code shows.
	if p.isOutOfScope || isAnalysers || slices.ContainsFunc(nodes, func(n *icfg.Node) bool { return n.Func.Model || n.Func.IsExternal() }) {
		return prove.Proof{}, ErrNotShown
	}
	return p.inner.Prove(ctx, prove.Claim{Kind: kind, Nodes: nodes, Unexplained: !explains})
}
