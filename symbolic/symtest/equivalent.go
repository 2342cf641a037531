package symtest

import (
	"testing"

	"github.com/lutra/lutra/symbolic/symcall"
)

// Equivalent fails the test unless [symcall.Compare] proves that two calls agree. It prints the
// arguments on which they differ, or why that is unknown.
func Equivalent(t testing.TB, a, b symcall.Call) {
	t.Helper()
	switch c, err := symcall.Compare(t.Context(), a, b); {
	case err != nil:
		t.Error(err)
	case c.Verdict != symcall.Agree:
		t.Errorf("%s and %s: %s", a.Function, b.Function, c)
	case len(c.Premises) > 0:
		t.Logf("%s and %s: %s", a.Function, b.Function, c)
	}
}
