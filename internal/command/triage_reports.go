package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/triage"
)

// reportExtensions are those of the files in a folder that may be reports, from the form that
// says the most to that which says the least.
var reportExtensions = []string{".sarif", ".json", ".xml", ".plist", ".html", ".txt", ".log", ".out", ".err"}

func rankOf(path string) int {
	return slices.Index(reportExtensions, strings.ToLower(filepath.Ext(path)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

// reportFiles returns path or, for a folder, the files below it that may be reports.
func reportFiles(path string) (files []string, err error) {
	if !isFolder(path) {
		return []string{path}, nil
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		file := filepath.Join(path, name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && rankOf(name) >= 0 && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, file)
		}
		return nil
	})
	slices.SortStableFunc(files, func(a, b string) int { return rankOf(a) - rankOf(b) })
	return files, err
}

// readReports fails only if none of the reports can be read.
func (c *triageCommand) readReports() (*triage.Report, error) {
	all := &triage.Report{}
	var errs []error
	for _, path := range c.reports {
		read := c.readFile
		if isFolder(path) {
			read = c.readFolder
		}
		report, err := read(path)
		if report == nil {
			return nil, err
		}
		if err != nil {
			errs, report.Problems = append(errs, err), []string{err.Error()}
		}
		all.Append(report)
	}
	if len(errs) == len(c.reports) {
		return all, errors.Join(errs...)
	}
	return all, nil
}

// readFile returns a nil report if the file cannot be opened, and an empty one if it is no report.
func (c *triageCommand) readFile(path string) (*triage.Report, error) {
	read := func() ([]byte, error) { return os.ReadFile(path) }
	if path == "-" {
		path, read = "the standard input", func() ([]byte, error) { return io.ReadAll(c.stdin) }
	}
	data, err := read()
	if err != nil {
		return nil, err
	}
	report, err := triage.Read(data)
	if err != nil {
		return &triage.Report{}, fmt.Errorf("%s: %w", path, err)
	}
	for i, problem := range report.Problems {
		report.Problems[i] = path + ": " + problem
	}
	return report, nil
}

// readFolder passes over the files that are no reports. A tool may write its warnings in several
// forms, so one that a better form has is left out.
func (c *triageCommand) readFolder(folder string) (*triage.Report, error) {
	files, err := reportFiles(folder)
	if err != nil {
		return nil, err
	}
	type said struct {
		file, message string
		line          int
	}
	all, bestRank, hasReport := &triage.Report{}, map[said]int{}, false
	for _, file := range files {
		report, err := c.readFile(file)
		switch {
		case report == nil:
			return nil, err
		case errors.Is(err, triage.ErrNoReport):
			continue
		case err != nil:
			report.Problems = []string{err.Error()}
		}
		rank := max(rankOf(file), slices.Index(reportExtensions, ".json")) // SARIF has either name, and is kept whole
		report.Warnings = slices.DeleteFunc(report.Warnings, func(w triage.Warning) bool {
			key := said{filepath.Base(w.File), w.Message, w.Line}
			if _, known := bestRank[key]; !known {
				bestRank[key] = rank
			}
			return bestRank[key] < rank
		})
		all.Append(report)
		hasReport = true
	}
	if !hasReport {
		return all, fmt.Errorf("%s: no file in this folder is a report; Lutra looks at those named %s", folder, strings.Join(reportExtensions, " "))
	}
	return all, nil
}
