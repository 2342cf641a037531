package setup

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/symbolic"
)

func TestALargeProgramIsAnalysedOnlyIfAShortSearchFails(t *testing.T) {
	source := `int n; void near(void) {} void far(void) {} void never(void) {}
		void spare(void) { never(); } void (*unused)(void) = spare;
		static void large(void) {` + strings.Repeat("n = n * 3 + 1;\n", leastLargeNodes/4) + `}
		int main(void) { near(); for (int i = 0; i < 40; i++) large(); far(); }`
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(source)}}})
	if err != nil {
		t.Fatal(err)
	}
	engines := NewEngines(p)
	explore := func(names ...string) (verdicts, told []string) {
		options := symbolic.Options{OnResult: func(r symbolic.Result) { told = append(told, r.Target) }}
		for _, name := range names {
			options.Targets = append(options.Targets, symbolic.Target{Name: name, Nodes: p.FunctionsNamed(name)[0].Nodes[:1]})
		}
		options.Plans = Portfolio(&options, nil)
		report, err := engines.Explore(t.Context(), options, true)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range report.Results {
			verdicts = append(verdicts, fmt.Sprint(r.Target, " ", r.Verdict))
		}
		return verdicts, slices.Sorted(slices.Values(told))
	}
	if verdicts, _ := explore("near"); !slices.Equal(verdicts, []string{"near reachable"}) || engines.ready(nil) != nil {
		t.Errorf("%v; analysed: %t", verdicts, engines.ready(nil) != nil)
	}
	verdicts, told := explore("far", "near", "never")
	if !slices.Equal(verdicts, []string{"far reachable", "near reachable", "never unreachable"}) || engines.ready(nil) == nil {
		t.Errorf("%v; analysed: %t", verdicts, engines.ready(nil) != nil)
	}
	if !slices.Equal(told, []string{"far", "near", "never"}) {
		t.Errorf("OnResult was told of %v", told)
	}
}
