package lutra_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// Each fault needs an order that a free run is very unlikely to take.
var scheduledPrograms = map[string]struct {
	kind   lutra.FaultKind
	source string
}{
	"alternation": {symbolic.Assertion, `static long log;
		static void *note(void *digit) {
			for (int i = 0; i < 3; i++) { pthread_mutex_lock(&a); log = 10 * log + (long)digit; pthread_mutex_unlock(&a); }
			return digit;
		}
		int main(void) { pthread_t t; pthread_create(&t, 0, note, (void *)1); note((void *)2); pthread_join(t, 0); assert(log != 121212); }`},
	"spurious wake-up, as main returns": {symbolic.Assertion, `static pthread_cond_t c;
		static void *f(void *p) { pthread_mutex_lock(&a); pthread_cond_wait(&c, &a); assert(p); return p; }
		int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); }`},
	"lock order": {symbolic.Deadlock, `static void both(pthread_mutex_t *x, pthread_mutex_t *y) {
			pthread_mutex_lock(x);
			pthread_mutex_lock(y);
			pthread_mutex_unlock(y); pthread_mutex_unlock(x);
		}
		static void *f(void *p) { return both(&a, &b), p; }
		int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); both(&b, &a); pthread_join(t, 0); }`},
	"race behind a lock": {symbolic.DataRace, `static int x, y;
		static void *f(void *p) { pthread_mutex_lock(&a); y = 1; pthread_mutex_unlock(&a);
			x = 1; return p; }
		int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); pthread_mutex_lock(&a); int seen = y; pthread_mutex_unlock(&a);
			if (seen) x = 2;
			pthread_join(t, 0); }`},
	"stray unlock": {symbolic.LockMisuse, `int main(void) { pthread_mutex_unlock(&a); }`},
}

func TestReplayForcesTheSchedule(t *testing.T) {
	requireGcc(t)
	for name, c := range scheduledPrograms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := lutra.Load(t.Context(), lutra.Source("a.c", "#include <assert.h>\n#include <pthread.h>\nstatic pthread_mutex_t a, b;\n"+c.source))
			if err != nil {
				t.Fatal(err)
			}
			var detect []lutra.FaultKind
			if c.kind.IsOptional() {
				detect = append(detect, c.kind)
			}
			report, err := lutra.Check(t.Context(), p, lutra.Options{Detect: detect})
			if err != nil || len(report.Results) == 0 || report.Results[0].Fault.Kind != c.kind {
				t.Fatal(report, err)
			}
			run, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{Witness: report.Results[0].Witness, Compiler: "gcc", Detect: detect})
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(run.Warnings, func(w string) bool { return strings.HasPrefix(w, "ThreadSanitizer did not run") }) {
				t.Skip(run.Warnings) // as on a kernel whose layout of memory it does not know
			}
			if len(run.Confirmed) == 0 || len(run.Unconfirmed) > 0 {
				t.Errorf("%v\n%s\n%s", run, run.Warnings, run.Log)
			}
		})
	}
}
