package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/outdir"
	"github.com/lutra/lutra/internal/report"
	"github.com/lutra/lutra/triage"
)

// outputFlags say where results go.
type outputFlags struct {
	json             bool
	dir, html, sarif string
}

func (f *outputFlags) register(flags *pflag.FlagSet) {
	flags.BoolVar(&f.json, "json", false, "print the results as JSON")
	flags.StringVarP(&f.dir, "out", "o", "", "write the report and the witnesses to this `folder`")
	flags.StringVar(&f.html, "html", "", "write a page to this `file`")
}

func (f *outputFlags) registerSARIF(flags *pflag.FlagSet) {
	flags.StringVar(&f.sarif, "sarif", "", "write the results as SARIF 2.1.0 to this `file`")
}

// prepare finds out that a result cannot be written before it has cost a search.
func (f *outputFlags) prepare() error {
	if f.dir != "" {
		if err := os.MkdirAll(f.dir, 0o777); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
	}
	for _, path := range []string{f.html, f.sarif} {
		if path == "" {
			continue
		}
		if err := checkWritable(path); err != nil {
			return err
		}
	}
	return nil
}

func checkWritable(path string) error {
	// "--html *.c" would otherwise take the first of the sources.
	if extension := filepath.Ext(path); extension == ".c" || extension == ".h" || extension == ".i" {
		return fmt.Errorf("%s: will not write a report over what is named like a C source", path)
	}
	info, missing := os.Stat(path)
	if missing == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // to open a pipe and close it would end its reader
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil || missing == nil {
		return err
	}
	return os.Remove(path)
}

// printable is a report in both forms that the standard output may get.
type printable interface {
	WriteText(io.Writer) error
	WriteJSON(io.Writer) error
}

func (f *outputFlags) print(w io.Writer, results printable) error {
	if f.json {
		return results.WriteJSON(w)
	}
	return results.WriteText(w)
}

// witnessPath returns where the witness of a result goes, given its index.
func (f *outputFlags) witnessPath(index int) string {
	return filepath.Join(f.dir, fmt.Sprintf("witness-%d.json", index+1))
}

func (f *outputFlags) writeFiles(ctx context.Context, found *report.Search) error {
	var errs []error
	if f.dir != "" {
		errs = append(errs, save(filepath.Join(f.dir, "report.json"), found.WriteJSON), f.writeWitnesses(found.Report.Results))
	}
	if f.html != "" {
		errs = append(errs, save(f.html, found.Page(ctx).Write))
	}
	if f.sarif != "" {
		errs = append(errs, save(f.sarif, func(w io.Writer) error { return triage.WriteSARIF(w, found.Report) }))
	}
	return errors.Join(errs...)
}

func (f *outputFlags) writeWitnesses(results []lutra.Result) error {
	if err := outdir.Prepare(f.dir, "witness-"); err != nil {
		return err
	}
	for i, r := range results {
		if r.Witness == nil {
			continue
		}
		if err := saveJSON(f.witnessPath(i), r.Witness); err != nil {
			return err
		}
	}
	return nil
}

// save makes a file of what write gives, and leaves an old one alone if that fails.
func save(path string, write func(io.Writer) error) error {
	var text bytes.Buffer
	if err := write(&text); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, text.Bytes(), 0o666)
}

func saveJSON[T any](path string, value T) error {
	return save(path, func(w io.Writer) error { return report.WriteJSON(w, value) })
}
