package symbolic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestThreads(t *testing.T) { symtest.Run(t, "testdata/threads") }

func checkThreads(t *testing.T, source string, options lutra.Options) *lutra.Report {
	t.Helper()
	p, err := lutra.Load(t.Context(), lutra.Source("a.c", "#include <pthread.h>\n"+source))
	if err != nil {
		t.Fatal(err)
	}
	report, err := lutra.Check(t.Context(), p, options)
	if err != nil || !report.Complete {
		t.Fatal(err, report)
	}
	return report
}

// ownCounters has each thread count in an element of one array, in the same function.
const ownCounters = `void reach_error(void);
	static struct { pthread_mutex_t lock; _Atomic int atomic; int plain; } counters[%[1]d];
	static void *count(void *p) {
		for (int i = 0; i < 100; i++) {
			counters[(long)p].atomic++;
			pthread_mutex_lock(&counters[(long)p].lock);
			counters[(long)p].plain++;
			pthread_mutex_unlock(&counters[(long)p].lock);
		}
		return p;
	}
	int main(void) {
		pthread_t ids[%[1]d];
		for (long i = 0; i < %[1]d; i++) pthread_create(&ids[i], 0, count, (void *)i);
		for (int i = 0; i < %[1]d; i++) pthread_join(ids[i], 0);
		for (int i = 0; i < %[1]d; i++) if (counters[i].plain != 100) reach_error();
	}`

func TestIndependentThreadsTakeLinearWork(t *testing.T) {
	var one int64
	for _, threads := range []int64{1, 2, 4, 8, 16} {
		report := checkThreads(t, fmt.Sprintf(ownCounters, threads), lutra.Options{Strategy: forward.DFS(), Detect: lutra.AllKinds()})
		stats := report.Stats
		t.Logf("%d threads: %d instructions, %d paths", threads, stats.Instructions, stats.Paths)
		if threads == 1 {
			one = stats.Instructions
		}
		if len(report.Results) > 0 || stats.Paths != 1 || stats.Instructions > threads*one {
			t.Errorf("%d threads: %v, and %+v", threads, report.Results, stats)
		}
		if !slices.Contains(report.Premises, symbolic.OnSequentialConsistency) {
			t.Errorf("the premises are %v", report.Premises)
		}
	}
}

func TestStatesThatWereMetAreNotSearchedAgain(t *testing.T) {
	const orders = 40320
	report := checkThreads(t, `static pthread_mutex_t m; static int total, own[8];
		static void *add(void *p) { own[(long)p] = 1; pthread_mutex_lock(&m); total++; pthread_mutex_unlock(&m); return p; }
		int main(void) {
			pthread_t ids[8];
			for (long i = 0; i < 8; i++) pthread_create(&ids[i], 0, add, (void *)i);
			for (int i = 0; i < 8; i++) pthread_join(ids[i], 0);
			return 1 / (total - 7);
		}`, lutra.Options{Strategy: forward.DFS()})
	if ended := report.Stats.Paths + report.Stats.Pruned; len(report.Results) > 0 || ended > orders/10 {
		t.Errorf("%v, and %+v", report.Results, report.Stats)
	}
}

func TestFaultsNameTheOtherThread(t *testing.T) {
	report := checkThreads(t, `static pthread_mutex_t a, b; static int x;
		static void *f(void *p) { x = 1; pthread_mutex_lock(&a);
			pthread_mutex_lock(&b); pthread_mutex_unlock(&b); pthread_mutex_unlock(&a); return p; }
		int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); int y = x; pthread_mutex_lock(&b);
			pthread_mutex_lock(&a); pthread_mutex_unlock(&a); pthread_mutex_unlock(&b); return y; }`,
		lutra.Options{Detect: []lutra.FaultKind{symbolic.DataRace, symbolic.Deadlock}})
	var got []string
	for _, r := range report.Results {
		got = append(got, fmt.Sprintf("%v in %d, and %d at %d", r.Fault, r.Fault.Thread, r.Fault.Other.Thread, r.Fault.Other.Line))
	}
	want := []string{
		"data-race at a.c:3 in 1, and 0 at 5", "deadlock at a.c:4 in 1, and 0 at 6",
		"data-race at a.c:5 in 0, and 1 at 3", "deadlock at a.c:6 in 0, and 1 at 4",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnEntryInAThreadedProgramHasAPremise(t *testing.T) {
	const source = `static int x;
		int shares(void) { x = 1; return 1 / x; }
		int keeps(int y) { y = 1; return 1 / y; }
		static void *f(void *p) { x = 0; return p; }
		int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); return shares(); }`
	for entry, want := range map[string]bool{"shares": true, "keeps": false} {
		if got := checkThreads(t, source, lutra.Options{Entry: entry}).Premises; slices.Contains(got, symbolic.OnLoneEntry) != want {
			t.Errorf("%s: the premises are %v", entry, got)
		}
	}
}

func TestASmallStackIsAPremise(t *testing.T) {
	const source = `static void *f(void *p) { volatile char large[1 << 20]; large[0] = 1; return p; }
		int main(void) {
			pthread_t t; pthread_attr_t a; pthread_attr_init(&a); pthread_attr_setstacksize(&a, %d);
			pthread_create(&t, &a, f, 0); pthread_join(t, 0);
		}`
	for size, want := range map[int]bool{64 << 10: true, 8 << 20: false} {
		if got := checkThreads(t, fmt.Sprintf(source, size), lutra.Options{}).Premises; slices.Contains(got, symbolic.OnStack) != want {
			t.Errorf("%d bytes: the premises are %v", size, got)
		}
	}
}

func TestAMalformedScheduleIsRefused(t *testing.T) {
	for _, turn := range []string{`{"thread": -1}`, `{"steps": -1}`, `{"wake": "early"}`, `{"thread": "one"}`} {
		if _, err := symbolic.ParseWitness([]byte(`{"version": 1, "schedule": [` + turn + `]}`)); err == nil {
			t.Errorf("%s is accepted", turn)
		}
	}
}

func TestReductionsThatAreLeftOutAreNamed(t *testing.T) {
	const source = `static void *f(void *p) { return p; }
		int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); return pthread_join(t, 0); }`
	if got := checkThreads(t, source, lutra.Options{}).Warnings; len(got) > 0 {
		t.Errorf("the default warns: %v", got)
	}
	got := checkThreads(t, source, lutra.Options{Extensions: []symbolic.Extension{prune.New()}}).Warnings
	if len(got) != 1 || !strings.Contains(got[0], "pruning and chopping are left out") {
		t.Errorf("the warnings are %v", got)
	}
}
