//go:build unix

package cfront_test

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/lutra/lutra/cfront"
)

func benchmarkLoad(b *testing.B, config cfront.Config) {
	b.ReportAllocs()
	start := cpuTime(b)
	for b.Loop() {
		if _, err := cfront.Load(b.Context(), config); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((cpuTime(b)-start).Seconds()*1e3/float64(b.N), "cpu-ms/op")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func BenchmarkScale(b *testing.B) {
	for name, shape := range shapes() {
		for _, lines := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", name, lines), func(b *testing.B) { benchmarkLoad(b, sources(shape(lines))) })
		}
	}
}

func BenchmarkSmall(b *testing.B) {
	const headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint __VERIFIER_nondet_int(void);\n"
	b.Run("input", func(b *testing.B) {
		benchmarkLoad(b, sources(headers+"int main(void) { return __VERIFIER_nondet_int(); }"))
	})
	b.Run("printf", func(b *testing.B) { benchmarkLoad(b, sources(headers+`int main(void) { printf("%d", 1); }`)) })
}
