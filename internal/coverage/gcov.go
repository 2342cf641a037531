package coverage

import (
	"context"
	"errors"
	"fmt"

	"github.com/lutra/lutra/internal/replay"
	"github.com/lutra/lutra/internal/source"
)

// Comparison has the fields of lutra.GcovComparison, which documents them.
type Comparison struct {
	Tests, Lines, Branches int
	Differences            []string
}

// CompareWithGcov builds a program with gcc, runs the portable tests on it, and compares
// the outcome with their measures.
func CompareWithGcov(ctx context.Context, config replay.Config, tests []Test, portable []Measure) (result *Comparison, err error) {
	config.Compiler, config.Coverage = "gcc", true
	built, err := replay.Build(ctx, config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, built.Close()) }()
	result = &Comparison{Differences: []string{}}
	for _, t := range tests {
		if !t.isPortable() {
			continue
		}
		native, err := built.Run(ctx, replay.NewWitness(t.Witness), nil, nil)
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
	for _, onLine := range runs(portable, func(a, b Measure) bool { return a.File == b.File && a.Line == b.Line }) {
		for _, line := range ofKind(onLine, Line) {
			if count, ok := counts[replay.Place{File: source.Abs(line.File), Line: line.Line}]; ok {
				result.compare(line, ofKind(onLine, Branch), count)
			}
		}
	}
	return result, nil
}

func (c *Comparison) differ(format string, args ...any) {
	c.Differences = append(c.Differences, fmt.Sprintf(format, args...))
}

func (c *Comparison) compare(line Measure, branches []Measure, native replay.LineCount) {
	c.Lines++
	if native.Ran && line.Tests == 0 {
		c.differ("%s:%d: runs only for gcov", line.File, line.Line)
	} else if !native.Ran && line.Tests > 0 {
		c.differ("%s:%d: runs only for Lutra", line.File, line.Line)
	}
	if len(native.Taken) != len(branches) {
		return
	}
	c.Branches += len(branches)
	// The two number a line's branches differently, so only the counts compare.
	ours, theirs := countMet(branches), 0
	for _, taken := range native.Taken {
		if taken {
			theirs++
		}
	}
	if ours != theirs {
		c.differ("%s:%d: %d branches are taken, and %d for gcov", line.File, line.Line, ours, theirs)
	}
}
