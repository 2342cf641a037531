package pointsto_test

import (
	"errors"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg/pointsto"
)

func TestAnalyzeWithin(t *testing.T) {
	source := []byte("int x, *p = &x, **q = &p;\nint *get(int **r) { return *r; }\nint main(void) { return *get(q); }\n")
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: source}}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := pointsto.AnalyzeWithin(t.Context(), p, 1); !errors.Is(err, pointsto.ErrBudget) {
		t.Errorf("in one step: %v, want ErrBudget", err)
	}
	if _, err := pointsto.AnalyzeWithin(t.Context(), p, 1000); err != nil {
		t.Errorf("in 1000 steps: %v", err)
	}
}
