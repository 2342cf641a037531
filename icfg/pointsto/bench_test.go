//go:build unix

package pointsto_test

import (
	"flag"
	"syscall"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg/pointsto"
)

var database = flag.String("compile-commands", "", "the program to benchmark on, in place of a generated one")

func cpuMilliseconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

// BenchmarkAnalyze reports CPU time, since loading is parallel and the analysis is not.
func BenchmarkAnalyze(b *testing.B) {
	units := []cfront.Unit{{Path: "a.c", Source: []byte(headers + tangle(300))}}
	if *database != "" {
		var err error
		if units, err = cfront.ReadCompileCommands(*database, ""); err != nil {
			b.Fatal(err)
		}
	}
	var loading, analysing float64
	for b.Loop() {
		start := cpuMilliseconds(b)
		p, err := cfront.Load(b.Context(), cfront.Config{Units: units})
		if err != nil {
			b.Fatal(err)
		}
		loaded := cpuMilliseconds(b)
		if _, err := pointsto.Analyze(b.Context(), p); err != nil {
			b.Fatal(err)
		}
		loading, analysing = loading+loaded-start, analysing+cpuMilliseconds(b)-loaded
	}
	b.ReportMetric(loading/float64(b.N), "load-ms/op")
	b.ReportMetric(analysing/float64(b.N), "analysis-ms/op")
}
