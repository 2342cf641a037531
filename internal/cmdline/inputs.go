package cmdline

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// Inputs declare the world that the program runs in.
type Inputs struct {
	symbolic.Inputs
	FuzzSize int
	Seeds    []*symbolic.Witness
	// Skipped names each seed that could not be read, and says why.
	Skipped []string
	Dir     Dir
	// Paths are the files that the flags have read.
	Paths []string
}

// Register adds the flags to a set.
func (f *Inputs) Register(flags *pflag.FlagSet) {
	flags.Var(Into(&f.SymbolicArgs, "", parseLengths), "sym-args", "symbolic arguments of at most these `lengths`: 10,2,2 means none to three of them")
	flags.Var(Into(&f.SymbolicStdin, "", parseStdin), "sym-stdin", "a symbolic standard input of at most `N` bytes, or unbounded")
	flags.Var(Value{Parse: f.addSymbolicFile}, "sym-file", "a symbolic file, as `NAME:N` for one of N bytes")
	flags.Var(Value{Parse: f.addSeeds}, "seeds", "start from sample inputs: a `path` of a witness, a .ktest, raw bytes for the standard input or the harness, or a folder")
	f.RegisterConcrete(flags)
}

// RegisterConcrete adds only the flags that suit one concrete run.
func (f *Inputs) RegisterConcrete(flags *pflag.FlagSet) {
	flags.Var(Into(&f.FuzzSize, "", parseFuzzSize), "fuzz-size", "with LLVMFuzzerTestOneInput and no main, the input has at most `N` bytes (default 64 in a search)")
	flags.Var(Value{Parse: f.addFile}, "file", "a copy of a real file, as `NAME=PATH`")
	flags.Var(Into(&f.Stdin, "", f.readFile), "stdin", "a `file` with which the standard input starts")
}

func (f *Inputs) readFile(name string) ([]byte, error) {
	path := f.Dir.Path(name)
	f.Paths = append(f.Paths, path)
	return os.ReadFile(path)
}

func (f *Inputs) addSeeds(name string) error {
	path := f.Dir.Path(name)
	seeds, skipped := lutra.ReadSeeds(path)
	f.Paths, f.Seeds = append(f.Paths, path), append(f.Seeds, seeds...)
	for _, err := range skipped {
		f.Skipped = append(f.Skipped, "a seed is skipped: "+err.Error())
	}
	return nil
}

func parseLengths(text string) ([]int, error) {
	var lengths []int
	for part := range strings.SplitSeq(text, ",") {
		n, err := ParseCount(part)
		if err != nil {
			return nil, err
		}
		lengths = append(lengths, n)
	}
	return lengths, nil
}

func parseFuzzSize(text string) (int, error) {
	n, err := ParseCount(text)
	if err != nil || n == 0 {
		return 0, errors.New("want a number of bytes, from 1")
	}
	return n, nil
}

func parseStdin(text string) (int, error) {
	if text == "unbounded" {
		return symbolic.Unbounded, nil
	}
	n, err := ParseCount(text)
	if err != nil {
		return 0, errors.New(`want a number of bytes, or "unbounded"`)
	}
	return n, nil
}

func (f *Inputs) addSymbolicFile(text string) error {
	colon := strings.LastIndexByte(text, ':')
	size, err := ParseCount(text[colon+1:])
	if colon < 1 || err != nil {
		return errors.New("want a name and a number of bytes, as in input.txt:16")
	}
	f.Files = append(f.Files, symbolic.InputFile{Name: text[:colon], Symbolic: size})
	return nil
}

func (f *Inputs) addFile(text string) error {
	name, path, _ := strings.Cut(text, "=")
	if name == "" || path == "" {
		return errors.New("want the name that the program sees and the real file, as in input.txt=tests/a.txt")
	}
	data, err := f.readFile(path)
	f.Files = append(f.Files, symbolic.InputFile{Name: name, Data: data})
	return err
}
