package symbolic_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// lockStep is two searches of one program, of which the first runs in the fast loop
// and the second in the reference interpreter.
type lockStep struct {
	*testing.T
	fast, reference symbolic.Stepper
	events          [2][]string // the endings, cuts and faults of each
	keepsVariables  bool        // dead ones must agree too
}

func newLockStep(t *testing.T, e *symbolic.Engine, detect ...symbolic.FaultKind) *lockStep {
	l := &lockStep{T: t, keepsVariables: slices.Contains(detect, symbolic.Leak)}
	for i, stepper := range []*symbolic.Stepper{&l.fast, &l.reference} {
		note := func(event ...any) { l.events[i] = append(l.events[i], fmt.Sprintln(event...)) }
		*stepper = symbolic.NewStepper(t.Context(), e, symbolic.Options{
			AllFaults: true, Semantics: symbolic.Semantics{Detect: detect}, Plans: []symbolic.Plan{{Strategy: forward.DFS()}},
			OnResult: func(r symbolic.Result) { note(r.Fault, r.Fault.Detail) },
		})
		stepper.Hook(symbolic.Hooks{
			Ended:    func(s *symbolic.State, how symbolic.Ending) { note("ending", how, s.Node().ID) },
			CutShort: func(s *symbolic.State, why symbolic.Reason) { note("cut", why, s.Node().ID) },
		})
	}
	return l
}

// fused makes the fast loop run as if every function were hot.
func (l *lockStep) fused() *lockStep {
	l.fast.FuseAll()
	return l
}

// run compares the states after every few nodes, until about limit have run.
func (l *lockStep) run(limit int64) {
	random := rand.New(rand.NewPCG(1, 2))
	for limit > 0 {
		a, b := l.fast.Next(), l.reference.Next()
		if a == nil || b == nil {
			if a != b {
				l.Fatal("one search has ended before the other")
			}
			return
		}
		from := a.Node()
		fuel := 1 + random.Int64N(6) + random.Int64N(3)*symbolic.MostFused
		done := l.fast.Fast(a, fuel)
		if done > fuel {
			l.Fatalf("%d nodes ran from %s (%v), with fuel for %d", done, from.Pos, from, fuel)
		}
		for i := int64(0); i < done && b.IsLive(); i++ {
			l.reference.Reference(b)
		}
		if difference := l.difference(a, b); difference != "" {
			l.Fatalf("within %d nodes of %s (%v): %s", done, from.Pos, from, difference)
		}
		limit -= done
	}
}

// difference returns the first way in which two states differ, if there is one.
func (l *lockStep) difference(a, b *symbolic.State) string {
	if !slices.Equal(l.events[0], l.events[1]) || a.IsLive() != b.IsLive() {
		return fmt.Sprintf("the events are %q, want %q", l.events[0], l.events[1])
	}
	l.events = [2][]string{}
	if !a.IsLive() {
		return ""
	}
	if difference := l.frameDifference(a.Frame(), b.Frame()); difference != "" {
		return difference
	}
	if a.Forks() != b.Forks() {
		return fmt.Sprintf("%d forks, want %d", a.Forks(), b.Forks())
	}
	objects := slices.Collect(a.Heap().Objects())
	if !slices.EqualFunc(objects, slices.Collect(b.Heap().Objects()), (*memory.Object).Is) {
		return "other objects are live"
	}
	const mostBytes = 96
	for _, o := range objects {
		for at := uint64(0); at < mostBytes && o.Holds(at, 1); at++ {
			got, want := l.fast.Memory(a).Read(a.Heap(), o, at, 1), l.reference.Memory(b).Read(b.Heap(), o, at, 1)
			// A byte of an array may be part of an address, which the program has not used.
			l.fast.Memory(a).TakeExposure()
			l.reference.Memory(b).TakeExposure()
			if !got.Equal(want) {
				return fmt.Sprintf("byte %d of %s is %s, want %s", at, o, got, want)
			}
		}
	}
	return ""
}

// frameDifference leaves the callers' registers until control has returned to them.
func (l *lockStep) frameDifference(a, b *symbolic.Frame) string {
	n := a.Node()
	if n != b.Node() || a.ID() != b.ID() || a.Depth() != b.Depth() {
		return fmt.Sprintf("at %s (%v), want %s (%v)", n.Pos, n, b.Node().Pos, b.Node())
	}
	registers := l.fast.Engine().Liveness(n.Func).In(n)
	for r, reg := range n.Func.Regs {
		if reg.Name != "" && l.keepsVariables {
			registers = append(registers, icfg.Reg(r))
		}
	}
	for _, r := range registers {
		if !a.Register(r).Equal(b.Register(r)) {
			return fmt.Sprintf("register %d is %s, want %s", r, a.Register(r), b.Register(r))
		}
	}
	return ""
}

func inLockStep(t *testing.T, limit int64, options ...lutra.LoadOption) {
	p, err := lutra.Load(t.Context(), options...)
	if err != nil {
		t.Fatal(err)
	}
	if p.IR().Start == nil {
		t.Skip("the program has no main")
	}
	e := symbolic.NewEngine(p.IR(), nil)
	newLockStep(t, e).run(limit / 2)
	newLockStep(t, e, symbolic.Leak).fused().run(limit / 2)
	l := newLockStep(t, e)
	got, want := l.fast.CountEdges(), l.reference.CountEdges()
	l.fused().run(2 * limit)
	if !slices.Equal(got, want) {
		t.Errorf("the edges are counted %v, want %v", got, want)
	}
	newLockStep(t, e, symbolic.Leak, symbolic.SignedOverflow, symbolic.Uninitialised).fused().run(limit / 2)
}

func TestLockStepOnRandomPrograms(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inLockStep(t, 3000, lutra.Source("random.c", difftest.Generate(seed, difftest.Shape{}).Source))
		})
	}
}

func TestLockStepOnExamples(t *testing.T) {
	for _, pattern := range []string{"../examples/programs/[cdps]*.c", "testdata/*.c"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatal("no programs match", pattern, err)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) { inLockStep(t, 2000, lutra.Files(path), lutra.Define("N=16")) })
		}
	}
}

// Each operation meets the values at which it faults, or at which a fast path ends.
func TestLockStepOnEdgeValues(t *testing.T) {
	const source = `
#include <limits.h>
#include <stdint.h>
int __VERIFIER_nondet_int(void);
static char object[8];
static T sink;
#define EACH(op) if (__VERIFIER_nondet_int()) { \
  if (a op b) sink++; sink = a op b; if (a op 0) sink++; sink = a op 1; if (5 op b) sink++; sink = a op (T)-1; return 0; }
static int try(T a, T b) { OPERATIONS return 0; }
int main(void) {
  T values[] = {VALUES};
  for (unsigned i = 0; i < sizeof values / sizeof *values; i++)
    for (unsigned j = 0; j < sizeof values / sizeof *values; j++)
      if (__VERIFIER_nondet_int()) return try(values[i], values[j]);
}`
	const (
		comparisons = "OPERATIONS=EACH(==) EACH(!=) EACH(<) EACH(<=) EACH(>=) EACH(+) EACH(-)"
		arithmetic  = comparisons + " EACH(*) EACH(/) EACH(%) EACH(<<) EACH(>>) EACH(&) EACH(|) EACH(^)"
		numbers     = "VALUES=0, -1, 31, 64, INT_MIN, LONG_MIN"
		addresses   = "VALUES=0, 5, (T)object, (T)object + 8, (T)object - 4, (T)object + INTPTR_MIN, (T)object - 0x400000"
	)
	for _, defines := range [][]string{
		{"T=int", arithmetic, numbers}, {"T=unsigned", arithmetic, numbers}, {"T=long", arithmetic, numbers},
		{"T=intptr_t", comparisons, addresses}, {"T=uintptr_t", comparisons, addresses},
	} {
		t.Run(defines[0], func(t *testing.T) { inLockStep(t, 1<<20, lutra.Source("edges.c", source), lutra.Define(defines...)) })
	}
}

// The reference interpreter must pass through the very state that acceleration gives.
func TestLockStepOfLoopAcceleration(t *testing.T) {
	for _, loop := range []string{
		"for (int i = 0; i < 5000; i++) a += 3;",
		"for (short i = 30000; i > 0; i++) a -= 7, b = a * 2;",
		"for (unsigned i = 9000; i != 0; i--) if (i % 2) a++; else b += 5;",
		"for (int i = 0; i < 9000; i++) if (i < 4000) a += 0x40000000; else b = i << 3;",
	} {
		l := newLockStep(t, load(t, "int main(void) { unsigned a = 1; long b = 2; "+loop+" return a + b; }"))
		l.run(100)
		a, b := l.fast.Next(), l.reference.Next()
		if !l.fast.Accelerate(a) {
			t.Fatal("not accelerated:", loop)
		}
		for l.frameDifference(a.Frame(), b.Frame()) != "" {
			if l.reference.Reference(b); !b.IsLive() {
				t.Fatal("no run passes through the accelerated state:", loop)
			}
		}
		l.run(1000)
	}
}
