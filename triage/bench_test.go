package triage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// longReport returns a program with a division on each of some lines, and a warning for each.
// line has the verb %[1]d for its number.
func longReport(t testing.TB, count int, head, line, tail string) (*lutra.Program, []triage.Warning) {
	t.Helper()
	var code, report strings.Builder
	code.WriteString(head + "\n")
	for i := range count {
		fmt.Fprintf(&code, line+"\n", i)
		fmt.Fprintf(&report, "a.c:%d: warning: Division by zero\n", i+2)
	}
	return load(t, lutra.Source("a.c", code.String()+tail)), read(t, report.String()).Warnings
}

const refutedFunction = "unsigned f%[1]d(unsigned n) { return 9 / (n | 1); }"

func BenchmarkLongReport(b *testing.B) {
	const input = "unsigned __VERIFIER_nondet_uint(void); int main(void) { unsigned n = __VERIFIER_nondet_uint(), sum = 0;"
	for _, shape := range []struct{ name, head, line, tail string }{
		{"refuted", "", refutedFunction, ""},
		{"conditional", "", "unsigned f%[1]d(unsigned n) { return 9 / n; }", ""},
		{"one function", input, "sum += %[1]d / (n | 1);", "return sum; }"},
		{"confirmed", input + " switch (__VERIFIER_nondet_uint()) {", "case %[1]d: return 9 / n;", "} }"},
	} {
		for _, count := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(shape.name, "/", count), func(b *testing.B) {
				program, warnings := longReport(b, count, shape.head, shape.line, shape.tail)
				for b.Loop() {
					findings := judge(b, program, warnings, triage.Options{OnChange: func(*triage.Findings) {}})
					b.ReportMetric(float64(findings.CountOutcome(triage.Undecided)), "undecided")
				}
			})
		}
	}
}
