package lutra_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

const fillsMemory = `void after(void) {} char *kept[64];
int main(void) {
  for (int i = 0; i < 64; i++) {
    kept[i] = __builtin_malloc(1 << 20);
    for (int k = 0; k < 1 << 20; k += 64) kept[i][k] = 1;
  }
  after();
}`

func TestRunKeepsToItsMemoryLimit(t *testing.T) {
	p := loadSource(t, strings.Replace(fillsMemory, "i < 64; i++", "; i = (i + 1) % 64", 1))
	if _, err := lutra.Run(t.Context(), p, lutra.RunOptions{MaxMemory: 16 << 20}); !errors.Is(err, lutra.ErrMemoryLimit) {
		t.Errorf("got %v, want the memory limit", err)
	}
}

func TestLoadStops(t *testing.T) {
	var text strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&text, "int f%d(int n) { return n > %d ? n : 0; }\n", i, i)
	}
	large := lutra.Source("a.c", text.String())
	if _, err := lutra.Load(t.Context(), large, lutra.MaxMemory(8<<20)); !errors.Is(err, lutra.ErrMemoryLimit) {
		t.Errorf("got %v, want the memory limit", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lutra.Load(ctx, large); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

// The small search waits at its start until the large one holds many times its limit, and
// the large one holds that until the small one is done.
func TestConcurrentSearchesHaveTheirOwnMemoryLimits(t *testing.T) {
	small := loadSource(t, "void after(void) {} volatile int n; int main(void) { while (n < 3000000) n++; after(); }")
	large := loadSource(t, fillsMemory)
	after := []lutra.Target{lutra.Call("after")}
	started, filled, done := make(chan struct{}), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		waits := undeclared(func(*symbolic.Search) {
			close(started)
			<-filled
		})
		report, err := lutra.Reach(t.Context(), small, lutra.Options{
			Targets: after, MaxMemory: 16 << 20, Strategy: forward.DFS(), Extensions: []symbolic.Extension{waits},
		})
		if err != nil || report.Results[0].Verdict != lutra.Reachable {
			t.Errorf("the small search: %+v, %v", report, err)
		}
	}()
	<-started
	_, err := lutra.Reach(t.Context(), large, lutra.Options{Targets: after, Strategy: forward.DFS(), OnResult: func(lutra.Result) {
		close(filled)
		<-done
	}})
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoFaultSaysWhatItRestsOn(t *testing.T) {
	p := loadSource(t, "int getchar(void); int main(void) { return 100 / (getchar() - 'x'); }")
	report, err := lutra.Check(t.Context(), p, lutra.Options{Detect: []lutra.FaultKind{symbolic.Leak}})
	if err != nil || !report.Complete || len(report.Results) > 0 {
		t.Fatalf("got %+v and %v", report, err)
	}
	if !slices.Contains(report.Premises, symbolic.OnStdin) || slices.Contains(report.Unchecked, symbolic.Leak) || !slices.Contains(report.Unchecked, symbolic.SignedOverflow) {
		t.Errorf("it rests on %v, and did not look for %v", report.Premises, report.Unchecked)
	}
}
