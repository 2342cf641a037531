package lutra_test

import (
	"strings"
	"testing"

	"github.com/lutra/lutra"
)

func TestParseStrategyAccepts(t *testing.T) {
	for _, expression := range []string{
		"dfs", " intra-sdse ", "ccbse", "mix", "mix( klee , ccbse(sdse) )", "mix(dfs,bfs,0.5)", "round-robin(sage)",
		"round-robin(sdse,mix(klee,random-path),dfs)", "weighted(sdse,3,covnew,1)", "batch(random-state,1e30)",
	} {
		if s, err := lutra.ParseStrategy(expression); s == nil || err != nil {
			t.Errorf("%q: got %v, %v", expression, s, err)
		}
	}
	if s, err := lutra.ParseStrategy("auto"); s != nil || err != nil {
		t.Errorf("auto: got %v, %v", s, err)
	}
}

func TestParseStrategyExplains(t *testing.T) {
	for expression, want := range map[string]string{
		"":                            "a name is missing; choose from auto, dfs,",
		"sdes":                        `unknown name "sdes" (did you mean sdse?); choose from auto, dfs, bfs, random-state,`,
		"mix(KLEE,dfs)":               "did you mean klee?",
		"round-robin(dfs,)":           "a name is missing",
		"round-robin":                 "write it as round-robin(S,...)",
		"mix(dfs)":                    "write it as mix(S,S[,RATIO])",
		"weighted(dfs,1,bfs)":         "write it as weighted(S,WEIGHT,...)",
		"dfs(bfs)":                    "write it as dfs",
		"ccbse(dfs":                   "the bracket after ccbse is not closed",
		"ccbse(dfs))":                 `unexpected ")"`,
		"ccbse(auto)":                 "auto must stand alone",
		"mix(dfs,bfs,0)":              "0 is not a positive number",
		"batch(dfs,NaN)":              "NaN is not a positive number",
		"dfs,bfs":                     "unknown name",
		"\xff(":                       "not closed",
		strings.Repeat("ccbse(", 1e4): "not closed",
		strings.Repeat("ccbse(", 99) + "dfs" + strings.Repeat(")", 99): "nested more than",
	} {
		if s, err := lutra.ParseStrategy(expression); s != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want an error with %q", expression, err, want)
		}
	}
}
