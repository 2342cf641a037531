package prove

// This file chooses where a proof starts: at the function of the claim and, failing that, at each
// of its callers in turn, if all are known. The chain of calls is inlined down to the claim. If that
// fails too, it tries again with the invariants of the values that the claim depends on.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
)

// Options are the settings of a prover. The zero value suits triage.
type Options struct {
	// Exact does without the premises that the engine does not share: see docs/prover.md.
	Exact bool
	// Budget is how many nodes the analyses of the whole program may visit, or zero for
	// DefaultBudget. Past it, a call may write anything and any pointer may be null.
	Budget int64
	// Inference is the work, in units of roughly 10 ns, after which the search for the invariants of
	// one variable or struct finds none. Zero means DefaultInference.
	Inference int64
	// Pause, if set, is called between small pieces of work. It may block, or end the context.
	Pause func()
}

// The defaults of [Options]. The budget is enough for a few hundred thousand lines.
const (
	DefaultBudget    = 50_000_000
	DefaultInference = 30_000_000
)

// Prover proves claims on one program. It is not safe for concurrent use.
type Prover struct {
	options Options
	graph   *icfg.Graph
	unseen  *icfg.Unseen
	solver  *solve.Solver
	width   uint8 // of a pointer

	hooksLibrary     bool // see semantics.HooksLibrary
	installsHandlers bool // see icfg.Unseen.InstallsHandlers
	usesJumps        bool // the program calls setjmp or longjmp
	resumesCalls     bool // it calls a function such as vfork: see semantics.ReturnsTwice
	startsThreads    bool // see icfg.Program.MayStartThread
	// mayNameHidden says that the unseen code may be a missing unit, and not only a user of the library.
	mayNameHidden bool

	handlers       func() []*icfg.Function // see icfg.Unseen.Handlers
	types          func() *typeTable
	taint          func() *memory
	lendsToLibrary func() bool // see findLending
	sharesMapping  func() bool // see findSharedMapping
	exposesState   func() bool // see findStateExposure

	// sharedWork counts the nodes that the analyses of the whole program have visited, and encoded
	// those that proofs have.
	sharedWork, encoded int64
	// inferenceEnd is the proofWork at which the inference that is under way is given up.
	inferenceEnd int64

	// These are computed on first use.
	asynchronous        map[*icfg.Function]bool // see runsAsynchronously
	infos               map[*icfg.Function]*functionInfo
	origins             map[*icfg.Function]*origins
	writeTable          writeTable
	calls               callTable
	writtenByName       map[access]bool
	relationSets        []*relationSet
	nullness            *nullness
	holdsGarbage        map[register]bool
	storesGarbage       map[*icfg.Function]bool
	isGivenClean        *bool // see keepsGivenClean
	jumpsFromHandler    *bool // see handlersJump
	extents, ownExtents map[output]extent
	invariants          map[place]*invariant // nil where none can be inferred
	reaches, ownReaches map[*icfg.Function]*reach
	statics             statics
	aboveWriters        map[*icfg.Site]map[*icfg.Function]bool // see leavesAlone
	inFirstThread       map[*icfg.Function]bool
	aboveWeak           map[*icfg.Function]bool // see mayCallReplaced
}

// New returns a prover. The graph must hold for runs from any function.
func New(graph *icfg.Graph, solver *solve.Solver, options Options) *Prover {
	options.Budget, options.Inference = cmp.Or(options.Budget, DefaultBudget), cmp.Or(options.Inference, DefaultInference)
	program := graph.Program()
	types := sync.OnceValue(func() *typeTable { return newTypeTable(program, !options.Exact) })
	return &Prover{
		options: options, types: types, taint: sync.OnceValue(func() *memory { return newMemory(program, types()) }),
		lendsToLibrary: sync.OnceValue(func() bool { return findLending(program) }), startsThreads: program.MayStartThread(),
		mayNameHidden: options.Exact || program.Start != nil || slices.ContainsFunc(program.Functions, func(f *icfg.Function) bool { return f.Hidden && f.IsExternal() }),
		sharesMapping: sync.OnceValue(func() bool { return findSharedMapping(program) }),
		exposesState:  sync.OnceValue(func() bool { return findStateExposure(program) }),
		origins:       map[*icfg.Function]*origins{}, writtenByName: map[access]bool{}, writeTable: newWriteTable(),
		calls: callTable{targets: map[*icfg.Node]targetSet{}, callers: map[*icfg.Function][]*icfg.Node{}},
		graph: graph, unseen: graph.Unseen(), solver: solver, width: uint8(8 * program.PointerSize),
		handlers:     sync.OnceValue(graph.Unseen().Handlers),
		hooksLibrary: semantics.HooksLibrary(program), installsHandlers: graph.Unseen().InstallsHandlers(),
		usesJumps:    slices.ContainsFunc(program.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.SetJump) || n.Is(icfg.LongJump) }),
		resumesCalls: slices.ContainsFunc(program.Functions, semantics.ReturnsTwice),
		infos:        map[*icfg.Function]*functionInfo{},
		holdsGarbage: map[register]bool{}, storesGarbage: map[*icfg.Function]bool{},
		extents: map[output]extent{}, ownExtents: map[output]extent{}, invariants: map[place]*invariant{},
		reaches: map[*icfg.Function]*reach{}, ownReaches: map[*icfg.Function]*reach{},
		aboveWriters: map[*icfg.Site]map[*icfg.Function]bool{}, inFirstThread: map[*icfg.Function]bool{},
	}
}

// spend reports whether the budget has room for so many more nodes.
func (p *Prover) spend(nodes int) bool {
	p.sharedWork += int64(nodes)
	p.pause()
	return p.sharedWork <= p.options.Budget
}

func (p *Prover) pause() {
	if p.options.Pause != nil {
		p.options.Pause()
	}
}

// Work returns what the prover and its solver have done, in units of roughly 10 ns.
func (p *Prover) Work() int64 {
	const perVisit = 20
	return perVisit*p.sharedWork + p.proofWork()
}

func (p *Prover) proofWork() int64 {
	const perEncoding = 500
	return perEncoding*p.encoded + p.solver.Stats().Work
}

func (p *Prover) beginInference() { p.inferenceEnd = p.proofWork() + p.options.Inference }

// ErrNotShown says that the claim may be false.
var ErrNotShown = errors.New("no proof was found")

// Obstacle is an [ErrNotShown] that says where the last attempt failed.
type Obstacle struct {
	Entry *icfg.Function // from which it started
	Node  *icfg.Node
}

func (o *Obstacle) Error() string {
	return fmt.Sprintf("%s: a fault is not ruled out for every call of %s", o.Node.Pos, o.Entry.Name)
}

func (o *Obstacle) Unwrap() error { return ErrNotShown }

// Limits on the search for a proof.
const (
	mostCallerDepth = 5
	mostChains      = 64
	// mostRefinements bounds the attempts from one entry, and mostWork the nodes that the attempts with one set of invariants encode.
	mostRefinements = 10
	mostWork        = 20_000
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
	if claim.Kind == semantics.DescriptorLeak {
		claim.Kind = semantics.Leak // which covers all that its allocations make
	}
	if len(claim.Nodes) == 0 || claim.Kind == semantics.Leak && len(claim.Allocations) == 0 {
		return Proof{}, ErrNotShown
	}
	if !claim.MayBeAtOnce {
		return p.prove(ctx, claim)
	}
	atOnce := claim
	atOnce.NeverLost, atOnce.atOnce = false, true
	first, second := claim, atOnce
	if claim.NeverLost { // which takes the callers too, and seldom holds
		first, second = atOnce, claim
	}
	found, err := p.prove(ctx, first)
	if errors.Is(err, ErrNotShown) {
		return p.prove(ctx, second)
	}
	return found, err
}

func (p *Prover) prove(ctx context.Context, claim Claim) (Proof, error) {
	search := &proof{Prover: p, claim: &claim, effort: newEffort(0)}
	if claim.growsWithDepth() {
		search.depth = leakDepth
	}
	for _, f := range functionsOf(claim.Nodes) {
		if err := search.in(ctx, f); err != nil {
			return Proof{}, err
		}
	}
	var found Proof
	if !claim.Unexplained {
		found.Reasons = explain(search.succeeded)
	}
	if claim.atOnce {
		found.Reasons = append(found.Reasons, "the object is freed, or stored where it outlasts the call, when the statement ends")
	}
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
	effort
	claim      *Claim
	succeeded  []*analysis
	chainsLeft int
	work       int
	// places and fields are those on which the claim was seen to depend.
	places []place
	fields [][]field
}

// in proves the part of the claim that is in f.
func (p *proof) in(ctx context.Context, f *icfg.Function) error {
	p.places, p.fields, p.assumed, p.relations = nil, nil, nil, nil
	err := p.fromAnyEntry(ctx, f)
	// Each round may get past one more obligation.
	const mostRounds = 3
	for round := 0; round < mostRounds && errors.Is(err, ErrNotShown); round++ {
		assumed, failure := p.invariantsOf(ctx, p.places, nil)
		if failure != nil {
			return failure
		} else if len(assumed) == len(p.assumed) {
			break
		}
		p.assumed = assumed
		err = p.fromAnyEntry(ctx, f)
	}
	// The relations take a member that has had no assignment to be as they say. A signal may come while they are broken.
	for _, fields := range p.fields {
		if !errors.Is(err, ErrNotShown) || p.claim.Kind == semantics.Uninitialised || p.installsHandlers && p.runsAsynchronously(f) {
			break
		}
		relations, failure := p.relationsOf(ctx, fields)
		if failure != nil {
			return failure
		} else if relations != nil {
			p.relations = relations
			err = p.fromAnyEntry(ctx, f)
		}
	}
	return err
}

func (p *proof) fromAnyEntry(ctx context.Context, f *icfg.Function) error {
	earlier := len(p.succeeded)
	p.chainsLeft, p.work = mostChains, 0
	err := p.fromOrAbove(ctx, f, nil)
	if err != nil {
		p.succeeded = p.succeeded[:earlier]
	}
	return err
}

// fromOrAbove tries from the entry of f, which gets to the claim by the calls of chain,
// and then from each caller of f.
func (p *proof) fromOrAbove(ctx context.Context, f *icfg.Function, chain []link) error {
	failed, err := p.from(ctx, f, chain)
	// What one invocation loses, no caller can save.
	isLocal := p.claim.Kind == semantics.Leak && !p.claim.NeverLost
	if !errors.Is(err, ErrNotShown) || isLocal || len(chain) == mostCallerDepth || p.isSpent() ||
		!p.knowsCallers(f) || f.Varargs != icfg.NoReg || !failed.dependsOnEntry() {
		return err
	}
	// What was worth following from one caller need not be from the next.
	own := p.effort
	defer func() { p.effort = own }()
	callers := slices.DeleteFunc(slices.Clone(p.callsOf(f)), func(call *icfg.Node) bool { return p.isUnused(call.Func) })
	p.chainsLeft -= len(callers)
	if p.chainsLeft < 0 || len(callers) == 0 {
		return err
	}
	for _, call := range callers {
		p.effort = own.clone()
		if err := p.fromOrAbove(ctx, call.Func, append([]link{{call, f}}, chain...)); err != nil {
			return err
		}
	}
	return nil
}

// isSpent reports whether the attempts with one set of invariants have had their work. A claim that a
// statement never runs, or that no caller loses an object, seldom holds if it is not soon seen to.
func (p *proof) isSpent() bool {
	const smallPart = 8
	if p.claim.Kind == "" || p.claim.Kind == semantics.Leak {
		return p.work > mostWork/smallPart
	}
	return p.work > mostWork
}

// isUnused reports whether f is a static function that nothing names.
func (p *Prover) isUnused(f *icfg.Function) bool {
	return f.Internal && !f.AddressTaken && len(p.callsOf(f)) == 0 && !p.isEntered(f)
}

// from starts with little effort, since most claims need no more. It returns its last attempt.
func (p *proof) from(ctx context.Context, f *icfg.Function, chain []link) (*analysis, error) {
	for round := 0; ; round++ {
		a := newAnalysis(ctx, p.Prover, p.claim, f, chain, p.effort)
		err := a.solve()
		p.work += a.totalSteps
		switch {
		case err == nil:
			p.succeeded = append(p.succeeded, a)
			p.work -= a.totalSteps // many callers that each succeed are progress
			return a, nil
		case ctx.Err() != nil:
			return a, ctx.Err()
		}
		p.noteDependences(a, round)
		if round == mostRefinements || p.isSpent() || !a.refine() {
			return a, err
		}
	}
}

// noteDependences keeps what an attempt that has failed may need invariants of.
func (p *proof) noteDependences(a *analysis, round int) {
	for _, at := range a.placesBehind(a.unshown) {
		if !slices.Contains(p.places, at) {
			p.places = append(p.places, at)
		}
	}
	if len(a.root.chain) > 0 || p.assumed != nil || p.relations != nil {
		return
	}
	// Those of the last attempt are the likeliest, unless they are so many that they crowd the others out.
	if fields := a.fieldsBehind(a.unshown); round == 0 || len(fields) > 0 {
		p.fields = fields
	}
}

// mayBeInterrupted reports whether a handler or another thread may run beside the program.
func (p *Prover) mayBeInterrupted() bool { return !p.unseen.IsClosed() || len(p.handlers()) > 0 }

// mayBeReplaced reports whether a definition that is weak may give way to one that is unseen.
func (p *Prover) mayBeReplaced(weak bool) bool { return weak && !p.unseen.IsClosed() }

func unsupported(n *icfg.Node, what string) error {
	return fmt.Errorf("%s: %s: %w", n.Pos, what, ErrNotShown)
}
