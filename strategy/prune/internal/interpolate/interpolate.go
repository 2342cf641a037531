package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// Interpolator keeps the unfinished part of the execution tree, as segments and
// tree nodes, and carries formulas up it as paths end. A path that ends in any way
// that it cannot explain gives false, and so leaves its ancestors no interpolant.
type Interpolator struct {
	x       *symbolic.Search
	prover  *budget.Prover
	account *budget.Account
	notify  func(stack []*icfg.Node, formula string)

	segments *symbolic.Slot[*segment]
	names    *vocabulary
	table    table
	// origin is the state at the first fork, and written has the IDs of those of its
	// objects that some path has changed since.
	origin  *symbolic.State
	written map[uint64]bool
	// reserve is the balance that it takes to start following paths again.
	reserve int64
	// owed is what the prover had spent when the account was last charged.
	owed int64

	// varying marks the sites whose objects differ in size.
	varying              []bool
	pointerWidth         uint8
	leaks, pastFirstPath bool
	stored, subsumed     *int64

	// The state of one step.
	machine machine
	args    []operand
	assumed bool
	work    int64
	key     []byte
}

const (
	// firstPathBalance lets one long path be followed to its end, since nothing can
	// be pruned before. What is left of it is then taken back.
	firstPathBalance = 24_000_000
	largestBalance   = 400_000_000
	firstReserve     = budget.OpeningBalance / 16
)

// New returns an interpolator that account pays for. notify, unless it is nil, is told of
// each interpolant as it is stored.
func New(prover *budget.Prover, account *budget.Account, notify func(stack []*icfg.Node, formula string)) *Interpolator {
	x := prover.X
	account.Balance += firstPathBalance
	varying := make([]bool, len(x.Engine().Program().Sites))
	for _, n := range x.Engine().Program().Nodes {
		if n.Kind == icfg.Alloc && n.Args[0].Kind != icfg.Constant {
			varying[n.Site.Index] = true
		}
	}
	for _, f := range x.Engine().Program().Functions {
		if f.VarargsSite != nil {
			varying[f.VarargsSite.Index] = true
		}
	}
	return &Interpolator{
		varying: varying,
		x:       x, prover: prover, account: account, notify: notify, reserve: firstReserve,
		segments: symbolic.NewSlot[*segment](x), names: newVocabulary(x.Engine().Space()), table: table{}, written: map[uint64]bool{},
		pointerWidth: x.Engine().Space().PointerWidth(), leaks: semantics.HasLeak(x.Options().Detect),
		stored: x.Counter("interpolants_stored"), subsumed: x.Counter("states_subsumed"),
	}
}

// open and settle enclose work that the account pays for.
func (in *Interpolator) open() { in.owed = in.prover.Spent }

func (in *Interpolator) settle() {
	in.prover.Spend(in.work)
	in.work = 0
	in.account.Balance -= in.prover.Spent - in.owed
}

// begin starts a segment of s below node, in the place of any other.
func (in *Interpolator) begin(s *symbolic.State, node *treeNode) *segment {
	if in.segments.Get(s) == nil {
		s.BeginTrace()
	}
	g := &segment{Interpolator: in, owner: s, from: node, choice: term.Bool(true), next: s.Node(), depth: int32(s.Frame().Depth()), path: s.Path()}
	node.pending++
	in.segments.Set(s, g)
	return g
}

// current returns the segment of s, unless it has none or has missed a step.
func (in *Interpolator) current(s *symbolic.State) *segment {
	g := in.segments.Get(s)
	if g != nil && g.owner != s {
		in.release(s) // it has just been forked
		return nil
	}
	if g != nil && (!canon.IsPrunable(s) || g.next != s.Node()) {
		in.end(s, g, nil)
		return nil
	}
	return g
}

// Forked is the hook of that name.
func (in *Interpolator) Forked(parent, child *symbolic.State) {
	in.open()
	defer in.settle()
	// Another extension may have ended either.
	if !parent.IsLive() || !child.IsLive() {
		for _, s := range [...]*symbolic.State{parent, child} {
			if s.IsLive() && in.current(s) != nil {
				in.end(s, in.current(s), nil)
			}
		}
		return
	}
	in.current(child)
	g := in.current(parent)
	if g == nil && (!canon.IsPrunable(parent) || !in.account.Has(in.reserve)) {
		return
	}
	in.work += forkCost
	if g != nil && g.steps == 0 && g.from.choices != nil {
		in.begin(child, g.from) // one node forks again
		return
	}
	node := &treeNode{above: g, state: in.x.Snapshot(parent).State(), path: in.x.PathBeforeFork(), choices: term.Bool(false)}
	node.formula.saved = forkCost
	if in.origin == nil {
		in.origin = node.state
	}
	in.begin(parent, node)
	in.begin(child, node)
}

// Stepped is the hook of that name.
func (in *Interpolator) Stepped(s *symbolic.State, step *symbolic.Step) {
	g := in.segments.Get(s)
	if g == nil {
		return
	}
	in.open()
	defer in.settle()
	in.work += stepCost
	in.account.Balance -= traceCost
	if !in.account.Has(1) {
		// The paths may be longer than the reserve allowed for.
		if g.steps > 0 {
			in.reserve = min(2*in.reserve, largestBalance/2)
		}
		g.guards.fail()
	}
	in.assumed = false
	if !canon.IsPrunable(s) || step.Node != g.next {
		g.guards.fail()
	} else if !g.guards.failed {
		g.prepare()
		g.follow(s, step)
	}
	if g.guards.failed {
		in.end(s, g, nil)
		return
	}
	before := g.path
	g.steps++
	g.next, g.depth, g.path = s.Node(), int32(s.Frame().Depth()), s.Path()
	// What follows would only add guards, such as those of exit.
	if kind := step.Node.Kind; (kind == icfg.Branch || kind == icfg.Switch) && in.x.IsHopeless(s) {
		in.end(s, g, &formula{})
	} else if in.assumed {
		in.work += forkCost
		n := step.Node
		below := in.begin(s, &treeNode{above: g, state: in.x.Snapshot(s).State(), path: before})
		below.prepare()
		below.choice, below.steps = below.isNonZero(below.operand(n, 0, step.Args[0])), 1
	}
}

// prepare makes what a segment does not need while it waits.
func (g *segment) prepare() {
	if g.registers == nil {
		g.registers, g.updates = map[register]preValue{}, map[uint64]*objectUpdate{}
		g.known, g.pinned = map[uint64]uint64{}, map[uint64]*term.Term{}
	}
}

// CutShort is the hook of that name.
func (in *Interpolator) CutShort(s *symbolic.State, why symbolic.Reason) {
	in.open()
	defer in.settle()
	g := in.current(s)
	switch {
	case g == nil:
	case why == symbolic.Bound && g.steps > 0 && in.isAtLoopBound(s):
		in.end(s, g, &formula{bounded: true})
	default:
		in.end(s, g, nil)
	}
}

func (in *Interpolator) isAtLoopBound(s *symbolic.State) bool {
	for head, count := range s.Frame().Turns {
		if head == s.Node() {
			return count == in.x.Options().LoopBound
		}
	}
	return false
}

// Ended is the hook of that name.
func (in *Interpolator) Ended(s *symbolic.State, how symbolic.Ending) {
	if in.segments.Get(s) == nil {
		return
	}
	in.open()
	defer in.settle()
	switch g := in.current(s); {
	case g == nil:
	case how == symbolic.Hopeless, how == symbolic.Exited && !in.leaks:
		in.end(s, g, &formula{})
	case how == symbolic.Faulted, how == symbolic.Infeasible:
		g.prepare()
		g.stop(s)
		in.end(s, g, &formula{})
	default:
		in.end(s, g, nil)
	}
}

// Subsumes reports whether an interpolant holds in s, which the caller must then
// end, and whether the table had any to try.
func (in *Interpolator) Subsumes(s *symbolic.State) (subsumed, tried bool) {
	in.open()
	defer in.settle()
	in.key = appendStack(in.key[:0], s)
	in.work += lookUpCost + keyByteCost*int64(len(in.key))
	buckets := in.table[string(in.key)]
	if buckets == nil {
		return false, false
	}
	f := in.lookUp(buckets, s)
	if f == nil {
		return false, true
	}
	*in.subsumed++
	in.account.Balance = min(in.account.Balance+f.saved, largestBalance)
	if g := in.current(s); g != nil {
		in.end(s, g, f)
	}
	return true, true
}

// Forget empties the subsumption table.
func (in *Interpolator) Forget() { clear(in.table) }

func (in *Interpolator) release(s *symbolic.State) {
	in.segments.Set(s, nil)
	s.EndTrace()
}
