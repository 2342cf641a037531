package symbolic

import (
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// settledValues lets a concrete run compute on plain numbers again after it has read the clock
// or a random number. Such a value stays a variable until the run relies on it. From then on
// the witness fixes it, and a program that has seeded its hashes with it need build no more terms.
type settledValues struct {
	arbitrary map[uint64]bool   // the variables that may settle
	variables map[uint64]uint64 // those that have
	terms     map[*term.Term]uint64
}

const mostSettledTerms = 1 << 10

// admit says that v may settle.
func (k *settledValues) admit(v *term.Term) {
	if k.arbitrary == nil {
		*k = settledValues{map[uint64]bool{}, map[uint64]uint64{}, map[*term.Term]uint64{}}
	}
	k.arbitrary[v.Value()] = true
}

// settle says that the run relies on the value of v.
func (k *settledValues) settle(v *term.Term, value uint64) {
	if k.arbitrary[v.Value()] {
		k.variables[v.Value()] = value
	}
}

// fold returns v as a plain number, if it is a number that depends on settled variables alone.
func (k *settledValues) fold(v memory.Value, width uint8) memory.Value {
	if len(k.variables) == 0 || v.IsPlain() || !v.IsNumber() {
		return v
	}
	t := v.Term(width)
	bits, isSettled := k.terms[t]
	if isSettled {
		return memory.Number(bits)
	}
	isSettled = true
	bits = term.Eval(t, func(variable *term.Term) uint64 {
		value, ok := k.variables[variable.Value()]
		isSettled = isSettled && ok
		return value
	})
	if !isSettled {
		return v
	}
	if len(k.terms) == mostSettledTerms {
		clear(k.terms)
	}
	k.terms[t] = bits
	return memory.Number(bits)
}
