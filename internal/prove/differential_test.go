package prove_test

import (
	"encoding/binary"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/prove/audit"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

var detours = flag.Uint64("detours", 6, "how many programs TestAgainstInterpreter generates")

const (
	generatedFile = "generated.c"
	queryBudget   = 100_000
)

// event is something that a run did on a line, and so a claim that is false.
type event struct {
	line    int
	kind    semantics.Kind // empty if the line ran
	reading string
}

// observe runs each subject of a program on random inputs. It checks the prover's facts at every
// node, and adds to the counts of those checks.
func observe(t *testing.T, source string, subjects int, random *rand.Rand, checks map[audit.Family]int64) map[event]bool {
	t.Helper()
	const runs, inputs = 8, 24
	program, err := lutra.Load(t.Context(), lutra.Source(generatedFile, source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	auditor := newAuditor(t, program)
	lines, seen := strings.Split(source, "\n"), map[event]bool{}
	for run := range subjects * runs {
		witness := &lutra.Witness{Inputs: []symbolic.Input{{Bytes: binary.LittleEndian.AppendUint32(nil, uint32(run%subjects))}}}
		for range inputs {
			witness.Inputs = append(witness.Inputs, symbolic.Input{Bytes: binary.LittleEndian.AppendUint32(nil, random.Uint32())})
		}
		check := auditor.Begin()
		outcome, err := lutra.Run(t.Context(), program, lutra.RunOptions{
			Witness: witness, Detect: []lutra.FaultKind{symbolic.Leak, symbolic.Uninitialised, symbolic.SignedOverflow},
			Visit: func(s *symbolic.State) {
				check(s)
				if n := s.Node(); !n.Func.Model && !n.Implicit && isProbe(lines[n.Pos.Line-1]) {
					seen[event{line: int(n.Pos.Line)}] = true
				}
			},
		})
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		for _, r := range outcome.Faults {
			noteFault(seen, r, len(lines)-1)
		}
	}
	endAudit(t, auditor, source, checks)
	return seen
}

func newAuditor(t *testing.T, program *lutra.Program) *audit.Auditor {
	t.Helper()
	auditor, err := audit.New(t.Context(), program.IR(), newSubject(t, program, queryBudget, prove.Options{}).prover)
	if err != nil {
		t.Fatal(err)
	}
	return auditor
}

func endAudit(t *testing.T, auditor *audit.Auditor, source string, checks map[audit.Family]int64) {
	t.Helper()
	if violations := auditor.Violations(); len(violations) > 0 {
		t.Fatalf("%s\n%s", strings.Join(violations, "\n"), source)
	}
	for family, count := range auditor.Checks {
		checks[family] += count
	}
}

// The facts hold at every node of runs of the programs with which the engine is compared with native code.
func TestFactsHoldInGeneratedPrograms(t *testing.T) {
	const runs, inputs = 8, 8
	checks := map[audit.Family]int64{}
	for c := range difftest.Cases(t, difftest.Shape{}, 8) {
		program, err := c.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		auditor, random := newAuditor(t, program), rand.New(rand.NewPCG(c.Seed, 0))
		for range runs {
			witness := &lutra.Witness{}
			for range inputs {
				witness.Inputs = append(witness.Inputs, symbolic.Input{Bytes: []byte{byte(random.Uint32())}})
			}
			if _, err := lutra.Run(t.Context(), program, lutra.RunOptions{Witness: witness, Visit: auditor.Begin()}); err != nil {
				t.Fatalf("seed %d: %v", c.Seed, err)
			}
		}
		endAudit(t, auditor, c.Listing(), checks)
	}
	if checks[audit.Writes] == 0 || checks[audit.Values] == 0 {
		t.Errorf("too little was checked: %v", checks)
	}
}

func isProbe(line string) bool { return strings.HasSuffix(line, "// probe") }

// noteFault notes a fault on its line, and at each call above it but that in main.
func noteFault(seen map[event]bool, r lutra.Result, mainLine int) {
	kind := semantics.Kind(r.Fault.Kind)
	own, above := "", "below"
	if kind == semantics.Leak {
		own, above = "allocation", "allocation below"
	}
	seen[event{r.Fault.Line, kind, own}] = true
	for _, place := range r.Stack {
		if place.File == generatedFile && place.Line != mainLine {
			seen[event{place.Line, kind, above}] = true
		}
	}
}

// Nothing is proved impossible that the interpreter does, with a main or without.
func TestAgainstInterpreter(t *testing.T) {
	const subjects = 40
	var happened, unseen, proved int
	kinds, checks := map[semantics.Kind]bool{}, map[audit.Family]int64{}
	for seed := range *detours {
		program, library := generate(seed, subjects)
		seen := observe(t, program, subjects, rand.New(rand.NewPCG(seed, 1)), checks)
		source := []string{program, library}[seed%2]
		s := load(t, generatedFile, source, queryBudget)
		for _, e := range slices.SortedFunc(maps.Keys(seen), func(a, b event) int { return a.line - b.line }) {
			happened, kinds[e.kind] = happened+1, true
			if s.proves(t, s.claimOn(t, e.line, e.kind, strings.Fields(e.reading)...)) {
				t.Fatalf("seed %d: %+v was proved impossible\n%s", seed, e, source)
			}
			// These lines read memory directly, so even the narrower reading is false.
			isDirect := strings.HasPrefix(strings.Split(source, "\n")[e.line-1], "if (a[")
			if isDirect && e.kind == semantics.Uninitialised && s.proves(t, s.claimOn(t, e.line, e.kind, "assigned", "values")) {
				t.Fatalf("seed %d: line %d was proved to read only what is assigned\n%s", seed, e.line, source)
			}
		}
		for i, line := range strings.Split(source, "\n") {
			if isProbe(line) && !seen[event{line: i + 1}] {
				unseen++
				if s.proves(t, s.claimOn(t, i+1, "")) {
					proved++
				}
			}
		}
	}
	t.Logf("of %d things that happened none was proved impossible; of %d lines that did not run, %d", happened, unseen, proved)
	if proved*5 < unseen {
		t.Errorf("only %d of %d lines that did not run were proved dead", proved, unseen)
	}
	for _, family := range audit.Families() {
		if checks[family] == 0 {
			t.Errorf("no run checked %s", family)
		}
	}
	for _, kind := range []semantics.Kind{
		semantics.NullDereference, semantics.OutOfBounds, semantics.UseAfterFree, semantics.InvalidFree,
		semantics.Division, semantics.Shift, semantics.Leak, semantics.Uninitialised, semantics.SignedOverflow,
	} {
		if !kinds[kind] {
			t.Errorf("no run had a %s", kind)
		}
	}
}
