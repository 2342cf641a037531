package cmdline

import (
	"testing"
	"time"
)

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"4GiB": 4 << 30, "512m": 512 << 20, "1.5 G": 3 << 29, "2GB": 2e9, "2097152": 2 << 20, "0": 0} {
		if got, err := parseSize(text); got != want || err != nil {
			t.Errorf("%q: got %d and %v, want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "GiB", "4", "-1G", "4GG", "NaN", "1e30", "four"} {
		if got, err := parseSize(text); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
}

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{"90": 90 * time.Second, "0.5": time.Second / 2, "2m": 2 * time.Minute, "0": 0} {
		if got, err := ParseDuration(text); got != want || err != nil {
			t.Errorf("%q: got %v and %v, want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-1s", "5n", "soon"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
