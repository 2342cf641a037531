package icfg_test

import "testing"

func TestMayStartThread(t *testing.T) {
	for source, want := range map[string]bool{
		`int main(void) { return 0; }`: false,
		`int pthread_mutex_lock(void *); long m[8]; int main(void) { return pthread_mutex_lock(m); }`:                         false,
		`int pthread_create(); int main(void) { return 0; }`:                                                                  false,
		`int pthread_create(void) { return 1; } int main(void) { return pthread_create(); }`:                                  false,
		`int pthread_create(); void *f(void *p) { return p; } int main(void) { long t; return pthread_create(&t, 0, f, 0); }`: true,
		`int thrd_create(); int (*start)() = thrd_create; int main(void) { return !start; }`:                                  true,
	} {
		if got := load(t, source).MayStartThread(); got != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}
