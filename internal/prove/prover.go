package prove

// This file chooses where a proof starts: at the function of the claim and, failing that, at each
// of its callers in turn, if all are known. The chain of calls is inlined down to the claim. If that
// fails too, it tries again with the invariants of the numbers that the claim depends on.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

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

	handlers func() []*icfg.Function // see icfg.Unseen.Handlers

	// These are computed on first use.
	infos               map[*icfg.Function]*functionInfo
	effects             map[*icfg.Node]*effects
	callbacks           *effects // see effectsOfOtherCode
	pointsTo            *pointsto.Result
	nullness            *nullness
	holdsGarbage        map[register]bool
	storesGarbage       map[*icfg.Function]bool
	isGivenClean        *bool // see keepsGivenClean
	extents             map[output]extent
	invariants          map[place]*invariant // nil where none can be inferred
	reaches, ownReaches map[*icfg.Function]*reach
	statics             statics
	aboveWriters        map[*icfg.Site]map[*icfg.Function]bool // see leavesAlone
	inFirstThread       map[*icfg.Function]bool
	aboveWeak           map[*icfg.Function]bool // see mayCallReplaced
}

// New returns a prover. The graph must hold for runs from any function.
func New(graph *icfg.Graph, solver *solve.Solver) *Prover {
	program := graph.Program()
	return &Prover{
		graph: graph, unseen: graph.Unseen(), solver: solver, width: uint8(8 * program.PointerSize),
		handlers:     sync.OnceValue(graph.Unseen().Handlers),
		hooksLibrary: semantics.HooksLibrary(program), installsHandlers: graph.Unseen().InstallsHandlers(),
		usesJumps: slices.ContainsFunc(program.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.SetJump) || n.Is(icfg.LongJump) }),
		infos:     map[*icfg.Function]*functionInfo{}, effects: map[*icfg.Node]*effects{},
		holdsGarbage: map[register]bool{}, storesGarbage: map[*icfg.Function]bool{},
		extents: map[output]extent{}, invariants: map[place]*invariant{},
		reaches: map[*icfg.Function]*reach{}, ownReaches: map[*icfg.Function]*reach{},
		aboveWriters: map[*icfg.Site]map[*icfg.Function]bool{}, inFirstThread: map[*icfg.Function]bool{},
	}
}

// ErrNotShown says that the claim may be false.
var ErrNotShown = errors.New("the claim does not follow from the function alone")

// Limits on how far up the callers a proof starts.
const (
	mostCallerDepth = 3
	mostChains      = 24
)

// Proof says why a claim holds.
type Proof struct {
	// Entries are the functions from whose entries it follows. Every run that gets to its nodes is
	// inside one of them.
	Entries []*icfg.Function
	// Reasons are facts about the rest of the program that it needs, in the source's names. They
	// need not be all.
	Reasons []string
}

// Prove returns [ErrNotShown] if it finds no proof, or the error of ctx.
func (p *Prover) Prove(ctx context.Context, claim Claim) (Proof, error) {
	if len(claim.Nodes) == 0 || claim.Kind == semantics.Leak && len(claim.Allocations) == 0 {
		return Proof{}, ErrNotShown
	}
	search := &proof{Prover: p, claim: &claim}
	for _, f := range functionsOf(claim.Nodes) {
		if err := search.in(ctx, f); err != nil {
			return Proof{}, err
		}
	}
	found := Proof{Reasons: explain(search.succeeded)}
	for _, a := range search.succeeded {
		if f := a.root.function; !slices.Contains(found.Entries, f) {
			found.Entries = append(found.Entries, f)
		}
	}
	return found, nil
}

// proof is the search for entries from which one claim follows.
type proof struct {
	*Prover
	claim      *Claim
	succeeded  []*analysis
	chainsLeft int
	// behind are the places on which the claim was seen to depend, from its own function.
	behind []place
}

// in proves the part of the claim that is in f.
func (p *proof) in(ctx context.Context, f *icfg.Function) error {
	p.chainsLeft, p.behind = mostChains, nil
	earlier := len(p.succeeded)
	err := p.fromOrAbove(ctx, f, nil)
	if !errors.Is(err, ErrNotShown) {
		return err
	}
	p.succeeded = p.succeeded[:earlier]
	// Each round may get past one more obligation.
	const mostRounds = 3
	for known, round := 0, 0; round < mostRounds && errors.Is(err, ErrNotShown); round++ {
		assumed, failure := p.invariantsOf(ctx, p.behind, nil)
		if failure != nil || len(assumed) == known {
			return cmp.Or(failure, err)
		}
		known, err = len(assumed), p.from(ctx, f, nil, assumed)
	}
	return err
}

// fromOrAbove tries from the entry of f, which gets to the claim by the calls of chain,
// and then from each caller of f.
func (p *proof) fromOrAbove(ctx context.Context, f *icfg.Function, chain []*icfg.Node) error {
	err := p.from(ctx, f, chain, nil)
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

// from follows few calls at first, since most claims need no more.
func (p *proof) from(ctx context.Context, f *icfg.Function, chain []*icfg.Node, assumed map[place]*invariant) error {
	a := newAnalysis(ctx, p.Prover, p.claim, f, chain, effort{depth: shallowDepth, assumed: assumed})
	if p.claim.growsWithDepth() {
		a.depth = mostDepth
	}
	for {
		err := a.solveOnDemand()
		switch {
		case err == nil:
			p.succeeded = append(p.succeeded, a)
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case len(chain) == 0:
			p.behind = append(p.behind, a.placesBehind(a.unshown)...)
		}
		if !a.wasTooDeep || a.depth == mostDepth {
			return err
		}
		a = newAnalysis(ctx, p.Prover, p.claim, f, chain, effort{depth: mostDepth, assumed: assumed})
	}
}

// mayBeInterrupted reports whether a handler or another thread may run beside the program.
func (p *Prover) mayBeInterrupted() bool { return !p.unseen.IsClosed() || len(p.handlers()) > 0 }

// isEntered reports whether something other than a call in the program, or the start of main, may run f.
func (p *Prover) isEntered(f *icfg.Function) bool {
	program := p.graph.Program()
	return p.unseen.LibraryMayCall(f) || p.unseen.MayCall(f) && !p.unseen.IsClosed() ||
		slices.Contains(program.Constructors, f) || slices.Contains(program.Destructors, f)
}

// knowsCallers reports whether f is called, and only by name from the user's code.
func (p *Prover) knowsCallers(f *icfg.Function) bool {
	if p.isEntered(f) {
		return false
	}
	callers := p.graph.Callers(f)
	return len(callers) > 0 && !slices.ContainsFunc(callers, func(n *icfg.Node) bool { return n.Func.Model || n.Callee() != f })
}

// mayBeReplaced reports whether a definition that is weak may give way to one that is unseen.
func (p *Prover) mayBeReplaced(weak bool) bool { return weak && !p.unseen.IsClosed() }

func unsupported(n *icfg.Node, what string) error {
	return fmt.Errorf("%s: %s: %w", n.Pos, what, ErrNotShown)
}
