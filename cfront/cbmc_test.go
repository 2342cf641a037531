package cfront_test

import (
	"testing"

	"github.com/lutra/lutra/symbolic/symtest"
)

func TestCBMC(t *testing.T) {
	for name, args := range map[string][]string{
		"plain": nil, "auto": {"--strategy", "auto"}, "prune": {"--prune"}, "merge": {"--merge-paths"}, "skip": {"--skip", "auto", "--slice"},
	} {
		t.Run(name, func(t *testing.T) { symtest.Options{Args: args}.Run(t, "testdata/cbmc/*.c") })
	}
}
