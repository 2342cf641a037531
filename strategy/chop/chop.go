package chop

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// Options says what to skip, and how to recover it.
type Options struct {
	// Skip names calls: "NAME" is every call of a function, "FILE:LINE" the calls
	// on a line, and "NAME:LINE" those of one function on a line. One that matches
	// nothing in the program is an error.
	Skip []string
	// Auto also skips calls that are seen to fork and whose effects are not needed
	// at once, or, with Slice, can be had without those forks. It stops skipping one
	// that is nearly always recovered.
	Auto bool
	// Optional is for one plan among several. With Auto, the plan gives up when
	// it finds nothing worth skipping, and leaves its share to the others.
	Optional bool
	// PastTargets skips a named call even if it may reach a target, as a search for
	// coverage wants. Nothing that follows such a call is then proved unreachable.
	PastTargets bool

	// Slice lets a recovery run only the part of its call that can affect the
	// dependent load. It has no effect under a loop bound.
	Slice bool
	// Recovery orders the recovery states. The default is depth-first.
	Recovery symbolic.Strategy
	// RecoveryChance is how often a recovery state is picked while other states
	// wait too, up to 1. Zero stands for 0.2.
	RecoveryChance float64
}

// Skip returns an extension that skips the named calls; see [Options.Skip].
func Skip(names ...string) symbolic.Extension { return New(Options{Skip: names}) }

// New returns an extension that skips calls. A plan may have only one.
func New(options Options) symbolic.Extension {
	options.Skip = slices.Clone(options.Skip)
	options.RecoveryChance = cmp.Or(options.RecoveryChance, 0.2)
	if options.Recovery == nil {
		options.Recovery = forward.DFS()
	}
	return &extension{options}
}

type extension struct{ options Options }

// chopper is the extension's part of one search.
type chopper struct {
	analysed, estimated bool // each has been tried

	Options
	x     *symbolic.Search
	views *symbolic.Slot[*view] // nil for a state that has nothing pending
	queue *searcher
	auto  *chooser

	analysis *pointsto.Result
	statics  []pointsto.Object          // by Site.Index; zero until looked up
	heap     map[uint64]pointsto.Object // by the concrete object's name

	sites      map[*icfg.Node][]*site
	watched    map[*icfg.Node]bool
	recoveries *int64
	exemptions
	guessing

	// root is a state from which all those of this search descend.
	root *symbolic.Snapshot
}

func (*extension) Traits() symbolic.Traits { return symbolic.Traits{Skips: true, Movable: true} }

func (e *extension) Attach(x *symbolic.Search) error {
	if chance := e.options.RecoveryChance; !(chance > 0 && chance <= 1) {
		return fmt.Errorf("the chance of picking a recovery is %v; it must be between 0 and 1", chance)
	}
	if attached := x.Plan().Count(func(t symbolic.Traits) bool { return t.Skips }); attached > 1 {
		return fmt.Errorf("a plan has %d chopping extensions; give all the calls to skip to one", attached)
	}
	c := &chopper{
		Options: e.options, x: x, views: symbolic.NewSlot[*view](x),
		sites: map[*icfg.Node][]*site{}, watched: map[*icfg.Node]bool{}, recoveries: x.Counter("recoveries"),
	}
	for _, name := range c.Skip {
		if err := c.skipNamed(name); err != nil {
			return err
		}
	}
	x.Wrap(func(normal symbolic.Searcher) symbolic.Searcher {
		c.queue = &searcher{chopper: c, normal: normal, recovering: c.Recovery.NewSearcher(x)}
		return c.queue
	})
	hooks := symbolic.Hooks{
		Started: c.started, Accessing: c.accessing, Accessed: c.accessed, Missed: c.complete,
		CanMove: func(s *symbolic.State) bool { return c.views.Get(s) == nil },
	}
	if c.Slice {
		hooks.Stepped = c.followSlice
	}
	if c.Auto {
		c.auto = &chooser{chopper: c}
		hooks.Forked, hooks.Ended = c.auto.forked, c.auto.ended
	}
	x.Hook(hooks)
	return nil
}

func (c *chopper) started(s *symbolic.State) {
	c.root = c.x.Snapshot(s)
	if c.auto != nil {
		c.auto.begin(s)
	}
}

// isAlone reports whether the search may go back to its root. An extension that does more
// than observe may count on the states that it has seen being explored in full.
func (c *chopper) isAlone() bool {
	plan := c.x.Plan()
	return plan.Count(func(t symbolic.Traits) bool { return t.Observes })+1 == len(plan.Extensions)
}

// analyse finds the points-to sets on first use. It fails once the run has ended, or if they
// pass the memory limit.
func (c *chopper) analyse() bool {
	if c.analysed {
		return c.analysis != nil
	}
	c.analysed = true
	e := c.x.Engine()
	c.analysis, _ = e.Graph().Resolver().(*pointsto.Result)
	if c.analysis == nil {
		var entries []*icfg.Function
		if entry := c.x.Options().Entry; entry != nil {
			entries = append(entries, entry)
		}
		c.analysis = c.solve(func(ctx context.Context) (*pointsto.Result, error) {
			return pointsto.Analyze(ctx, e.Program(), entries...)
		})
		if c.analysis == nil {
			return false
		}
	}
	c.statics, c.heap = make([]pointsto.Object, len(e.Program().Sites)), map[uint64]pointsto.Object{}
	return true
}

// solve runs an analysis within the limits of the search, and returns nil if it passes one.
func (c *chopper) solve(analyse func(context.Context) (*pointsto.Result, error)) *pointsto.Result {
	ctx, account := memlimit.Watch(c.x.Context(), c.x.Options().MaxMemory)
	defer account.Close()
	result, err := analyse(ctx)
	if err != nil {
		return nil
	}
	c.x.Charge(stepCost * result.Steps())
	return result
}

// abstract returns what stands for o in mod sets.
func (c *chopper) abstract(o *memory.Object) pointsto.Object {
	const mostRemembered = 1 << 16
	site := o.Site()
	if site != nil && site.Storage != icfg.Heap && site.Index >= 0 && site.Index < len(c.statics) {
		known := &c.statics[site.Index]
		if *known == (pointsto.Object{}) {
			*known = c.analysis.Object(site, nil)
		}
		return *known
	}
	known, ok := c.heap[o.ID()]
	if !ok {
		if len(c.heap) == mostRemembered {
			clear(c.heap)
		}
		known = c.analysis.Object(site, o.Calls())
		c.heap[o.ID()] = known
	}
	return known
}
