package command

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/report"
)

// outputFlags say where results go.
type outputFlags struct {
	json                       bool
	dir, html, sarif, markdown string
	root, category             string
	dropRefuted                bool
	// baseline is read from baselineFile.
	baselineFile string
	baseline     *report.Baseline
}

func (f *outputFlags) register(flags *pflag.FlagSet) {
	flags.BoolVar(&f.json, "json", false, "print the results as JSON")
	flags.StringVarP(&f.dir, "out", "o", "", "write the report and the witnesses to this `folder`")
	flags.StringVar(&f.html, "html", "", "write a page to this `file`")
	flags.StringVar(&f.markdown, "markdown", "", "write a summary for a pull request to this `file`")
}

func (f *outputFlags) registerSARIF(flags *pflag.FlagSet) {
	flags.StringVar(&f.sarif, "sarif", "", "write the results as SARIF 2.1.0 to this `file`")
	flags.StringVar(&f.root, "source-root", "", "the `folder` from which the paths in SARIF start (default: the nearest with .git)")
	flags.StringVar(&f.category, "category", "", "a `name` that sets the runs in SARIF apart from those of other jobs")
}

func (f *outputFlags) registerBaseline(flags *pflag.FlagSet) {
	flags.StringVar(&f.baselineFile, "baseline", "", "an earlier --json, as a `file`; only what is new decides the exit status")
}

func (f *outputFlags) readBaseline(parse func([]byte) (*report.Baseline, error)) error {
	if f.baselineFile == "" {
		return nil
	}
	data, err := os.ReadFile(f.baselineFile)
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	if f.baseline, err = parse(data); err != nil {
		return fmt.Errorf("--baseline: %s: %w", f.baselineFile, err)
	}
	return f.spare([]string{f.baselineFile}, "the baseline")
}

// files returns those that the flags name, of which any may be "".
func (f *outputFlags) files() []string { return []string{f.html, f.sarif, f.markdown} }

// prepare finds out that a result cannot be written, or would be written over one of the
// inputs, before it has cost a search.
func (f *outputFlags) prepare(inputs ...string) error {
	if f.root != "" && !isFolder(f.root) {
		return fmt.Errorf("--source-root: %s is not a folder", f.root)
	}
	if f.dropRefuted && f.sarif == "" {
		return errors.New("--drop-refuted changes only what --sarif writes; give that too")
	}
	if err := f.spare(inputs, "an input of this run"); err != nil {
		return err
	}
	paths := f.files()
	if f.dir != "" {
		if err := f.results().Check(); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
		paths = append(paths, f.results().ReportPath())
	}
	return output.Check(paths, inputs)
}

func (f *outputFlags) spare(inputs []string, what string) error {
	paths := f.files()
	if f.dir != "" {
		paths = append(paths, f.results().Paths()...)
	}
	return output.Spare(paths, inputs, what)
}

// spareSources guards the inputs that only loading finds, such as an included table.
func (f *outputFlags) spareSources(program *lutra.Program) error {
	var names []string
	for _, file := range program.IR().Files {
		names = append(names, file.Name)
	}
	return f.spare(names, "a source of the program")
}

func (f *outputFlags) results() output.Results { return output.Results(f.dir) }

// configure sets the fields of d, and returns it.
func (f *outputFlags) configure(d *report.Document) *report.Document {
	d.Folder, d.Baseline, d.Reword = f.dir, f.baseline, cmdline.Reword
	d.Root, d.Category, d.DropRefuted = f.root, f.category, f.dropRefuted
	return d
}

// statusOf is that of a command for which a fault is a failure.
func statusOf(d *report.Document) int {
	switch {
	case d.HasFault():
		return statusFault
	case d.HasUnknown():
		return statusUnknown
	}
	return statusDecided
}

// present writes the files, and then prints the results, since a reader that closes the
// pipe ends the process. It formats them first, so that a page may use the time that is left.
func (p *Process) present(ctx context.Context, f *outputFlags, d *report.Document, progress []report.Sample) error {
	d.Progress = progress
	format := d.WriteText
	if f.json {
		format = d.WriteJSON
	}
	var text bytes.Buffer
	errs := []error{format(&text)}
	if f.dir != "" {
		warnings, err := d.WriteFolder()
		p.Warn(warnings...)
		errs = append(errs, err)
	}
	if f.sarif != "" {
		errs = append(errs, output.Save(f.sarif, func(w io.Writer) error { return d.WriteSARIF(ctx, w) }))
	}
	if f.markdown != "" {
		errs = append(errs, output.Save(f.markdown, d.WriteMarkdown))
	}
	if f.html != "" {
		errs = append(errs, output.Save(f.html, func(w io.Writer) error { return d.WriteHTML(ctx, w) }))
	}
	_, err := text.WriteTo(p.stdout)
	return errors.Join(append(errs, err)...)
}
