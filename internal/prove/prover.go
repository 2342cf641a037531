package prove

// This file chooses where a proof starts: at the function of the claim and, failing that, at each
// of its callers in turn, if all are known. The chain of calls is inlined down to the claim.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
)

// Prover proves claims on one program. It is not safe for concurrent use.
type Prover struct {
	graph  *icfg.Graph
	unseen *icfg.Unseen
	solver *solve.Solver
	width  uint8 // of a pointer

	hooksLibrary     bool // see semantics.HooksLibrary
	installsHandlers bool // see icfg.Unseen.InstallsHandlers
	usesJumps        bool // the program calls setjmp or longjmp

	// These are computed on first use.
	infos     map[*icfg.Function]*functionInfo
	effects   map[*icfg.Node]*effects
	callbacks *effects // see effectsOfOtherCode
	pointsTo  *pointsto.Result
	nullness  *nullness
}

// New returns a prover. The graph must hold for runs from any function.
func New(graph *icfg.Graph, solver *solve.Solver) *Prover {
	program := graph.Program()
	return &Prover{
		graph: graph, unseen: graph.Unseen(), solver: solver, width: uint8(8 * program.PointerSize),
		hooksLibrary: semantics.HooksLibrary(program), installsHandlers: graph.Unseen().InstallsHandlers(),
		usesJumps: slices.ContainsFunc(program.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.SetJump) || n.Is(icfg.LongJump) }),
		infos:     map[*icfg.Function]*functionInfo{}, effects: map[*icfg.Node]*effects{},
	}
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
	if len(claim.Nodes) == 0 || claim.Kind == semantics.Leak && len(claim.Allocations) == 0 {
		return nil, ErrNotShown
	}
	proof := &proof{Prover: p, claim: &claim}
	var seen []*icfg.Function
	for _, n := range claim.Nodes {
		if slices.Contains(seen, n.Func) {
			continue
		}
		seen, proof.chainsLeft = append(seen, n.Func), mostChains
		if err := proof.fromOrAbove(ctx, n.Func, nil); err != nil {
			return nil, err
		}
	}
	return proof.entries, nil
}

// proof is the search for entries from which one claim follows.
type proof struct {
	*Prover
	claim      *Claim
	entries    []*icfg.Function
	chainsLeft int
}

// fromOrAbove tries from the entry of f, which gets to the claim by the calls of chain,
// and then from each caller of f.
func (p *proof) fromOrAbove(ctx context.Context, f *icfg.Function, chain []*icfg.Node) error {
	err := p.from(ctx, f, chain)
	if err == nil && !slices.Contains(p.entries, f) {
		p.entries = append(p.entries, f)
	}
	// What one invocation loses, no caller can save.
	isLocal := p.claim.Kind == semantics.Leak && !p.claim.NeverLost
	if !errors.Is(err, ErrNotShown) || isLocal || len(chain) == mostCallerDepth || !p.knowsCallers(f) || f.Varargs != icfg.NoReg {
		return err
	}
	callers := p.graph.Callers(f)
	p.chainsLeft -= len(callers)
	if p.chainsLeft < 0 {
		return err
	}
	for _, call := range callers {
		if err := p.fromOrAbove(ctx, call.Func, append([]*icfg.Node{call}, chain...)); err != nil {
			return err
		}
	}
	return nil
}

func (p *proof) from(ctx context.Context, f *icfg.Function, chain []*icfg.Node) error {
	a := newAnalysis(ctx, p.Prover, p.claim, f, chain)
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

// knowsCallers reports whether f is called, and only by name from the user's code.
func (p *Prover) knowsCallers(f *icfg.Function) bool {
	program, callers := p.graph.Program(), p.graph.Callers(f)
	if p.unseen.LibraryMayCall(f) || p.unseen.MayCall(f) && !p.unseen.IsClosed() ||
		slices.Contains(program.Constructors, f) || slices.Contains(program.Destructors, f) {
		return false
	}
	return len(callers) > 0 && !slices.ContainsFunc(callers, func(n *icfg.Node) bool { return n.Func.Model || n.Callee() != f })
}

// mayBeReplaced reports whether a definition that is weak may give way to one that is unseen.
func (p *Prover) mayBeReplaced(weak bool) bool { return weak && !p.unseen.IsClosed() }

func unsupported(n *icfg.Node, what string) error {
	return fmt.Errorf("%s: %s: %w", n.Pos, what, ErrNotShown)
}
