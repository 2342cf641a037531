package symbolic_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// manyForks makes 2^n paths, half of which write to memory at each fork.
func manyForks(n int) string {
	return fmt.Sprintf(`
static volatile int history[256];
int main(void) {
  unsigned char byte[%[1]d];
  int high = 0;
  for (int i = 0; i < %[1]d; i++)
    byte[i] = __VERIFIER_nondet_uchar();
  for (int i = 0; i < %[1]d; i++)
    if (byte[i] > 100)
      history[i] = ++high;
  return 0;
}`, n)
}

func liveBytes() int64 {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

// weighed is breadth-first search that weighs the heap when a number of states wait.
type weighed struct {
	symbolic.Searcher
	waiting, at int
	bytes       int64
}

func (w *weighed) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	w.Searcher, w.bytes = forward.BFS().NewSearcher(x), -liveBytes()
	return w
}

func (w *weighed) Add(s, parent *symbolic.State) {
	w.Searcher.Add(s, parent)
	if w.waiting++; w.waiting == w.at {
		w.bytes += liveBytes()
	}
}

func TestAWaitingStateIsSmall(t *testing.T) {
	w := &weighed{at: 1 << 16}
	explore(t.Context(), t, load(t, manyForks(16)), symbolic.Options{AllFaults: true, Plans: []symbolic.Plan{{Strategy: w}}})
	each := w.bytes / int64(w.at)
	t.Logf("%d bytes for each waiting state", each)
	if each <= 0 || each > 1024 {
		t.Error("want at most 1 KiB")
	}
}
