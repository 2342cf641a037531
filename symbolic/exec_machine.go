package symbolic

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// machine executes nodes, one state at a time. It knows nothing of searchers, plans
// or targets: it reports to a supervisor, and leaves symbolic decisions to a brancher.
// With a replay driver in place of the brancher, it runs concretely and never forks.
type machine struct {
	engine   *Engine
	settings *Semantics
	inputs   *Inputs
	detect   optionalChecks
	// loopBound is Options.LoopBound, and tracksCoverage traps each node until it has run.
	loopBound      int
	tracksCoverage bool
	// dropsDead lets the fast loop leave out writes to variables that are dead. A search has
	// extensions, which may look at those.
	dropsDead bool

	supervisor supervisor
	// Exactly one of these is set.
	brancher brancher
	replay   *replayDriver
	// sampling says that the machine runs samples: it notes no assumptions, and what was never
	// written is zero. follower is set if their inputs are symbolic.
	sampling bool
	follower *follower
	// threading is nil until a state starts a second thread.
	threading *threading

	mmu             *memory.MMU
	bound           *State // whose heap mmu changes
	frames          framePool
	code            []*bytecode.Instruction // by Node.ID; nil until the function first runs
	tiers           tiers
	watchers        [][]*watcher // by Node.ID; nil until one is watched
	edges           *edgeCounts  // nil unless it runs samples
	hooks           hookSet
	step            Step
	ending          *Fault // while a state ends with it
	arms            [128]switchCacheEntry
	storedConstants map[*icfg.Node][]uint64 // by unstable Load; see freshValue
	uses            map[*icfg.Function]*registerUses
	backoff         accelerationBackoff

	instructions int64
	effort       int64 // beyond instructions and the solver
	covered      int   // nodes of the user's
}

// optionalChecks says which of the optional faults are looked for.
type optionalChecks struct {
	bytecode.Checks
	Abort bool
}

// supervisor is told what becomes of a machine's states.
type supervisor interface {
	end(s *State, how Ending)
	// cutShort says that some runs of s will not be explored, and giveUp that none will.
	cutShort(s *State, why Reason, detail string)
	giveUp(s *State, why Reason, detail string)
	// rely says that what s does from here on rests on a premise.
	rely(s *State, p semantics.Premise)
	// isQuantumOver asks the machine to stop once its node is done.
	isQuantumOver() bool

	// isTarget reports whether arrive should still be told of n.
	isTarget(n *icfg.Node) bool
	// wants reports whether a fault of a kind, at the user's node n, is of any interest.
	wants(kind FaultKind, n *icfg.Node) bool
	// arrive says that s is about to execute a target, and report that it has a fault on
	// the inputs of path. Both return whether s may go on.
	arrive(s *State) bool
	report(s *State, path *solve.Path, fault *Fault, stack icfg.CallStack) bool
}

// brancher decides conditions on symbolic values.
type brancher interface {
	// branch narrows the path of s to one side of cond. If both are possible, s takes the
	// side that keep names, and other is a new, suspended state on the other side. ok is
	// false if s has ended, or must try its node again later.
	branch(s *State, cond *term.Term, keep bool) (holds bool, other *State, ok bool)
	// resume queues a state that branch has made.
	resume(s, parent *State)
	// narrowed returns a path with cond added.
	narrowed(path *solve.Path, cond *term.Term) solve.Side
	// mayHold is false only if cond holds for no input of the path.
	mayHold(path *solve.Path, cond *term.Term) bool

	// After a query that had no answer, postpone reports whether s will try its node again,
	// and whyUnsolved says what to blame if not. missedFault says that the query was for a fault.
	postpone(s *State) bool
	whyUnsolved() obstacle
	missedFault(s *State, kind FaultKind, n *icfg.Node, why obstacle)
	// mayContinue is asked during a long node. It gives s up if time has run out or, for a
	// large one, memory.
	mayContinue(s *State, large bool) bool
}

const defaultLazyLength = 4

func (m *machine) init(e *Engine, settings *Semantics) {
	detects := func(kind FaultKind) bool { return slices.Contains(settings.Detect, kind) }
	m.engine, m.settings = e, settings
	m.detect = optionalChecks{bytecode.Checks{Leak: semantics.HasLeak(settings.Detect), Overflow: detects(SignedOverflow), Uninitialised: detects(Uninitialised)}, detects(Abort)}
	m.mmu = e.space.NewMMU(cmp.Or(settings.LazyLength, defaultLazyLength))
	m.frames = make(framePool, len(e.program.Functions))
	m.code = make([]*bytecode.Instruction, len(e.program.Nodes))
}

// work returns the machine's part of [Search.Work].
func (m *machine) work() int64 { return m.instructions + m.effort + m.mmu.Work }

// operand returns the value of an operand in a frame.
func (m *machine) operand(f *Frame, o icfg.Operand) memory.Value {
	if o.Kind == icfg.InRegister {
		return f.Register(o.Reg)
	}
	return m.engine.space.Constant(o)
}

// operands appends the values of the operands of n.
func (m *machine) operands(values []memory.Value, f *Frame, n *icfg.Node) []memory.Value {
	for i := range n.Args {
		switch o := &n.Args[i]; o.Kind {
		case icfg.InRegister:
			values = append(values, f.Register(o.Reg))
		case icfg.Constant:
			values = append(values, memory.Number(o.Value))
		default:
			values = append(values, m.engine.space.Constant(*o))
		}
	}
	return values
}

func (m *machine) bind(s *State) {
	if m.bound != s {
		m.bound = s
		m.mmu.Bind(&s.heap)
	}
}

// stays reports whether s should go on with the node n, after hooks have run.
func (m *machine) stays(s *State, n *icfg.Node) bool {
	if s.status != queued {
		return false
	}
	m.bind(s)
	return s.top.at == n
}

func (m *machine) copyState(to, from *State) {
	*to = *from
	to.heap = m.mmu.Fork(&from.heap)
	to.top, to.status = m.frames.copyOf(from.top), suspended
	if from.threads != nil {
		to.threads = from.threads.clone()
	}
}

// recycle takes back the frames and the memory of a state that has ended.
func (m *machine) recycle(s *State) {
	for f := s.top; f != nil && !f.shared; {
		caller := f.caller
		m.frames.put(f)
		f = caller
	}
	friend.Of(m.mmu).Discard(&s.heap)
	*s = State{status: ended}
}

// giveUp ends s for a node's code, which then has nothing more to do.
func (m *machine) giveUp(s *State, why Reason, detail string) bool {
	m.supervisor.giveUp(s, why, detail)
	return false
}

// giveUpUnsolved is giveUp after a query that had no answer.
func (m *machine) giveUpUnsolved(s *State) bool {
	why := obstacle{reason: SolverGaveUp, detail: "the inputs contradict the path"}
	if m.brancher != nil {
		why = m.brancher.whyUnsolved()
	}
	return m.giveUp(s, why.reason, why.detail)
}

// cutShort reports whether s is still live afterwards.
func (m *machine) cutShort(s *State, why Reason, detail string) bool {
	m.supervisor.cutShort(s, why, detail)
	return s.status != ended
}
