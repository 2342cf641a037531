package lutra_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

func byteOf(v uint64) *term.Term { return term.Const(8, v) }

// radio models a library that receives packets.
var radio = map[string]symbolic.Func{
	// char *receive(int *size) gives null, or a packet of one or two bytes. The third call has none.
	"receive": func(c *symbolic.Call) error {
		calls := c.Static("calls", 1)
		c.Store(calls, term.Binary(term.OpAdd, c.Load(calls, 8), byteOf(1)))
		if c.Branch(term.Or(term.Eq(c.Load(calls, 8), byteOf(3)), c.Input("lost", 1))) {
			c.ReturnPointer(symbolic.Pointer{})
			return nil
		}
		size := uint64(1)
		if c.Branch(c.Input("long", 1)) {
			size = 2
		}
		packet := c.Alloc(size)
		for i := range int64(size) {
			b := c.Input("byte", 8)
			c.Assume(term.Binary(term.OpUlt, b, byteOf(128)))
			c.Store(packet.Add(i), b)
		}
		if out := c.Pointer(0); !c.Branch(c.Null(out)) {
			c.Store(out, term.Const(32, size))
		}
		c.ReturnPointer(packet)
		return nil
	},
	// void release(char **packet) frees it, and clears the pointer.
	"release": func(c *symbolic.Call) error {
		c.Free(c.LoadPointer(c.Pointer(0)))
		c.StorePointer(c.Pointer(0), symbolic.Pointer{})
		return nil
	},
	// int tune(const char *channels, unsigned char i) gives channels[i].
	"tune": func(c *symbolic.Call) error {
		channel := c.Load(c.Pointer(0).AddTerm(c.Term(1)), 8)
		c.Assert(channel, "there is no channel 0")
		c.ReturnTerm(channel)
		return nil
	},
}

const radioProgram = `#include <stdlib.h>
char *receive(int *size); void release(char **); int tune(const char *, unsigned char);
int __VERIFIER_nondet_int(void);
int main(void) {
  int size, job = __VERIFIER_nondet_int();
  char *p = receive(&size), *q = p, channels[3] = {5, 0, 7}; // want fault leak
  if (job == 0)
    return *p; // want fault null-dereference
  if (!p)
    return 0;
  if (p[0] < 0 || size > 2)
    return 1; // want unreachable
  if (job == 1 && p[0] == 42 && __VERIFIER_nondet_int() == 9)
    size = p[1]; // want fault out-of-bounds
  if (job == 2 && tune(channels, p[0]) == 7 && p[0] != 2) // want fault out-of-bounds, fault assertion
    return 2; // want unreachable
  release(&p);
  if (job == 3)
    release(&q); // want fault invalid-free
  if (job == 4)
    return *q; // want fault use-after-free
  free(receive(0));
  if (p || receive(0))
    return 3; // want unreachable
}`

func TestGoModelsUnderEachTechnique(t *testing.T) {
	for _, args := range []string{
		"--strategy bfs", "--strategy auto", "--strategy auto --jobs 3", "--strategy dfs --prune", "--strategy dfs --merge-paths", "--strategy ccbse", "--strategy mix",
	} {
		t.Run(args, func(t *testing.T) {
			symtest.Options{Args: strings.Fields(args), Functions: radio}.RunSource(t, "radio.c", radioProgram)
		})
	}
}

func loadRadio(t *testing.T) *lutra.Program {
	options := []lutra.LoadOption{lutra.Source("radio.c", radioProgram)}
	for name, f := range radio {
		options = append(options, lutra.Native(name, f))
	}
	return loadWith(t, options...)
}

func TestSamplesVaryTheInputsOfGoModels(t *testing.T) {
	for _, name := range []string{"fuzz", "concolic"} {
		strategy, err := lutra.ParseStrategy(name)
		if err != nil {
			t.Fatal(err)
		}
		report, err := lutra.Reach(t.Context(), loadRadio(t), lutra.Options{Strategy: strategy, Targets: []lutra.Target{lutra.FaultAt("radio.c", 15, symbolic.Assertion)}})
		if err != nil || report.Results[0].Verdict != lutra.Reachable {
			t.Errorf("%s: got %+v and %v", name, report, err)
		}
	}
}

func TestWitnessesOfGoModelsReplay(t *testing.T) {
	p := loadRadio(t)
	report, err := lutra.Check(t.Context(), p, lutra.Options{})
	if err != nil || len(report.Results) != 6 || !report.Complete {
		t.Fatalf("got %+v and %v", report, err)
	}
	for _, r := range report.Results {
		outcome, err := lutra.Run(t.Context(), p, lutra.RunOptions{Witness: r.Witness})
		if err != nil || len(outcome.Faults) != 1 || outcome.Faults[0].Fault.String() != r.Fault.String() || len(r.Witness.Assumes) > 0 {
			t.Errorf("%s: the witness %+v gives %+v and %v", r.Fault, r.Witness, outcome, err)
		}
		if !slices.ContainsFunc(r.Witness.Inputs, func(in symbolic.Input) bool { return in.Name == "lost" }) {
			t.Errorf("%s: the inputs are %v", r.Fault, r.Witness.Inputs)
		}
	}
	requireGcc(t)
	for _, r := range report.Results[1:5] {
		if run, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{Witness: r.Witness}); err != nil || len(run.Confirmed) != 1 || run.Diverged != "" {
			t.Errorf("%s: got %+v and %v", r.Fault, run, err)
		}
	}
}

func TestGoModelSeesItsOwnEffects(t *testing.T) {
	symtest.Options{Functions: map[string]symbolic.Func{
		"patch": func(c *symbolic.Call) error {
			c.Write(0, []byte{1})
			c.Store(c.Pointer(0).Add(1), term.Const(16, 0x0302))
			c.ReturnTerm(c.Load(c.Pointer(0), 32))
			return nil
		},
		"length": func(c *symbolic.Call) error {
			n := int64(0)
			for !c.Branch(term.Eq(c.Load(c.Pointer(0).Add(n), 8), byteOf(0))) {
				n++
			}
			c.Return(uint64(n))
			return nil
		},
		"reuse": func(c *symbolic.Call) error {
			p := c.Alloc(1)
			if c.Free(p); c.Branch(c.Term(0)) {
				c.Free(p)
			}
			c.Load(p, 8)
			return nil
		},
	}}.RunSource(t, "a.c", `#include <lutra.h>
int patch(int *), length(char *), reuse(int);
int main(void) {
  int word = 0x04ffffff;
  if (patch(&word) != 0x04030201 || word != 0x04030201)
    return 1; // want unreachable
  char text[3];
  lutra_symbolic(text, 3, "text");
  if (length(text) == 2) // want fault out-of-bounds
    reuse(text[0] == 'a'); // want fault invalid-free, fault use-after-free
}`)
}

func TestMisuseOfACallIsUnknown(t *testing.T) {
	for want, f := range map[string]func(*symbolic.Call){
		"make it with Input":     func(c *symbolic.Call) { c.Branch(term.Var(8, 1)) },
		"a value of 3 bits":      func(c *symbolic.Call) { c.Input("x", 3) },
		"for a pointer":          func(c *symbolic.Call) { c.Pointer(0) },
		"argument 2 of 1":        func(c *symbolic.Call) { c.Pointer(1) },
		"which has 1":            func(c *symbolic.Call) { c.Static("s", 1); c.Static("s", 2) },
		"half the address space": func(c *symbolic.Call) { c.Alloc(1 << 63) },
	} {
		p := loadWith(t, lutra.Source("a.c", "void f(int); int main(void) { f(1); }"), lutra.Native("f", func(c *symbolic.Call) error {
			f(c)
			t.Errorf("%s: the function went on", want)
			return nil
		}))
		if report, err := lutra.Check(t.Context(), p, lutra.Options{}); err != nil || report.Complete || !strings.Contains(report.Detail, want) {
			t.Errorf("%s: got %+v and %v", want, report, err)
		}
	}
}

// Only the model's state tells the iterations apart, or the orders of the threads.
func TestStateOfGoModelIsPartOfTheState(t *testing.T) {
	functions := map[string]symbolic.Func{"tick": func(c *symbolic.Call) error {
		count := c.Static("count", 1)
		c.Store(count, term.Binary(term.OpAdd, c.Load(count, 8), byteOf(1)))
		c.ReturnTerm(term.Binary(term.OpAnd, c.Load(count, 8), byteOf(15)))
		return nil
	}}
	for _, args := range []string{"--strategy auto", "--strategy bfs --prune"} {
		symtest.Options{Args: strings.Fields(args + " --targets-only"), Functions: functions}.RunSource(t, "a.c", `int tick(void), __VERIFIER_nondet_int(void);
int main(void) {
  while (__VERIFIER_nondet_int())
    tick();
  if (tick() == 13)
    return 1; // want reachable
  if (tick() == 16)
    return 2; // want unreachable
}`)
	}
	symtest.Options{Functions: functions}.RunSource(t, "a.c", `#include <pthread.h>
int tick(void);
void *other(void *unused) { tick(); return 0; }
int main(void) {
  pthread_t t;
  pthread_create(&t, 0, other, 0);
  int place = tick();
  pthread_join(t, 0);
  if (place == 1)
    return 1; // want reachable
  return 2; // want reachable
}`)
	symtest.Options{Functions: functions}.RunSource(t, "a.c", `// lutra: --entry f
int tick(void);
int f(void) {
  if (tick() == 2)
    return 1; // want unknown approximation
  return 0;
}`)
}
