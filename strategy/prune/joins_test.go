package prune_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// The programs here read any number of inputs, so their paths join far more often
// than those of difftest, and their loops need not end. No native run can settle
// them: the oracle is the search with no pruning.

var (
	joinPrograms = flag.Int("joins", 0, "how many programs the tests against the plain search generate")
	firstJoin    = flag.Int("first-join", 0, "the seed of the first")
)

const joinPrelude = `typedef __SIZE_TYPE__ size_t;
void *malloc(size_t), *calloc(size_t, size_t), free(void *), exit(int);
void *memset(void *, int, size_t), *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
int __VERIFIER_nondet_int(void); unsigned char __VERIFIER_nondet_uchar(void); void __VERIFIER_assume(int);
#define IN() __VERIFIER_nondet_int()
#define BYTE() __VERIFIER_nondet_uchar()
int g, h = 2, hits, table[4] = {1, 2, 3, 5}; unsigned char small;
struct pair { int first; short second; int *to; } s = {1, 2, &g}, t = {0, 0, &h};
static int pick(int a, int b) { if (IN()) return a; return b; }
static void bump(int *p) { if (IN()) *p += 1; }
static int *escape(void) { int local = 0, *p = &local; return p; }
int main(void) {
int x = 0, y = 1, z = BYTE() & 7, box = 0, row[3] = {0}, unset, junk[2], *p = &box, *q = &g, *m = calloc(2, sizeof *m);
`

type joinWriter struct {
	*rand.Rand
	lines   []string
	marks   []int
	forks   int
	endless bool // loops may be
	numeric bool // few statements use pointers
}

func (w *joinWriter) one(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *joinWriter) line(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

func (w *joinWriter) number() string { return fmt.Sprint(w.IntN(7) - 1) }

func (w *joinWriter) place() string {
	if w.numeric || w.IntN(2) == 0 {
		return w.one("x", "x", "y", "y", "z", "g", "small")
	}
	return w.one("box", "h", "*p", "*q", "m[0]", "m[1]", "row[1]", "row[z & 1]", "table[x & 3]", "s.first", "t.second", "*t.to", "((char *)&box)[1]")
}

func (w *joinWriter) value() string {
	a, b := w.place(), w.place()
	switch w.IntN(14) {
	case 0, 1, 2, 3:
		return w.number()
	case 4, 5:
		return a + " + " + w.number()
	case 6:
		return a + w.one(" + ", " - ", " & ", " ^ ", " < ") + b
	case 7:
		return a + w.one(" * 2", " * 3", " % 3", " >> 1", " + 2147483646")
	case 8:
		return w.one("BYTE()", "BYTE() & 3", "IN()")
	case 9:
		return w.one("unset", "junk[0]", "junk[1] & 3", "table[2]", a+" ? "+b+" : 1")
	}
	return a
}

func (w *joinWriter) condition() string {
	if !w.numeric && w.IntN(8) == 0 {
		return w.one("p == q", "p != &box", "!p", "q == m", "s.to == p")
	}
	return w.place() + w.one(" == ", " == ", " != ", " < ", " > ", " + 1u >= ") + w.one(w.number(), w.number(), w.place())
}

func (w *joinWriter) simple() string {
	pointer := w.one("p", "q", "s.to")
	switch n := w.IntN(40); {
	case n < 8:
		return w.place() + w.one(" += ", " -= ") + w.one("1", "1", "2", w.place()) + ";"
	case n < 26 || w.numeric:
		return w.place() + " = " + w.value() + ";"
	case n < 32:
		return pointer + " = " + w.one("&box", "&g", "&h", "m", "m + 1", "row + 1", "row + (z & 1)", "q", "table + 2") + ";"
	case n < 36:
		return w.one("t = s;", "memset(row, x, 6);", "memcpy(m, row, 8);", "memmove(row, row + 1, 8);", "__VERIFIER_assume("+w.condition()+");")
	}
	return w.one("free(m);", "m = malloc(4 + 4 * (x & 1));", "p = 0;", "q = escape();", "x = 6 / "+w.place()+";", "y = row[z];", "p++;", "exit(0);")
}

func (w *joinWriter) mark(condition string) {
	w.line("if (%s)", condition)
	w.line("hits++;")
	w.marks = append(w.marks, strings.Count(joinPrelude, "\n")+len(w.lines))
}

func (w *joinWriter) statements(count, depth int) {
	for range count {
		switch n := w.IntN(12); {
		case n < 3 || w.forks > 6:
			w.line("%s", w.simple())
		case n < 4:
			w.mark(w.one(w.condition(), w.condition()+" && "+w.condition()))
		case n < 8:
			w.forks++
			w.line("if (%s) { %s } else { %s }", w.one("IN()", "IN()", w.condition()), w.simple(), w.one("", w.simple()))
		case n < 9:
			w.forks++
			w.line("%s", w.one("bump(p);", "bump(&box);", "y = pick(x, "+w.number()+");",
				"switch (BYTE() & 3) { case 0: "+w.simple()+" break; case 2: "+w.simple()+" }"))
		case depth < 2 && w.endless:
			w.line("while (%s) {", w.one("IN()", "IN()", w.condition()))
			w.statements(1+w.IntN(3), depth+1)
			w.line("}")
		case depth < 1:
			w.forks += 3
			w.line("for (int i = 0; i < 2; i++) {")
			w.statements(2, depth+1)
			w.line("}")
		}
	}
}

// joinCase is a generated program, and its lines to reach.
type joinCase struct {
	seed    int
	source  string
	program *lutra.Program
	targets []lutra.Target
}

func joinCases(t *testing.T, count int, endless bool) func(func(*joinCase) bool) {
	if testing.Short() {
		count /= 4
	}
	if *joinPrograms > 0 {
		count = *joinPrograms
	}
	return func(yield func(*joinCase) bool) {
		for seed := *firstJoin; seed < *firstJoin+count; seed++ {
			w := &joinWriter{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), endless: endless, numeric: seed%3 == 0 || endless && seed%3 == 1}
			w.statements(10, 0)
			// Each value of a sum comes about on few paths, if any.
			w.line("if (IN()) hits = 0;")
			w.line("h = %s + %s;", w.one("x", "y", "g", "box"), w.one("x", "y", "g", "small", "box", "row[1]", "s.first"))
			for value := range 6 {
				w.mark(fmt.Sprint("h == ", value))
			}
			c := &joinCase{seed: seed, source: joinPrelude + strings.Join(w.lines, "\n") + "\nif (y) free(m);\n}\n"}
			load := []lutra.LoadOption{lutra.Source("joins.c", c.source)}
			if seed%4 == 3 {
				load = append(load, lutra.ILP32())
			}
			var err error
			c.program, err = lutra.Load(t.Context(), load...)
			if err != nil {
				t.Fatalf("%v\n%s", err, c.source)
			}
			for _, line := range w.marks {
				c.targets = append(c.targets, lutra.Line("joins.c", line))
			}
			if !yield(c) {
				return
			}
		}
	}
}

func (c *joinCase) reach(t *testing.T, options lutra.Options, targets ...lutra.Target) *lutra.Report {
	t.Helper()
	options.Targets, options.Solver = targets, lutra.BuiltinSolver
	report, err := lutra.Reach(t.Context(), c.program, options)
	if err != nil {
		c.fail(t, "%v", err)
	}
	return report
}

func (c *joinCase) faults(t *testing.T, options lutra.Options) (faults []string, complete bool) {
	t.Helper()
	options.Detect = [][]lutra.FaultKind{nil, {symbolic.Leak}, {symbolic.SignedOverflow}}[c.seed/3%3]
	options.Solver = lutra.BuiltinSolver
	report, err := lutra.Check(t.Context(), c.program, options)
	if err != nil {
		c.fail(t, "%v", err)
	}
	for _, r := range report.Results {
		faults = append(faults, fmt.Sprint(r.Fault.Line, " ", r.Fault.Kind))
	}
	return faults, report.Complete
}

func (c *joinCase) fail(t *testing.T, format string, args ...any) {
	t.Helper()
	t.Fatalf("%s\nrepeat with -first-join %d -joins 1\n%s", fmt.Sprintf(format, args...), c.seed, c.source)
}

func TestPruningChangesNoVerdict(t *testing.T) {
	var total symbolic.Stats
	for c := range joinCases(t, 48, false) {
		plain := c.reach(t, with(forward.DFS()), c.targets...)
		faults, complete := c.faults(t, with(forward.DFS()))
		for _, options := range []lutra.Options{with(forward.DFS(), interpolating()), with(forward.BFS(), covering()), with(prune.Random(), eager())} {
			for i, target := range c.targets {
				report := c.reach(t, options, target)
				total.Add(report.Stats)
				if got, want := report.Results[0], plain.Results[i]; got.Verdict != want.Verdict && want.Verdict != lutra.Unknown {
					c.fail(t, "%s is %s with pruning, and %s without. %s", got.Target, got.Verdict, want.Verdict, got.Detail)
				}
			}
			if got, all := c.faults(t, options); complete && (!all || !slices.Equal(got, faults)) {
				c.fail(t, "the faults are %q with pruning (complete: %t), and %q without", got, all, faults)
			}
		}
	}
	subsumed, covered := total.Counters["states_subsumed"], total.Counters["states_covered"]
	if t.Logf("%d states were subsumed and %d covered", subsumed, covered); subsumed == 0 || covered == 0 {
		t.Error("the programs do not exercise both techniques")
	}
}

func TestNoLoopIsClosedOnAReachableTarget(t *testing.T) {
	const work = 1_000_000 // a search may not end otherwise
	proofs := map[string]int{}
	for c := range joinCases(t, 16, true) {
		plain := c.reach(t, with(difftest.Limited(forward.BFS(), work)), c.targets...)
		for name, options := range map[string]lutra.Options{
			"covering":     with(difftest.Limited(forward.BFS(), work), covering()),
			"both":         with(difftest.Limited(forward.DFS(), work), eager()),
			"generalising": with(difftest.Limited(forward.BFS(), work), prune.Generalise()),
		} {
			for i, target := range c.targets {
				got, want := c.reach(t, options, target).Results[0], plain.Results[i].Verdict
				if got.Verdict == lutra.Unreachable && want == lutra.Unknown {
					proofs[name]++
				} else if got.Verdict != want && got.Verdict != lutra.Unknown && want != lutra.Unknown {
					c.fail(t, "%s is %s with %s, and %s without", got.Target, got.Verdict, name, want)
				}
			}
		}
	}
	if t.Logf("proofs beyond the plain search: %v", proofs); len(proofs) < 3 {
		t.Error("some technique closed no loop")
	}
}

func TestALoopBoundHidesNoTargetWithinIt(t *testing.T) {
	const work = 3_000_000 // a search may not end otherwise
	for c := range joinCases(t, 12, true) {
		options := with(difftest.Limited(forward.DFS(), work))
		options.LoopBound = 2 + c.seed%2
		plain := c.reach(t, options, c.targets...)
		options.Extensions = []symbolic.Extension{eager()}
		for i, target := range c.targets {
			got := c.reach(t, options, target).Results[0]
			if plain.Results[i].Verdict == lutra.Reachable && (got.Verdict == lutra.Unreachable || got.Reason == symbolic.Bound) {
				c.fail(t, "%s is %s with pruning, but reachable within the bound. %s", got.Target, got.Verdict, got.Detail)
			}
		}
	}
}
