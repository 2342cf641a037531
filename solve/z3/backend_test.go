package z3

import (
	"context"
	"flag"
	"os"
	"os/signal"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/internal/backendtest"
	"github.com/lutra/lutra/solve/term"
)

var thorough = flag.Bool("thorough", false, "check every width, and many more floats")

const unlimited = backendtest.Unlimited

func open(t testing.TB) *Backend {
	t.Helper()
	b, err := Open()
	switch {
	case err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "1":
		t.Fatal(err)
	case err != nil:
		t.Skip(err)
	}
	t.Cleanup(b.Close)
	return b
}

func equals(x *term.Term, v uint64) *term.Term { return term.Eq(x, term.Const(x.Width(), v)) }

func TestAbsentLibrary(t *testing.T) {
	b := &Backend{names: func() []string { return []string{t.TempDir() + "/libz3.so"} }}
	defer b.Close()
	for range 2 {
		if got := b.Check(t.Context(), nil, unlimited); got.Status != solve.Unknown || !strings.Contains(got.Why, "cannot load Z3") {
			t.Errorf("got %+v", got)
		}
	}
}

func TestTheUsersLibraryComesFirstUnderAnyVersion(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	want := []string{first + "/libz3.so.5.1", first + "/libz3.so.4.15", first + "/libz3.so.4.8", first + "/libz3.so", second + "/libz3.so.6"}
	for _, path := range append([]string{first + "/libz3java.so", first + "/libz3.so.4.debug"}, want...) {
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		t.Setenv(name, first+"::/absent:"+second)
	}
	if diff := cmp.Diff(want, libraryNames()[:len(want)]); diff != "" {
		t.Error(diff)
	}
	open(t) // none of these can be loaded, and the system's still can
}

func TestLazyLoadsAtTheFirstQuery(t *testing.T) {
	open(t)
	b := Lazy()
	defer b.Close()
	if b.lib != nil {
		t.Error("the library was loaded early")
	}
	if got := backendtest.Check(t, b, nil, unlimited); got.Status != solve.Sat {
		t.Errorf("got %+v", got)
	}
}

func TestOperations(t *testing.T) {
	widths := []uint8{1, 5, 8}
	if *thorough {
		widths = append(widths, 2, 3, 16, 31, 32, 33, 63, 64)
	}
	backendtest.Operations(t, open(t), widths, 1)
}

func TestRandomTerms(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	backendtest.RandomTerms(t, open(t))
}

func TestRandomPaths(t *testing.T) { backendtest.RandomPaths(t, open(t)) }

func TestBudget(t *testing.T) {
	backendtest.Budget(t, func() solve.Backend { return open(t) }, 2*incrementalBudget)
}

func TestEmbeddedBackEndAgrees(t *testing.T) {
	const budget = 3_000_000
	z3, builtin := open(t), bitblast.New()
	vars := []*term.Term{term.Var(8, 1), term.Var(32, 2), term.Var(64, 3)}
	var compared [3]int
	rapid.Check(t, func(t *rapid.T) {
		g := backendtest.Terms{T: t, Vars: vars, MaxWidth: 64}
		query := []*term.Term{g.Condition(1), g.Condition(1), g.Condition(0)}
		got := backendtest.Check(t, builtin, query, budget)
		if got.Status == solve.Unsat {
			query = backendtest.Core(query, got)
		}
		if want := backendtest.Check(t, z3, query, budget); got.Status != solve.Unknown && want.Status != solve.Unknown {
			if compared[got.Status]++; got.Status != want.Status {
				t.Fatalf("%v: builtin says %v, and z3 %v", query, got.Status, want.Status)
			}
		}
	})
	if compared[solve.Sat] == 0 || compared[solve.Unsat] == 0 {
		t.Errorf("compared by status: %v", compared)
	}
}

func TestCoreLeavesOutBystanders(t *testing.T) {
	x := term.Var(32, 1)
	got := backendtest.Check(t, open(t), []*term.Term{equals(x, 1), equals(term.Var(8, 2), 1), equals(x, 2)}, unlimited)
	if diff := cmp.Diff([]int{0, 2}, got.Core); diff != "" {
		t.Errorf("core (-want +got):\n%s", diff)
	}
}

func TestDeepTerm(t *testing.T) {
	depth := 100_000
	if testing.Short() {
		depth = 2_000
	}
	backendtest.Computes(t, open(t), backendtest.Deep(depth), map[uint64]uint64{1: 2, 2: 3})
}

func TestErrorDoesNotEndTheProcess(t *testing.T) {
	b, query := open(t), []*term.Term{equals(term.Var(8, 1), 7)}
	backendtest.Check(t, b, query, unlimited)
	s := b.session
	s.make("Z3_mk_bvadd", s.constant(8, 1), s.constant(16, 1))
	if got := b.Check(t.Context(), query, unlimited); got.Status != solve.Unknown || !strings.Contains(got.Why, "Z3_mk_bvadd") {
		t.Errorf("after an error: %+v", got)
	}
	if got := backendtest.Check(t, b, query, unlimited); got.Status != solve.Sat {
		t.Errorf("the next query: %+v", got)
	}
}

func TestConcurrentInterruptions(t *testing.T) {
	x := term.Var(32, 1)
	var wg sync.WaitGroup
	for range 2 {
		b := open(t)
		wg.Go(func() {
			for delay := time.Microsecond; delay < 200*time.Millisecond; delay *= 4 {
				ctx, cancel := context.WithTimeout(t.Context(), delay)
				if got := b.Check(ctx, backendtest.Hard(), unlimited); got.Why != whyInterrupted {
					t.Errorf("interrupted after %v: %+v", delay, got)
				}
				cancel()
				if got := b.Check(t.Context(), []*term.Term{equals(x, 1), equals(x, 2)}, unlimited); got.Status != solve.Unsat {
					t.Errorf("the next query: %+v", got)
				}
			}
		})
	}
	wg.Wait()
}

func TestCtrlCReachesGo(t *testing.T) {
	b := open(t)
	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt)
	defer stop()
	time.AfterFunc(100*time.Millisecond, func() {
		if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(os.Interrupt) != nil {
			stop()
		}
	})
	if got := b.Check(ctx, backendtest.Hard(), 2e9); got.Why != whyInterrupted {
		t.Errorf("got %+v", got)
	}
}

func TestWornContextIsReplaced(t *testing.T) {
	b, query := open(t), []*term.Term{equals(term.Var(8, 1), 7)}
	backendtest.Check(t, b, query, unlimited)
	for !b.session.worn() {
		b.session.constant(8, 1)
	}
	if got := backendtest.Check(t, b, query, unlimited); got.Status != solve.Sat || len(b.session.held) > 100 {
		t.Errorf("got %v, with %d references held", got.Status, len(b.session.held))
	}
}

func BenchmarkStreams(b *testing.B) {
	backendtest.Benchmark(b, func() solve.Backend { return bitblast.New() }, func() solve.Backend { return open(b) })
}
