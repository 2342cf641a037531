package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// shownFault is what a sanitizer reported.
type shownFault struct {
	kind string
	// warning is what an analyser would say of it.
	warning string
	// places are the "file:line" of the fault and then of the calls above it, for as long
	// as those are the library's. For a leak they begin at the allocation.
	places []string
}

// mostPlaces is the fault, and two calls above it.
const mostPlaces = 3

var sanitizerReport = regexp.MustCompile(`(?s)(?:runtime error: |(?:ERROR|WARNING): \w+Sanitizer: ).*`)

// complaints match the start of a report.
var complaints = []struct {
	pattern       *regexp.Regexp
	kind, warning string
}{
	{regexp.MustCompile(`^.*SEGV on unknown address 0x0+[0-9a-f]{3} \(pc 0x0*[1-9a-f]`), "null-dereference", "null pointer dereference [CWE-476]"},
	{regexp.MustCompile(`^.*(buffer-overflow|buffer-underflow|out of bounds for type)`), "out-of-bounds", "out-of-bounds access [CWE-119]"},
	{regexp.MustCompile(`^.*-use-after-`), "use-after-free", "use after free [CWE-416]"},
	{regexp.MustCompile(`^.*attempting double-free`), "invalid-free", "double free [CWE-415]"},
	{regexp.MustCompile(`^.*attempting free on address`), "invalid-free", "invalid free [CWE-590]"},
	{regexp.MustCompile(`^.*detected memory leaks\s+Direct leak`), "leak", "memory leak [CWE-401]"},
	{regexp.MustCompile(`^.*use-of-uninitialized-value`), "uninitialised", "use of uninitialized value [CWE-457]"},
	{regexp.MustCompile(`^.*division by zero`), "division", "division by zero [CWE-369]"},
	{regexp.MustCompile(`^.*shift exponent`), "shift", "shift exponent is out of range"},
	{regexp.MustCompile(`^.*signed integer overflow`), "signed-overflow", "signed integer overflow [CWE-190]"},
}

var (
	firstStack = regexp.MustCompile(`(?m)(?:^#\d+ .*\n)+`)
	stackFrame = regexp.MustCompile(`#\d+ (.*):(\d+)`)
)

// readFault returns the first fault of a log, if it is of a known kind and in one of the
// sources. Frames of libc and of the sanitizers may lie below it.
func readFault(log string, sources []string) *shownFault {
	report := sanitizerReport.FindString(log)
	var places []string
	for _, frame := range stackFrame.FindAllStringSubmatch(firstStack.FindString(report), -1) {
		file, line := frame[1], frame[2]
		if slices.Contains(sources, file) && line != "0" {
			places = append(places, fmt.Sprintf("%s:%s", file, line))
		} else if places != nil || strings.HasPrefix(file, "/") && !strings.HasSuffix(file, "/edits-runtime.c") {
			break
		}
	}
	for _, c := range complaints {
		if places != nil && c.pattern.MatchString(report) {
			return &shownFault{c.kind, c.warning, slices.Compact(places[:min(len(places), mostPlaces)])}
		}
	}
	return nil
}
