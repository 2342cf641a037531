package setup

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// The engine's limits on symbolic inputs.
const (
	mostArguments     = 255
	mostArgumentBytes = 4096
	mostFileBytes     = 1 << 20
)

// SeedPlans returns those that run beside a named strategy when there are seeds, which only
// they can use.
func SeedPlans(given []symbolic.Extension) []symbolic.Plan { return concretePlans(given, 0.5, 0.25) }

// room returns a size that holds a seed of some length. One that has to grow leaves as much
// again, so that a mutation can insert.
func room(size, length int) int {
	if length <= size {
		return size
	}
	return 2 * length
}

// SeedSizes are the sizes that some seeds need, beyond what the declared inputs fix.
type SeedSizes struct {
	stdin int
	args  []int
	files []symbolic.InputFile
}

// SizesOf measures seeds.
func SizesOf(seeds []*symbolic.Witness, in *symbolic.Inputs) (s SeedSizes) {
	for _, w := range seeds {
		if w == nil {
			continue
		}
		s.stdin = max(s.stdin, len(bytes.TrimPrefix(w.Stdin, in.Stdin)))
		args := w.Args
		if n := len(in.Args); len(args) >= n && slices.EqualFunc(args[:n], in.Args, func(a symbolic.Bytes, b string) bool { return string(a) == b }) {
			args = args[n:]
		}
		for i, arg := range args {
			if i == len(s.args) {
				s.args = append(s.args, 0)
			}
			s.args[i] = max(s.args[i], len(arg))
		}
		for _, f := range w.Files {
			if indexOfFile(s.files, f.Name) < 0 {
				s.files = append(s.files, symbolic.InputFile{Name: f.Name})
			}
			data := f.Bytes
			if i := indexOfFile(in.Files, f.Name); i >= 0 {
				data = bytes.TrimPrefix(data, in.Files[i].Data)
			}
			size := &s.files[indexOfFile(s.files, f.Name)].Symbolic
			*size = max(*size, len(data))
		}
	}
	return s
}

func indexOfFile(files []symbolic.InputFile, name string) int {
	return slices.IndexFunc(files, func(f symbolic.InputFile) bool { return f.Name == name })
}

// Stdin widens a default size of the standard input to hold the seeds.
func (s SeedSizes) Stdin(size int) int { return room(size, s.stdin) }

// Args widens default lengths of the arguments to hold the seeds.
func (s SeedSizes) Args(lengths []int) []int {
	lengths = slices.Clone(lengths)
	for i, length := range s.args[:min(len(s.args), mostArguments)] {
		if i == len(lengths) {
			lengths = append(lengths, 0)
		}
		lengths[i] = min(room(lengths[i], length), mostArgumentBytes)
	}
	return lengths
}

// Files adds to the declared files those that only the seeds have.
func (s SeedSizes) Files(declared []symbolic.InputFile) []symbolic.InputFile {
	files := slices.Clip(declared)
	for _, f := range s.files {
		if f.Name != "" && indexOfFile(declared, f.Name) < 0 {
			files = append(files, symbolic.InputFile{Name: f.Name, Symbolic: min(f.Symbolic, mostFileBytes)})
		}
	}
	return files
}

// Cuts returns a warning for each part of the inputs that some seed does not fit.
// stdinFlag is the flag that bounds the standard input.
func (s SeedSizes) Cuts(in *symbolic.Inputs, stdinFlag string) (warnings []string) {
	if in.SymbolicStdin != symbolic.Unbounded && s.stdin > in.SymbolicStdin {
		warnings = append(warnings, fmt.Sprintf("seeds of up to %d bytes are cut to %d; raise %s, or leave it out", s.stdin, in.SymbolicStdin, stdinFlag))
	}
	for i, length := range s.args {
		if i >= len(in.SymbolicArgs) || length > in.SymbolicArgs[i] {
			warnings = append(warnings, "the arguments of seeds are cut to fit Inputs.SymbolicArgs; raise it, or leave it out")
			break
		}
	}
	for _, f := range s.files {
		if i := indexOfFile(in.Files, f.Name); i >= 0 && f.Symbolic > in.Files[i].Symbolic {
			warnings = append(warnings, fmt.Sprintf("the file %s of seeds is cut to fit its declaration; leave that out to give it their size", f.Name))
		}
	}
	return warnings
}
