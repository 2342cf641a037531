package samples

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// Sample gives a value to everything that symbolic.Inputs and symbolic.Semantics leave open,
// in a form that suits mutation. Any sample can be run: what is missing is zero, and what does not
// fit the declared inputs is not read.
type Sample struct {
	// Stdin, Args and Files are the symbolic parts of those inputs. An argument ends at its
	// first zero. Files has the order of Inputs.Files.
	Stdin       []byte
	Args, Files [][]byte
	// Values are the bytes of the inputs that the program asks for by a call, such as
	// lutra_symbolic, one after another as it reads them.
	Values []byte
	// Choices give the unknowns that are not inputs: whether a call fails, the clock, the
	// result of a function with no body, a parameter of the entry.
	Choices []Choice
}

// Choice is the value of one of an [Execution]'s Unknowns.
type Choice struct {
	Variable *term.Term
	Value    uint64
}

// Set makes s a copy of from, in the memory that s already has.
func (s *Sample) Set(from *Sample) {
	s.Stdin, s.Values = append(s.Stdin[:0], from.Stdin...), append(s.Values[:0], from.Values...)
	s.Args, s.Files = copyParts(s.Args, from.Args), copyParts(s.Files, from.Files)
	s.Choices = append(s.Choices[:0], from.Choices...)
}

func copyParts(to, from [][]byte) [][]byte {
	to = slices.Grow(to[:0], len(from))[:len(from)]
	for i, part := range from {
		to[i] = append(to[i][:0], part...)
	}
	return to
}

// Choose gives a variable a value, in place of any that it has.
func (s *Sample) Choose(v *term.Term, value uint64) {
	s.Choices = slices.DeleteFunc(s.Choices, func(c Choice) bool { return c.Variable.Value() == v.Value() })
	if value &= term.Mask(v.Width()); value != 0 {
		s.Choices = append(s.Choices, Choice{v, value})
	}
}

// Clone returns a copy that shares no memory with s.
func (s *Sample) Clone() *Sample {
	c := &Sample{}
	c.Set(s)
	return c
}
