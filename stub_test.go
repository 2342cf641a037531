package lutra_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

const (
	stubbedMain = `int other(void), missing(void);
int checksum(void) { return 0; }
static int delay(void) { return 0; }
static inline __attribute__((always_inline)) int tiny(void) { return 0; }
const int limit = 0;
void fallback(void) {}
int handler(void) __attribute__((weak, alias("checksum")));
int (*indirect)(void) = delay;
int main(void) { return checksum() + indirect() + other() + missing() + limit + handler() + tiny(); }`
	stubbedOther = "static int delay(void) { return 0; }\nint other(void) { return delay(); }"
	stubs        = `int checksum(void) { return 1; }
int delay(void) { return 2; }
int missing(void) { return 8; }
const int limit = 16;
int handler(void) { return 32; }
int tiny(void) { return 64; }`
)

func loadWith(t *testing.T, options ...lutra.LoadOption) *lutra.Program {
	t.Helper()
	p, err := lutra.Load(t.Context(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func statusOf(t *testing.T, p *lutra.Program) int {
	t.Helper()
	outcome, err := lutra.Run(t.Context(), p, lutra.RunOptions{})
	if err != nil || len(outcome.Faults) > 0 {
		t.Fatal(outcome, err)
	}
	return outcome.Status
}

func TestStubsReplaceDefinitions(t *testing.T) {
	const want = 1 + 2 + 2 + 8 + 16 + 32 + 64
	p := loadWith(t, lutra.Source("main.c", stubbedMain), lutra.StubSource("stubs.c", stubs), lutra.Source("other.c", stubbedOther))
	if got := statusOf(t, p); got != want || len(p.IR().Warnings) > 0 {
		t.Errorf("got the status %d and %q, want %d", got, p.IR().Warnings, want)
	}
	requireGcc(t)
	if run, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{}); err != nil || run.Status != want {
		t.Errorf("natively got %v and %v, want the status %d", run, err, want)
	}
}

func TestStubOfStaticVariableAndMain(t *testing.T) {
	p := loadWith(t, lutra.Source("main.c", "static const int n = 1; int get(void) { return n; } int main(void) { return 0; }"),
		lutra.StubSource("stubs.c", "int n = 7, get(void); int main(void) { return get(); }"))
	if got := statusOf(t, p); got != 7 {
		t.Errorf("got the status %d", got)
	}
	if _, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{}); err == nil {
		t.Error("a native build claims to replace a static variable")
	}
}

func TestStubThatReplacesNothing(t *testing.T) {
	p := loadWith(t, lutra.Source("main.c", "int f(void) { return 0; } int main(void) { return f(); }"), lutra.StubSource("stubs.c",
		"int calls;\nint chekcsum(void) { return ++calls; }\nstatic int f(void) { return 1; }"))
	want := []string{
		"stubs.c:2: the stub chekcsum replaces nothing: the program neither defines nor uses that name",
		"stubs.c:3: the stub f replaces nothing, since it is static",
	}
	if diff := cmp.Diff(want, p.IR().Warnings); diff != "" {
		t.Error(diff)
	}
	_, err := lutra.Load(t.Context(), lutra.Source("main.c", "static int f(void) { return 0; }"), lutra.StubSource("stubs.c", "int f = 1;"))
	if err == nil || !strings.Contains(err.Error(), "stubs.c:1: f is defined as both") {
		t.Errorf("a variable for a function gives %v", err)
	}
}

func TestStubHasTheFlagsOfTheBuild(t *testing.T) {
	main := cfront.Unit{Path: "main.c", Source: []byte("int f(void); int main(void) { return f(); }"), Compiler: "arm-none-eabi-gcc", Defines: []string{"N=4"}}
	if got := statusOf(t, loadWith(t, lutra.Units(main), lutra.StubSource("stubs.c", "int f(void) { return N + sizeof(long); }"))); got != 8 {
		t.Errorf("got the status %d", got)
	}
}

func TestGoFunctionAsStub(t *testing.T) {
	three := func(call *symbolic.Call) error {
		call.ReturnTerm(term.Const(32, 3))
		return nil
	}
	p := loadWith(t, lutra.Source("main.c", "int other(void); int delay(void) { return 0; } int main(void) { return delay() + other(); }"),
		lutra.Source("other.c", stubbedOther), lutra.StubFunc("delay", three))
	if got := statusOf(t, p); got != 6 {
		t.Errorf("got the status %d", got)
	}
}

func TestDefinitionOutranksWeakAlias(t *testing.T) {
	startup := lutra.Source("startup.c", `int fallback(void) { return 1; }
		int used(void) __attribute__((weak, alias("fallback"))), unused(void) __attribute__((weak, alias("fallback")));
		int main(void) { return used() + unused(); }`)
	handler := lutra.Source("handler.c", "int used(void) { return 4; }")
	for _, p := range []*lutra.Program{loadWith(t, startup, handler), loadWith(t, handler, startup)} {
		if got := statusOf(t, p); got != 5 {
			t.Errorf("got the status %d", got)
		}
	}
}

func TestReplayBuildsOnlyLinkedUnits(t *testing.T) {
	requireGcc(t)
	member := func(name, text string) cfront.Unit {
		return cfront.Unit{Path: name, Source: []byte(text), Library: true}
	}
	p := loadWith(t, lutra.Source("main.c", "int f(void); int main(void) { return f(); }"), lutra.CompilerFlags("-funsigned-char", "-O2"),
		lutra.Units(member("f.c", "int f(void) { return __OPTIMIZE__ + ((char)-1 > 0); }"), member("tool.c", "int main(void) {}"), member("broken.c", "?")))
	if run, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{}); err != nil || run.Status != 2 {
		t.Errorf("got %v and %v", run, err)
	}
}

func TestReplayRefusesAnotherMachine(t *testing.T) {
	p := loadWith(t, lutra.Source("main.c", "int main(void) { return (char)200; }"), lutra.Triple("aarch64-linux-gnu"))
	if _, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{}); err == nil || !strings.Contains(err.Error(), "the program is for aarch64-linux-gnu") {
		t.Errorf("got %v", err)
	}
}
