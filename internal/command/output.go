package command

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/report"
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

// prepare finds out that a result cannot be written, or would be written over one of the
// inputs, before it has cost a search.
func (f *outputFlags) prepare(inputs ...string) error {
	if err := f.spare(inputs, "an input of this run"); err != nil {
		return err
	}
	paths := []string{f.html, f.sarif}
	if f.dir != "" {
		if err := f.results().Check(); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
		paths = append(paths, f.results().ReportPath())
	}
	return output.Check(paths, inputs)
}

func (f *outputFlags) spare(inputs []string, what string) error {
	paths := []string{f.html, f.sarif}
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

// present writes the files, and then prints the results, since a reader that closes the
// pipe ends the process. It formats them first, so that a page may use the time that is left.
func (p *Process) present(ctx context.Context, f *outputFlags, d *report.Document, progress []report.Sample) error {
	d.Folder, d.Progress, d.Reword = f.dir, progress, cmdline.Reword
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
		errs = append(errs, output.Save(f.sarif, d.WriteSARIF))
	}
	if f.html != "" {
		errs = append(errs, output.Save(f.html, func(w io.Writer) error { return d.WriteHTML(ctx, w) }))
	}
	_, err := text.WriteTo(p.stdout)
	return errors.Join(append(errs, err)...)
}
