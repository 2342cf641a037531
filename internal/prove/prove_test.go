package prove_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
)

type subject struct {
	program *icfg.Program
	prover  *prove.Prover
}

func load(t *testing.T, name, text string, budget int64, options ...lutra.LoadOption) subject {
	t.Helper()
	program, err := lutra.Load(t.Context(), append(options, lutra.Source(name, text))...)
	if err != nil {
		t.Fatal(err)
	}
	return newSubject(t, program, budget, prove.Options{})
}

func newSubject(t *testing.T, program *lutra.Program, budget int64, options prove.Options) subject {
	solver := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: budget})
	t.Cleanup(solver.Close)
	return subject{program.IR(), prove.New(icfg.NewGraph(program.IR(), nil), solver, options)}
}

// claimOn returns the claim that a line has no fault of a kind. Each reading is a field of the
// claim, in lower case, or "allocation" for a leak that is reported where the object is made.
func (s subject) claimOn(t *testing.T, line int, kind semantics.Kind, readings ...string) prove.Claim {
	t.Helper()
	claim := prove.Claim{Kind: kind}
	for _, n := range s.program.Nodes {
		if !n.Func.Model && int(n.Pos.Line) == line && (kind != "" || !n.Implicit) {
			claim.Nodes = append(claim.Nodes, n)
		}
	}
	if len(claim.Nodes) == 0 {
		t.Fatalf("no code on line %d", line)
	}
	allocators := claim.Nodes[0].Func.Nodes
	for _, reading := range readings {
		switch name, variable, _ := strings.Cut(reading, "="); name {
		case "below":
			claim.Below = true
		case "subobjects":
			claim.Subobjects = true
		case "addresses":
			claim.Addresses = true
		case "zero":
			claim.ZeroOnly = true
		case "once":
			claim.MayBeAtOnce = true
		case "values":
			claim.ValuesOnly = true
		case "object":
			for _, n := range claim.Nodes[0].Func.Nodes {
				if n.Kind == icfg.Alloc && n.Site.Name == variable {
					claim.Objects = append(claim.Objects, n.Site)
				}
			}
		case "variable", "assigned":
			claim.Variable, claim.AssignedOnly = variable, name == "assigned"
		case "allocation":
			claim.NeverLost, allocators = true, claim.Nodes
		default:
			t.Fatalf("line %d: unknown reading %q", line, reading)
		}
	}
	for _, n := range allocators {
		if f := n.Callee(); f != nil && (slices.Contains([]string{"malloc", "realloc", "strdup", "fopen", "open"}, f.Name) || strings.HasPrefix(f.Name, "new_")) {
			claim.Allocations = append(claim.Allocations, n)
		}
	}
	return claim
}

func (s subject) proves(t *testing.T, claim prove.Claim) bool {
	t.Helper()
	_, err := s.prover.Prove(t.Context(), claim)
	if err != nil && !errors.Is(err, prove.ErrNotShown) {
		t.Fatal(err)
	}
	return err == nil
}

var expectation = regexp.MustCompile(`// (never|maybe) ([\w-]+)((?: [\w=]+)*)`)

// Each claim marked "never" must be proved, and each marked "maybe" can really be false.
func TestClaims(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.c")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			// A file may hold several programs.
			lines := 0
			for program := range strings.SplitSeq(string(text), "/* ---- */") {
				checkExpectations(t, path, strings.Repeat("\n", lines)+program)
				lines += strings.Count(program, "\n")
			}
		})
	}
}

func checkExpectations(t *testing.T, path, text string) {
	t.Helper()
	for _, options := range [][]lutra.LoadOption{nil, {lutra.ILP32()}} {
		s := load(t, path, text, 0, options...)
		for i, line := range strings.Split(text, "\n") {
			for _, m := range expectation.FindAllStringSubmatch(line, -1) {
				claim := s.claimOn(t, i+1, semantics.Kind(strings.TrimPrefix(m[2], "runs")), strings.Fields(m[3])...)
				if s.proves(t, claim) != (m[1] == "never") {
					t.Errorf("%s:%d, with pointers of %d bytes: wrong on %q", path, i+1, s.program.PointerSize, m[0])
				}
			}
		}
	}
}

func TestReasons(t *testing.T) {
	s := load(t, "a.c", `#include <stdlib.h>
static void die(const char *why, ...) { exit(1); }
static void warn(int n, ...) { if (n > 9) die("too many"); }
static struct { int used, room; } pool = {0, 4};
static char mode = 'r';
void resize(int n) { if (n > 0) pool.room = n; mode = 'w'; }
static void *checked(int n, ...) { void *p = malloc(n); if (!p) abort(); return p; }
int tested(int n) { if (!n) die("zero");
  return 8 / n; }
int share(int n) { if (n > 9) die("too many"); return 8 / pool.room; }
int by_mode(void) { return 8 / (mode - 'a'); }
void made(void) { *(int *)checked(4) = 1; }
int plain(int n) { warn(n); return n ? 8 / n : 0; }
struct table { int slots, hits; };
struct table *make(void) { struct table *t = checked(8); t->slots = 8; return t; }
int slot(struct table *t, unsigned hash) { return hash % t->slots; }
static void count(struct table *t, int n) { if (n) count(t, n - 1); else t->hits++; }
int again(struct table *t, long *n) { *n = 2; count(t, 3); return 8 / *n; }`, 0)
	for _, c := range []struct {
		line int
		kind semantics.Kind
		want string
	}{
		{9, semantics.Division, "die never returns"},
		{10, semantics.Division, "pool.room is at least 1"},
		{11, semantics.Division, "mode is always 'r' or 'w'"},
		{12, semantics.NullDereference, "the result of checked is never null"},
		{13, semantics.Division, ""},
		{16, semantics.Division, "slots is not 0 in every struct table"},
		{18, semantics.Division, "count leaves *n alone"},
	} {
		proof, err := s.prover.Prove(t.Context(), s.claimOn(t, c.line, c.kind))
		if got := strings.Join(proof.Reasons, "; "); err != nil || got != c.want {
			t.Errorf("line %d: got %q and %v, want %q", c.line, got, err, c.want)
		}
	}
}

// Past its budget the prover proves less, and nothing that is false.
func TestBudget(t *testing.T) {
	for _, path := range []string{"testdata/types.c", "testdata/null.c"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source, _, _ := strings.Cut(string(text), "/* ---- */")
		program, err := lutra.Load(t.Context(), lutra.Source(path, source))
		if err != nil {
			t.Fatal(err)
		}
		lost := 0
		for _, budget := range []int64{1, 30, 200} {
			s := newSubject(t, program, 0, prove.Options{Budget: budget})
			for i, line := range strings.Split(source, "\n") {
				for _, m := range expectation.FindAllStringSubmatch(line, -1) {
					switch isProved := s.proves(t, s.claimOn(t, i+1, semantics.Kind(strings.TrimPrefix(m[2], "runs")))); {
					case isProved && m[1] == "maybe":
						t.Errorf("%s:%d is proved with a budget of %d", path, i+1, budget)
					case !isProved && m[1] == "never":
						lost++
					}
				}
			}
		}
		if lost == 0 {
			t.Errorf("%s: the budgets made no difference", path)
		}
	}
}

func TestCancelled(t *testing.T) {
	s := load(t, "a.c", "int f(int n) { return 1 / n; }", 0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	claim := prove.Claim{Kind: semantics.Division, Nodes: s.program.FunctionsNamed("f")[0].Nodes}
	if _, err := s.prover.Prove(ctx, claim); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// No line is proved dead, and no fault impossible, that a native run gets to.
func TestAgainstNativeRuns(t *testing.T) {
	kinds := []semantics.Kind{
		semantics.NullDereference, semantics.OutOfBounds, semantics.UseAfterFree, semantics.InvalidFree,
		semantics.Division, semantics.Shift, semantics.Assertion, semantics.ReadOnlyWrite,
	}
	var reachable, unreachable, proved int
	for c := range difftest.Cases(t, difftest.Shape{}, 24) {
		s := load(t, difftest.File, c.Source, 300_000)
		program, err := c.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		faults, err := lutra.Check(t.Context(), program, lutra.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range faults.Results {
			if s.proves(t, s.claimOn(t, r.Fault.Line, semantics.Kind(r.Fault.Kind))) {
				t.Fatalf("seed %d: %s was proved impossible\n%s", c.Seed, r.Fault, c.Listing())
			}
		}
		for _, target := range c.Targets {
			isProved := target.Fault || s.proves(t, s.claimOn(t, target.Line, ""))
			for _, kind := range kinds {
				isProved = isProved && (!target.Fault || s.proves(t, s.claimOn(t, target.Line, kind)))
			}
			switch {
			case isProved && target.Reachable():
				t.Fatalf("seed %d: line %d was proved unreachable\n%s", c.Seed, target.Line, c.Listing())
			case target.Reachable():
				reachable++
			case isProved:
				proved++
				fallthrough
			default:
				unreachable++
			}
		}
	}
	t.Logf("of %d reachable targets none was proved; of %d unreachable, %d", reachable, unreachable, proved)
	if proved*4 < unreachable {
		t.Errorf("only %d of %d unreachable targets were proved", proved, unreachable)
	}
}
