package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestSampleReadsAsInThePaper(t *testing.T) {
	inf := math.Inf(1)
	for want, s := range map[string]sample{
		"3.00 ±1.00":     {5, 1, 4, 2, 3},
		"3.00 ±1.00 (1)": {1, 2, 3, 4, inf},
		"3.00 ±∞":        {1, 2, 3, inf, inf},
		"∞":              {1, 2, inf, inf, inf},
	} {
		if got := s.String(); got != want {
			t.Errorf("%v reads %q, want %q", []float64(s), got, want)
		}
	}
}

func TestAMissedMedianIsALowerBound(t *testing.T) {
	works := map[string]float64{"1": 900, "2": 5, "3": 700}
	c, err := trial{seeds: 3}.repeat(func(seed string) (float64, usage, bool, error) { return works[seed], usage{}, seed == "2", nil })
	if got := c.workText(); err != nil || got != "> 700" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		property string
		safe     bool
		report   string
		want     outcome
	}{
		{"unreach-call", true, `{"results":[{"verdict":"unreachable"}]}`, right},
		{"unreach-call", false, `{"results":[{"verdict":"unreachable"}]}`, wrong},
		{"unreach-call", true, `{"results":[{"verdict":"reachable"}]}`, wrong},
		{"unreach-call", true, `{"complete":true,"results":[{"verdict":"unknown"}]}`, unknown},
		{"valid-memsafety", true, `{"complete":true}`, right},
		{"valid-memsafety", false, `{"complete":true}`, wrong},
		{"valid-memsafety", true, `{"complete":false}`, unknown},
		{"valid-memsafety", false, `{"results":[{"verdict":"reachable","fault":{"kind":"leak"}}]}`, right},
		{"valid-memsafety", true, `{"complete":true,"results":[{"verdict":"reachable","fault":{"kind":"assertion"}}]}`, right},
	} {
		var r report
		if err := json.Unmarshal([]byte(c.report), &r); err != nil {
			t.Fatal(err)
		}
		if got := (task{property: c.property, safe: c.safe}).judge(&r); got != c.want {
			t.Errorf("%s=%t, %s: got %s, want %s", c.property, c.safe, c.report, got, c.want)
		}
	}
}

func TestKLEEInputs(t *testing.T) {
	got, files, err := kleeInputs(strings.Fields("--sym-args 10,2,2 --file a=b --sym-stdin unbounded -- 32"))
	if diff := cmp.Diff(strings.Fields("32 --sym-args 0 1 10 --sym-args 0 2 2 --sym-stdin 8"), got); err != nil || diff != "" || files["a"] != "b" {
		t.Error(err, diff, files)
	}
	for _, inputs := range []string{"--sym-file a:3", "--file ../a=b"} {
		if _, _, err := kleeInputs(strings.Fields(inputs)); err == nil {
			t.Errorf("%s was accepted, though KLEE would not get it", inputs)
		}
	}
}

func TestKLEELogJoinsBrokenLines(t *testing.T) {
	log := &kleeLog{wanted: "a.c:9:", found: make(chan struct{})}
	for i, piece := range []string{
		"KLEE: ERROR: a.c:90: memory error\nKLEE: done: completed paths = 1", "2\nKLEE: ERROR: a.c",
		":9: memory error\nKLEE: done: partially completed paths = 3\n",
	} {
		if _, err := log.Write([]byte(piece)); err != nil || log.seen != (i == 2) {
			t.Fatalf("after piece %d: seen = %t, error %v", i, log.seen, err)
		}
	}
	if log.paths != 15 {
		t.Errorf("%d paths, want 15", log.paths)
	}
}

func TestLimitStopsAProcess(t *testing.T) {
	u, err := measure(t.Context(), exec.Command("sh", "-c", "while :; do :; done"), 50*time.Millisecond, nil)
	if err != nil || !u.stopped {
		t.Errorf("got %+v, %v", u, err)
	}
}

func TestBeeswarmDrawsEveryRun(t *testing.T) {
	r := results{contenders: []string{"dfs", "a<b"}, problems: []string{"p"}, cells: map[[2]string]cell{
		{"dfs", "p"}: {work: sample{1, 1, 1, 20}},
		{"a<b", "p"}: {work: sample{300, math.Inf(1), math.Inf(1)}},
	}}
	file := filepath.Join(t.TempDir(), "plot.svg")
	if err := r.beeswarm(file); err != nil {
		t.Fatal(err)
	}
	svg, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if hits, misses := bytes.Count(svg, []byte("#1F64AA")), bytes.Count(svg, []byte("#C84628")); hits != 5 || misses != 2 {
		t.Errorf("%d hits and %d misses are drawn, want 5 and 2", hits, misses)
	}
}
