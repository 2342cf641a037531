package prove

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/symbolic"
)

// Prover proves claims on one program. It is not safe for concurrent use.
type Prover struct {
	graph        *icfg.Graph
	solver       *solve.Solver
	closed       bool // no code outside the program can name its functions and variables
	hooksLibrary bool
	statics      map[*icfg.Site]usage
	infos        map[*icfg.Function]*functionInfo
	effects      map[*icfg.Function]*effects
}

// New returns a prover. The graph must hold for runs from any function.
func New(graph *icfg.Graph, solver *solve.Solver) *Prover {
	program := graph.Program()
	p := &Prover{graph: graph, solver: solver, infos: map[*icfg.Function]*functionInfo{}, effects: map[*icfg.Function]*effects{}}
	p.closed = program.Start != nil && !slices.ContainsFunc(program.Functions, (*icfg.Function).IsExternal)
	p.statics, p.hooksLibrary = surveyStatics(program, p.closed), hooksLibrary(program)
	return p
}

// ErrNotShown says that the claim may be false.
var ErrNotShown = errors.New("the claim does not follow from the function alone")

// Limits on how far up the callers a proof starts.
const (
	mostCallerDepth = 3
	mostChains      = 24
)

// Prove returns the functions from whose entries the claim follows. Every run that gets
// to its nodes is inside one of them.
func (p *Prover) Prove(ctx context.Context, claim Claim) ([]*icfg.Function, error) {
	if len(claim.Nodes) == 0 || claim.Below || claim.Subobjects || claim.Addresses {
		return nil, ErrNotShown
	}
	var from, seen []*icfg.Function
	for _, n := range claim.Nodes {
		if slices.Contains(seen, n.Func) {
			continue
		}
		seen = append(seen, n.Func)
		chains := mostChains
		if err := p.proveAlong(ctx, &claim, n.Func, nil, &chains, &from); err != nil {
			return nil, err
		}
	}
	return from, nil
}

// proveAlong tries from the entry of f, which gets to the claim by the calls of chain,
// and then from each caller of f.
func (p *Prover) proveAlong(ctx context.Context, claim *Claim, f *icfg.Function, chain []*icfg.Node, chains *int, from *[]*icfg.Function) error {
	err := p.proveFrom(ctx, claim, f, chain)
	if err == nil && !slices.Contains(*from, f) {
		*from = append(*from, f)
	}
	if !errors.Is(err, ErrNotShown) {
		return err
	}
	callers := p.graph.Callers(f)
	*chains -= len(callers)
	switch {
	case claim.Kind == symbolic.Leak, len(chain) == mostCallerDepth, *chains < 0,
		f.AddressTaken, !f.Internal && !p.closed, len(callers) == 0, f.Varargs != icfg.NoReg,
		slices.ContainsFunc(callers, func(n *icfg.Node) bool { return n.Func.Model || n.Callee() != f }):
		return err
	}
	for _, call := range callers {
		if err := p.proveAlong(ctx, claim, call.Func, append([]*icfg.Node{call}, chain...), chains, from); err != nil {
			return err
		}
	}
	return nil
}

func (p *Prover) proveFrom(ctx context.Context, claim *Claim, f *icfg.Function, chain []*icfg.Node) error {
	a := newAnalysis(ctx, p, claim, f, chain)
	// Most claims need no bounds on counters, and each bound costs queries.
	err := a.solve()
	if errors.Is(err, ErrNotShown) && len(a.loops) > 0 && a.failure == nil {
		a.triesBounds = true
		err = a.solve()
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func unsupported(n *icfg.Node, what string) error {
	return fmt.Errorf("%s: %s: %w", n.Pos, what, ErrNotShown)
}
