package report

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func statesOf(old, now []identity) (states []state) {
	entries := make([]entry, len(now))
	for i, id := range now {
		entries[i] = entry{identity: id, index: i}
	}
	c := (&Baseline{results: old}).compare(entries)
	for _, e := range entries {
		states = append(states, c.state(e))
	}
	return states
}

func TestWhatKeepsAResultKnown(t *testing.T) {
	old := identity{file: "a.c", line: 5, subject: "division", fingerprint: "f:1"}
	for now, want := range map[identity]state{
		{file: "a.c", line: 50, subject: "division", fingerprint: "f:1"}:                  unchanged,
		{file: "b.c", line: 5, subject: "division", fingerprint: "f:1"}:                   unchanged,
		{file: "a.c", line: 5, subject: "division", fingerprint: "g:1"}:                   unchanged,
		{file: "a.c", line: 5, subject: "division", fingerprint: "f:1", severity: faulty}: updated,
		{file: "b.c", line: 5, subject: "division", fingerprint: "g:1"}:                   isNew,
		{file: "a.c", line: 5, subject: "division", fingerprint: "f:2"}:                   isNew,
		{file: "a.c", line: 5, subject: "shift", fingerprint: "f:1"}:                      isNew,
	} {
		if got := statesOf([]identity{old}, []identity{now}); got[0] != want {
			t.Errorf("%+v is %s", now, got[0])
		}
	}
}

// With nothing but lines to go by, the one that is added above some that have moved is the new one.
func TestAnAddedResultIsToldFromThoseThatMoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfNDistinct(rapid.IntRange(100, 5000), 2, 200, rapid.ID).Draw(t, "lines")
		shift := rapid.IntRange(0, 300).Draw(t, "shift")
		var old, now []identity
		for i, line := range lines {
			old = append(old, identity{file: "a.c", line: line, column: 3, severity: severity(i % 3)})
			now = append(now, identity{file: "a.c", line: line + shift, column: 3, severity: severity(i % 3), fingerprint: "f:1"})
		}
		added := identity{file: "a.c", line: slices.Min(lines) + shift - 1, column: 3}
		// Results that are evenly spaced may as well have moved by one place less.
		if sorted := slices.Sorted(slices.Values(lines)); sorted[len(sorted)-1]-sorted[0] == len(lines)-1 {
			added.line--
		}
		if got, want := statesOf(old, append(now, added)), append(slices.Repeat([]state{unchanged}, len(lines)), isNew); !slices.Equal(got, want) {
			t.Errorf("got %v", got)
		}
	})
}
