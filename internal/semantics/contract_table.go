package semantics

import (
	"math"
	"slices"
	"strings"
	"sync"
)

// clause gives one contract to the functions that it names, with spaces between.
type clause struct {
	names string
	Contract
}

// contracts has an entry for every public function of internal/libc, and for the private
// ones that the front end or an exact model calls. Tests hold each entry to its model.
var contracts = sync.OnceValue(func() map[string]*Contract {
	table := map[string]*Contract{}
	for _, c := range allClauses() {
		for name := range strings.FieldsSeq(c.names) {
			table[name] = &c.Contract
		}
	}
	return table
})

// ContractNames lists the functions that have a contract, once for each clause that names them.
func ContractNames() (names []string) {
	for _, c := range allClauses() {
		names = append(names, strings.Fields(c.names)...)
	}
	return names
}

func allClauses() []clause {
	return slices.Concat(memoryClauses(), stringClauses(), wideClauses(), numberClauses(), runtimeClauses(), streamClauses(),
		formatClauses(), descriptorClauses(), pathClauses(), processClauses(), timeClauses(), localeClauses(), harnessClauses(),
		terminalClauses(), socketClauses(), resolverClauses(), childClauses(), userClauses(), settingClauses(), patternClauses(),
		threadClauses(), lockClauses())
}

// The rest of this file is the vocabulary of the clauses.

func takes(parameters ...Parameter) []Parameter { return parameters }

var (
	scalar  = Parameter{}
	input   = Parameter{Use: Read} // a string, or an object of the parameter's type
	output  = Parameter{Use: Write}
	updated = Parameter{Use: Read | Write}
	ignored = Parameter{Use: Optional}
	stream  = Parameter{Use: Read | Write | Indirect}
)

func (p Parameter) with(uses Use) Parameter {
	p.Use |= uses
	return p
}

func (p Parameter) orNull() Parameter { return p.with(Optional) }

func (p Parameter) sized(position int) Parameter {
	p.Size = position
	return p
}

func (p Parameter) upTo(position int) Parameter { return p.sized(position).with(Limited) }

func (p Parameter) times(position int) Parameter {
	p.Times = position
	return p
}

func (p Parameter) wide() Parameter {
	p.Wide = true
	return p
}

func between(least, most int64) Result { return Result{Bounded: true, Least: least, Most: most} }

// within is a pointer into an argument, or null.
func within(positions ...int) Result { return Result{Into: positions} }

func sameAs(position int) Result { return Result{Into: []int{position}, Same: true} }

func (r Result) nonNull() Result {
	r.NonNull = true
	return r
}

func (r Result) orLent() Result {
	r.Lent = true
	return r
}

func (r Result) atMost(position int) Result {
	r.AtMost = position
	return r
}

var (
	zero        = between(0, 0)
	truth       = between(0, 1)
	status      = between(-1, 0)
	natural     = between(0, math.MaxInt64) // no object has more than PTRDIFF_MAX bytes
	countOrFail = between(-1, math.MaxInt64)
	byteOrEOF   = between(-1, math.MaxUint8)
	lent        = Result{Lent: true}
)

const (
	// onSystem are the effects of a call to the kernel, and onStream those of one on a FILE.
	onSystem = SetsErrno | UsesState
	onStream = onSystem | UsesStream
	// fallible is the treatment of a call that works on the declared world, and may fail.
	fallible = FailsOutside | NotesPremise
)
