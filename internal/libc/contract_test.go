package libc_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// loadEveryModel returns a program that links each symbol of the index.
func loadEveryModel(t *testing.T) *icfg.Program {
	index, err := os.ReadFile("index.go")
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for i, match := range regexp.MustCompile(`"(\w+)"[,:]`).FindAllStringSubmatch(string(index), -1) {
		fmt.Fprintf(&text, "extern char symbol%d __asm__(%q); void *address%[1]d = &symbol%[1]d;\n", i, match[1])
	}
	path := filepath.Join(t.TempDir(), "all.c")
	if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	program, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: path}}})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// TestContracts requires a contract of every public model, and holds it to the model's code.
func TestContracts(t *testing.T) {
	program := loadEveryModel(t)
	summaries, unused := summarise(program), map[string]bool{}
	for _, name := range semantics.ContractNames() {
		if unused[name] {
			t.Errorf("%s has two contracts", name)
		}
		unused[name] = true
	}
	for _, f := range program.Functions {
		c := semantics.ContractOf(f)
		if c == nil {
			if f.Model && !f.Internal && !strings.HasPrefix(f.Name, "__lutra_") {
				t.Errorf("%s has no contract in internal/semantics", f.Name)
			}
			continue
		}
		delete(unused, f.Name)
		for _, breach := range slices.Concat(breachesOfFailure(c, summaries[f]), breachesOfEffects(f, c, summaries[f])) {
			t.Errorf("%s %s", f.Name, breach)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		t.Errorf("%s has a contract and no model", name)
	}
}

// breaches collects the ways in which a model departs from its contract.
type breaches []string

func (b *breaches) unless(holds bool, format string, args ...any) {
	if !holds {
		*b = append(*b, fmt.Sprintf(format, args...))
	}
}

func breachesOfFailure(c *semantics.Contract, s *summary) (b breaches) {
	b.unless(c.Failure != 0, "does not say how it treats failure")
	reached := map[semantics.Failure]bool{
		semantics.FailsToAllocate: s.primitives[icfg.AllocFails],
		semantics.FailsOutside:    s.primitives[icfg.CallFails],
		semantics.NotesPremise:    s.primitives[icfg.Premise] || s.primitives[icfg.Argument],
	}
	for treatment, primitive := range map[semantics.Failure]icfg.Primitive{
		semantics.FailsToAllocate: icfg.AllocFails, semantics.FailsOutside: icfg.CallFails, semantics.NotesPremise: icfg.Premise,
	} {
		b.unless(c.Failure&treatment == 0 || reached[treatment], "never reaches the primitive %s", primitive)
		b.unless(c.Failure&^(semantics.CannotFail|semantics.FailsOnArguments) != 0 || !reached[treatment], "reaches the primitive %s", primitive)
	}
	b.unless(c.Failure&semantics.CannotFail == 0 || c.Failure == semantics.CannotFail, "both can and cannot fail")
	b.unless(!c.Exact || !reached[semantics.NotesPremise] && !s.primitives[icfg.Refuse], "is exact, and leaves something out")
	b.unless(c.Acquires == semantics.NoResource || reached[semantics.FailsToAllocate] || reached[semantics.FailsOutside], "acquires a resource without fail")
	b.unless(c.Has(semantics.MayExit) == s.primitives[icfg.Exit], "is wrong about whether it may exit")
	b.unless(c.MayFault(semantics.Assertion) == s.primitives[icfg.Fail], "is wrong about whether it asserts")
	b.unless(c.MayFault(semantics.Abort) == s.primitives[icfg.Abort], "is wrong about whether it aborts")
	b.unless(c.Has(semantics.NeverReturns) != s.returns, "is wrong about whether it returns")
	return b
}

func breachesOfEffects(f *icfg.Function, c *semantics.Contract, s *summary) (b breaches) {
	for i := range f.Params {
		p, from := c.Operand(f, i+1), parameterRoot(i)
		for use, roots := range map[semantics.Use]roots{semantics.Write: s.written, semantics.Free: s.freed, semantics.Call: s.called} {
			b.unless(roots&from == 0 || p.Use.Has(use), "puts operand %d to the undeclared use %#x", i+1, use)
		}
		b.unless(s.read&from == 0 || p.Use.Has(semantics.Read|semantics.Write), "reads operand %d", i+1)
		isPointer := f.Regs[f.Params[i]].Type.Kind == icfg.Pointer
		b.unless(isPointer || p.Use == 0, "takes operand %d for a pointer", i+1)
		b.unless(!isPointer || s.returned&from == 0 || slices.Contains(c.Result.Into, i+1), "may return a pointer into operand %d", i+1)
		b.unless(!isPointer || s.kept&from == 0 || p.Use.Has(semantics.Keep) || c.Has(semantics.UsesStream), "keeps operand %d", i+1)
		for _, size := range []int{p.Size, p.Times} {
			b.unless(size == 0 || size <= len(f.Params) && f.Regs[f.Params[size-1]].Type.Kind != icfg.Pointer, "has no size for operand %d at %d", i+1, size)
		}
	}
	b.unless(s.written&errnoRoot == 0 || c.Has(semantics.SetsErrno), "sets errno")
	b.unless(s.written&stateRoot == 0 || c.Has(semantics.UsesState), "writes a variable of the library")
	mayWriteAfar := c.Has(semantics.UsesState) || c.Does(semantics.Indirect) || c.Does(semantics.Write) || c.Rest != 0
	b.unless((s.written|s.freed)&loadedRoot == 0 || mayWriteAfar, "writes through a pointer that it has loaded")
	b.unless(s.called&loadedRoot == 0 || c.RunsProgram(), "calls a function that it has loaded")
	b.unless(s.returned&heapRoot == 0 || c.Acquires != semantics.NoResource || c.Result.Lent, "returns a new object")
	return b
}
