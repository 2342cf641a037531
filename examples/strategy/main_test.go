package main

import (
	"strings"
	"testing"
)

// Shortest distance alone never leaves the first call of f.
func TestItFindsWhatShortestDistanceMisses(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"../programs/directed_backward.c"}, &out); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(out.String(), "reachable\nm = 7\n") {
		t.Errorf("got %q", out.String())
	}
}
