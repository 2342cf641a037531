package prove_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/symbolic"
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
	solver := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: budget})
	t.Cleanup(solver.Close)
	return subject{program.IR(), prove.New(icfg.NewGraph(program.IR(), nil), solver)}
}

func (s subject) proves(t *testing.T, kind symbolic.FaultKind, line int) bool {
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
	_, err := s.prover.Prove(t.Context(), claim)
	if err != nil && !errors.Is(err, prove.ErrNotShown) {
		t.Fatal(err)
	}
	return err == nil
}

var expectation = regexp.MustCompile(`// (never|maybe) ([\w-]+)`)

// Each line marked "never" must be proved, and each marked "maybe" can really fault.
func TestClaims(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.c")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, options := range [][]lutra.LoadOption{nil, {lutra.ILP32()}} {
			s := load(t, path, string(text), 0, options...)
			for i, line := range strings.Split(string(text), "\n") {
				m := expectation.FindStringSubmatch(line)
				if m != nil && s.proves(t, symbolic.FaultKind(strings.TrimPrefix(m[2], "runs")), i+1) != (m[1] == "never") {
					t.Errorf("%s:%d, with pointers of %d bytes: wrong on%s", path, i+1, s.program.PointerSize, line)
				}
			}
		}
	}
}

func TestCancelled(t *testing.T) {
	s := load(t, "a.c", "int f(int n) { return 1 / n; }", 0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	claim := prove.Claim{Kind: symbolic.Division, Nodes: s.program.FunctionsNamed("f")[0].Nodes}
	if _, err := s.prover.Prove(ctx, claim); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// No line is proved dead, and no fault impossible, that a native run gets to.
func TestAgainstNativeRuns(t *testing.T) {
	kinds := []symbolic.FaultKind{
		symbolic.NullDereference, symbolic.OutOfBounds, symbolic.UseAfterFree, symbolic.InvalidFree,
		symbolic.Division, symbolic.Shift, symbolic.Assertion, symbolic.ReadOnlyWrite,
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
			if s.proves(t, r.Fault.Kind, r.Fault.Line) {
				t.Fatalf("seed %d: %s was proved impossible\n%s", c.Seed, r.Fault, c.Listing())
			}
		}
		for _, target := range c.Targets {
			isProved := target.Fault || s.proves(t, "", target.Line)
			for _, kind := range kinds {
				isProved = isProved && (!target.Fault || s.proves(t, kind, target.Line))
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
