package classify

import (
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/internal/semantics"
)

func TestRulesNameKindsThatExist(t *testing.T) {
	rules, err := parseRules(ruleTable)
	if err != nil {
		t.Fatal(err)
	}
	for id, r := range rules {
		for _, kind := range r.kinds {
			if !slices.Contains(slices.Concat(semantics.EndingKinds(), semantics.OptionalKinds()), kind) {
				t.Errorf("%s has the kind %s", id, kind)
			}
		}
	}
}

func TestMalformedRules(t *testing.T) {
	for table, want := range map[string]string{"leak exact": "line 1: want", "#\nleak exakt a": "line 2: exakt", "- - a\n  a": "a is listed twice"} {
		if _, err := parseRules(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", table, err, want)
		}
	}
}
