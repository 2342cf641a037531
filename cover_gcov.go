package lutra

import (
	"context"
	"errors"
	"fmt"

	"github.com/lutra/lutra/internal/replay"
	"github.com/lutra/lutra/internal/source"
)

// GcovComparison says how far gcov agrees with the coverage that Cover measured.
type GcovComparison struct {
	// Tests counts those that were replayed: all that exit and assume nothing.
	Tests int `json:"tests"`
	// Lines counts those that hold code for both tools, and Branches those on the lines
	// where both see equally many.
	Lines    int `json:"lines"`
	Branches int `json:"branches"`
	// Differences each name a place or a test, and what the two tools say of it.
	Differences []string `json:"differences"`
}

// CompareWithGcov builds the program with gcc, runs on it the tests of a suite that Cover
// made for it, and compares their exit statuses and their coverage with Lutra's. As with
// [Replay], the program runs for real.
func CompareWithGcov(ctx context.Context, p *Program, c *Coverage) (result *GcovComparison, err error) {
	if p == nil {
		return nil, errNoProgram
	}
	config := p.nativeConfig()
	config.Compiler, config.Coverage = "gcc", true
	built, err := replay.Build(ctx, config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, built.Close()) }()
	result = &GcovComparison{Differences: []string{}}
	for _, t := range c.Tests {
		if !t.isPortable() {
			continue
		}
		native, err := built.Run(ctx, nativeWitness(t.Witness), nil, nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
		if result.Tests++; native.Status != t.Status {
			result.differ("%s: the exit status is %d, and %d natively", t.Name, t.Status, native.Status)
		}
	}
	counts, err := built.Coverage(ctx)
	if err != nil {
		return nil, err
	}
	for _, f := range c.portable {
		for _, line := range f.Lines {
			if count, ok := counts[replay.Place{File: source.Abs(f.File), Line: line.Line}]; ok {
				result.compare(f.File, line, count)
			}
		}
	}
	return result, nil
}

// isPortable reports whether a native run of t should do just what the engine's does.
func (t *Test) isPortable() bool { return t.Ending == EndsInExit && len(t.Witness.Assumes) == 0 }

func (g *GcovComparison) differ(format string, args ...any) {
	g.Differences = append(g.Differences, fmt.Sprintf(format, args...))
}

func (g *GcovComparison) compare(file string, line LineCoverage, native replay.LineCount) {
	if g.Lines++; native.Ran && line.Tests == 0 {
		g.differ("%s:%d: runs only for gcov", file, line.Line)
	} else if !native.Ran && line.Tests > 0 {
		g.differ("%s:%d: runs only for Lutra", file, line.Line)
	}
	if len(native.Taken) != len(line.Branches) {
		return
	}
	// The two number a line's branches differently, so only the counts compare.
	var ours, theirs int
	for i, b := range line.Branches {
		if ours += min(b.Tests, 1); native.Taken[i] {
			theirs++
		}
	}
	if g.Branches += len(line.Branches); ours != theirs {
		g.differ("%s:%d: %d branches are taken, and %d for gcov", file, line.Line, ours, theirs)
	}
}
