package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra/symbolic"
)

// inputFlags declare the world that the program runs in.
type inputFlags struct{ symbolic.Inputs }

func (f *inputFlags) register(flags *pflag.FlagSet) {
	flags.Var(into(&f.SymbolicArgs, "", parseLengths), "sym-args", "symbolic arguments of at most these `lengths`, as in 10,2,2; any of the last may be absent")
	flags.Var(into(&f.SymbolicStdin, "", parseStdin), "sym-stdin", "a symbolic standard input of at most `N` bytes, or unbounded")
	flags.Var(parsed{set: f.addSymbolicFile}, "sym-file", "a symbolic file, as `NAME:N` for one of N bytes")
	f.registerConcrete(flags)
}

func (f *inputFlags) registerConcrete(flags *pflag.FlagSet) {
	flags.Var(parsed{set: f.addFile}, "file", "a copy of a real file, as `NAME=PATH`")
	flags.Var(into(&f.Stdin, "", os.ReadFile), "stdin", "a `file` with which the standard input starts")
}

func parseLengths(text string) ([]int, error) {
	var lengths []int
	for part := range strings.SplitSeq(text, ",") {
		n, err := parseCount(part)
		if err != nil {
			return nil, err
		}
		lengths = append(lengths, n)
	}
	return lengths, nil
}

func parseStdin(text string) (int, error) {
	if text == "unbounded" {
		return symbolic.Unbounded, nil
	}
	n, err := parseCount(text)
	if err != nil {
		return 0, errors.New(`want a number of bytes, or "unbounded"`)
	}
	return n, nil
}

func (f *inputFlags) addSymbolicFile(text string) error {
	colon := strings.LastIndexByte(text, ':')
	size, err := parseCount(text[colon+1:])
	if colon < 1 || err != nil {
		return errors.New("want a name and a number of bytes, as in input.txt:16")
	}
	f.Files = append(f.Files, symbolic.InputFile{Name: text[:colon], Symbolic: size})
	return nil
}

func (f *inputFlags) addFile(text string) error {
	name, path, _ := strings.Cut(text, "=")
	if name == "" || path == "" {
		return errors.New("want the name that the program sees and the real file, as in input.txt=tests/a.txt")
	}
	data, err := os.ReadFile(path)
	f.Files = append(f.Files, symbolic.InputFile{Name: name, Data: data})
	return err
}

// semanticFlags change what a run of the program means.
type semanticFlags struct {
	detect                        []symbolic.FaultKind
	mallocMayFail, havocExternals bool
}

func (f *semanticFlags) register(flags *pflag.FlagSet) {
	f.registerDetect(flags)
	flags.BoolVar(&f.mallocMayFail, "malloc-may-fail", false, "let any allocation fail")
	flags.BoolVar(&f.havocExternals, "havoc-externals", false, "let a function with no body return anything")
}

func (f *semanticFlags) registerDetect(flags *pflag.FlagSet) {
	flags.Var(parsed{set: f.addKinds}, "detect", "further `faults` to look for: leak, signed-overflow, uninitialised, abort")
}

func (f *semanticFlags) addKinds(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		kind := symbolic.FaultKind(strings.Replace(strings.TrimSpace(name), "ized", "ised", 1))
		if !kind.IsOptional() {
			return errors.New("choose from leak, signed-overflow, uninitialised and abort; the other faults are always looked for")
		}
		if !slices.Contains(f.detect, kind) {
			f.detect = append(f.detect, kind)
		}
	}
	return nil
}
