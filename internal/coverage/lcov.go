package coverage

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/source"
)

// WriteLCOV writes measures as a tracefile, in the format of lcov's geninfo(1).
func WriteLCOV(w io.Writer, measures []Measure) error {
	out := bufio.NewWriter(w)
	for _, file := range runs(measures, func(a, b Measure) bool { return a.File == b.File }) {
		fmt.Fprintf(out, "TN:\nSF:%s\n", strings.ReplaceAll(source.Abs(file[0].File), "\n", "?"))
		functions, branches, lines := ofKind(file, Function), ofKind(file, Branch), lineCounts(file)
		for _, f := range functions {
			fmt.Fprintf(out, "FN:%d,%s\n", f.Line, f.Name)
		}
		for _, f := range functions {
			fmt.Fprintf(out, "FNDA:%d,%s\n", f.Tests, f.Name)
		}
		fmt.Fprintf(out, "FNF:%d\nFNH:%d\n", len(functions), countMet(functions))
		for _, b := range branches {
			taken := strconv.Itoa(b.Tests)
			if lines[b.Line] == 0 {
				taken = "-"
			}
			fmt.Fprintf(out, "BRDA:%d,%d,%d,%s\n", b.Line, b.Decision, b.Arm, taken)
		}
		fmt.Fprintf(out, "BRF:%d\nBRH:%d\n", len(branches), countMet(branches))
		run := 0
		for _, line := range slices.Sorted(maps.Keys(lines)) {
			fmt.Fprintf(out, "DA:%d,%d\n", line, lines[line])
			run += min(lines[line], 1)
		}
		fmt.Fprintf(out, "LF:%d\nLH:%d\nend_of_record\n", len(lines), run)
	}
	return out.Flush()
}

// lineCounts returns how many tests run each line of one file. As for gcov, the line of
// a function's name counts, and runs when the function does: genhtml 2 refuses a
// function whose line has no record, or has not run.
func lineCounts(file []Measure) map[int]int {
	counts := map[int]int{}
	for _, m := range file {
		if m.Kind != Branch {
			counts[m.Line] = max(counts[m.Line], m.Tests)
		}
	}
	return counts
}
