package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"
)

// runKey is what decides a run of a generator.
type runKey struct {
	Program, Generator, Version, Limit string
	Seed                               int
}

type recordedRun struct {
	runKey
	lineCount
	Tests   int
	Seconds float64 // of CPU time
}

// record holds runs, oldest first. Its file, if it has one, has a line of JSON for each.
type record struct {
	file string
	runs []recordedRun
}

func openRecord(file string) (*record, error) {
	r := &record{file: file}
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(text) {
		var run recordedRun
		if err := json.Unmarshal(line, &run); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, len(r.runs)+1, err)
		}
		r.runs = append(r.runs, run)
	}
	return r, nil
}

func (r *record) has(key runKey) bool {
	return slices.ContainsFunc(r.runs, func(run recordedRun) bool { return run.runKey == key })
}

func (r *record) add(run recordedRun) error {
	if r.runs = append(r.runs, run); r.file == "" {
		return nil
	}
	file, err := os.OpenFile(r.file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(run), file.Close())
}

// lines returns what the first seeds have covered in a program, and its number of lines. The runs
// are of one version of the generator: the one given, or if that is empty the last to be recorded.
func (r *record) lines(program, generator, version string, limit time.Duration, seeds int) (covered sample, total int) {
	for _, run := range slices.Backward(r.runs) {
		if run.Program != program || run.Generator != generator || run.Limit != limit.String() || run.Seed > seeds {
			continue
		}
		if version = cmp.Or(version, run.Version); run.Version == version {
			covered, total = append(covered, float64(run.Covered)), run.Total
		}
	}
	return covered, total
}
