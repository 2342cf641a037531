package checks_test

import (
	"testing"

	"github.com/lutra/lutra/symbolic/symtest"
)

// Each file states its faults, and must have no others.
func TestKinds(t *testing.T) {
	for name, args := range map[string][]string{"bfs": nil, "auto": {"--strategy", "auto"}, "pruned": {"--strategy", "dfs", "--prune"}} {
		t.Run(name, func(t *testing.T) {
			symtest.Options{Args: append(args, "--detect", "all")}.Run(t, "testdata/*.c")
		})
	}
}
