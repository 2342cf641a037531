package difftest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOracleCountsInputs(t *testing.T) {
	needCompiler(t)
	p := &Program{variables: []string{"runs"}, body: `static int runs;
int main(void) {
  if (runs++)
    MARK(1)
  int a = __VERIFIER_nondet_uchar();
  CHECK(2, a != 0) a = 255 / a;
  if (a == 255) {
    MARK(3)
    exit(0);
  }
  int *p = malloc(4);
  if (__VERIFIER_nondet_uchar() < 2) free(p);
  CHECK(4, LIVE(p)) *p = 1;
  for (int i = 0; i < 2; i++)
    MARK(5)
}
`}
	p.Source = enginePrelude + p.body
	p.locate()
	if err := Answer(t.Context(), []*Program{p}); err != nil {
		t.Fatal(err)
	}
	var got []int
	for _, target := range p.Targets {
		got = append(got, target.Inputs)
	}
	if diff := cmp.Diff([]int{0, 256, 256, 254 * 2, 254 * 254}, got); diff != "" {
		t.Error(diff)
	}
}

// A program with undefined behaviour has no right answer. The sanitizer finds
// some of it, and the optimiser changes the answers for more.
func TestProgramsAreWellDefined(t *testing.T) {
	var plain, checked []*Program
	for p := range Cases(t, Shape{}, 8) {
		plain, checked = append(plain, p), append(checked, Generate(p.Seed, Shape{}))
	}
	if err := Answer(t.Context(), checked, "-O1", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"); err != nil {
		t.Fatal(err)
	}
	for i, p := range plain {
		if diff := cmp.Diff(p.Targets, checked[i].Targets, cmp.AllowUnexported(Target{})); diff != "" {
			t.Errorf("seed %d: %s\n%s", p.Seed, diff, p.Listing())
		}
	}
}

func TestProgramsHaveEveryKindOfAnswer(t *testing.T) {
	counts := map[string]int{}
	for p := range Cases(t, Shape{}, 32) {
		for _, target := range p.Targets {
			switch {
			case target.Fault && target.Reachable():
				counts["fault"]++
			case target.Fault:
				counts["no fault"]++
			case !target.Reachable():
				counts["unreachable"]++
			case target.Inputs <= 256:
				counts["rare"]++
			default:
				counts["common"]++
			}
		}
	}
	t.Log(counts)
	if len(counts) != 5 {
		t.Errorf("some kind of answer is missing: %v", counts)
	}
}
