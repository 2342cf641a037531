package symtest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/shlex"
	"github.com/spf13/pflag"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/symbolic"
)

// settings are what the "lutra:" comments of a file ask for.
type settings struct {
	dir         string
	config      cfront.Config
	options     symbolic.Options
	entry       string
	timeout     time.Duration
	targetsOnly bool
}

func parseSettings(shared []string, path string, source []byte) (*settings, error) {
	s := &settings{dir: filepath.Dir(path), timeout: defaultTimeout}
	s.config.Units = []cfront.Unit{{Path: path, Source: source}}
	if err := s.parse(shared); err != nil {
		return nil, fmt.Errorf("the options' Args: %w", err)
	}
	for _, d := range directives(string(source), "lutra:") {
		args, err := shlex.Split(d.text)
		if err == nil {
			err = s.parse(args)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, d.line, err)
		}
	}
	return s, nil
}

func (s *settings) parse(args []string) error {
	flags := s.flags()
	if err := flags.Parse(args); err != nil {
		return err
	}
	files := flags.Args()
	if dash := flags.ArgsLenAtDash(); dash >= 0 {
		s.options.Inputs.Args = append(s.options.Inputs.Args, files[dash:]...)
		files = files[:dash]
	}
	for _, file := range files {
		s.config.Units = append(s.config.Units, cfront.Unit{Path: s.path(file)})
	}
	return nil
}

func (s *settings) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

// flags takes each default from s, so that several comments add up.
func (s *settings) flags() *pflag.FlagSet {
	f := pflag.NewFlagSet("lutra", pflag.ContinueOnError)
	f.SetOutput(io.Discard)
	list := func(name, short string, to *[]string, convert func(string) string) {
		f.FuncP(name, short, "", func(text string) error {
			*to = append(*to, convert(text))
			return nil
		})
	}
	list("include-dir", "I", &s.config.IncludeDirs, s.path)
	list("include", "", &s.config.Includes, s.path)
	list("define", "D", &s.config.Defines, strings.TrimSpace)
	list("undefine", "U", &s.config.Undefines, strings.TrimSpace)
	o := &s.options
	for name, to := range map[string]*bool{
		"initial-globals": &o.InitialGlobals, "malloc-may-fail": &o.MallocMayFail,
		"havoc-externals": &o.HavocExternals, "targets-only": &s.targetsOnly,
	} {
		f.BoolVar(to, name, *to, "")
	}
	f.StringVar(&s.entry, "entry", s.entry, "")
	f.IntVar(&o.LoopBound, "loop-bound", o.LoopBound, "")
	f.DurationVar(&s.timeout, "timeout", s.timeout, "")
	f.IntSliceVar(&o.Inputs.SymbolicArgs, "sym-args", o.Inputs.SymbolicArgs, "")
	f.Func("data-model", "", s.setDataModel)
	f.Func("detect", "", s.addDetected)
	f.Func("sym-stdin", "", s.setStdin)
	f.Func("sym-file", "", s.addSymbolicFile)
	f.Func("file", "", s.addFile)
	return f
}

func (s *settings) setDataModel(name string) error {
	s.config.DataModel = cfront.LP64
	if name == "ILP32" {
		s.config.DataModel = cfront.ILP32
	}
	return oneOf("data model", name, "LP64", "ILP32")
}

func (s *settings) addDetected(kinds string) error {
	for kind := range strings.SplitSeq(kinds, ",") {
		s.detect(symbolic.FaultKind(kind))
	}
	return nil
}

func (s *settings) detect(kind symbolic.FaultKind) {
	if !slices.Contains(s.options.Detect, kind) {
		s.options.Detect = append(s.options.Detect, kind)
	}
}

func (s *settings) setStdin(size string) (err error) {
	if s.options.Inputs.SymbolicStdin = symbolic.Unbounded; size != "unbounded" {
		s.options.Inputs.SymbolicStdin, err = strconv.Atoi(size)
	}
	return err
}

func (s *settings) addSymbolicFile(text string) error {
	name, digits, _ := strings.Cut(text, ":")
	size, err := strconv.Atoi(digits)
	if err != nil {
		return fmt.Errorf("%q is not NAME:N", text)
	}
	s.options.Inputs.Files = append(s.options.Inputs.Files, symbolic.InputFile{Name: name, Symbolic: size})
	return nil
}

func (s *settings) addFile(text string) error {
	name, path, ok := strings.Cut(text, "=")
	if !ok {
		return fmt.Errorf("%q is not NAME=PATH", text)
	}
	data, err := os.ReadFile(s.path(path))
	s.options.Inputs.Files = append(s.options.Inputs.Files, symbolic.InputFile{Name: name, Data: data})
	return err
}
