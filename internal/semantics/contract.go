package semantics

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Contract is all that a function of the C library may do, in glibc and so in its model.
// It holds in every world: whichever calls fail, and whatever ran before. An analysis
// that does not look inside a model takes this in its place.
//
// Positions count a function's C parameters from 1. The methods that take a call
// translate them into indexes of its operands.
type Contract struct {
	Parameters []Parameter
	// Rest is how the arguments after Parameters are used, where they are pointers.
	Rest   Use
	Result Result
	// Acquires is what the call may make and the program must release. It is the result,
	// or is stored through a parameter that is written.
	Acquires Resource
	Effects  Effects
	// ExitsOn, unless it is zero, is the position of a status. The function exits if that is
	// not zero, and otherwise returns.
	ExitsOn int
	// Faults are those that it may have besides the faults of using its pointers.
	Faults []Kind
	// Overflows says that its arithmetic may overflow, or divide a float by zero, which
	// the model does not report.
	Overflows bool
	Failure   Failure
	// Exact says that the model does all that the function may, from any state and on no
	// premise, once allocations may fail. An analysis may then follow it as it would the
	// program's own code.
	Exact bool

	format int // the position of a format of printf or scanf, or zero
}

// Parameter says what a function does with one argument. That of a number is zero.
type Parameter struct {
	Use Use
	// Size, unless it is zero, is the position of the argument that counts the elements.
	// Times is that of a second factor, as fread has.
	Size, Times int
	// Wide says that the elements are wchar_t, and not bytes.
	Wide bool
}

// Use is a set of things that a function may do with a pointer.
type Use uint16

// The uses.
const (
	Read  Use = 1 << iota // it reads what the pointer points to
	Write                 // it writes there
	Free                  // it frees or closes the object
	Call                  // it calls the function, at once or, with Keep, later
	Keep                  // it holds on to the pointer after it has returned
	// Pass stores a pointer into the object through another argument, as strtol does, or
	// hands one to a callback.
	Pass
	// Copy moves the object's bytes, and so any pointers among them, to another place.
	Copy
	// Indirect applies the other uses to the pointers in the object too, and to theirs.
	Indirect
	// Optional allows a null pointer.
	Optional
	// Limited makes Size a limit, which the function may stop short of.
	Limited
)

// Has reports whether u includes any of some uses.
func (u Use) Has(some Use) bool { return u&some != 0 }

// NeedsNonNull reports whether it is an error to pass null. With a size of zero that
// error need be no fault.
func (p Parameter) NeedsNonNull() bool {
	return p.Use.Has(Read|Write|Free|Call) && !p.Use.Has(Optional)
}

// Result says what a function may return. The zero value allows any number, and no pointer
// to an object of the program.
type Result struct {
	// If Bounded, the result is from Least to Most, as a signed number.
	Bounded     bool
	Least, Most int64
	// AtMost, unless it is zero, is the position of an argument that the result does not
	// exceed, unsigned. Where Least is -1, a failed call gives that instead.
	AtMost int
	// Into are the positions of the arguments that a result may point into, or, for one that
	// is Indirect, into what that leads to. With Same it is the argument itself, or null.
	Into []int
	Same bool
	// Lent says that it may point to memory that the library owns or has kept, or be a
	// small number such as MAP_FAILED.
	Lent    bool
	NonNull bool
}

// Resource is something that a program acquires and must release.
type Resource uint8

// The resources. A Mapping and a locale are not checked for leaks.
const (
	NoResource Resource = iota
	Memory              // from malloc
	Handle              // a FILE, a DIR or a locale
	Descriptor
	Mapping
)

// Effects is a set of things that a function may do besides using its arguments.
type Effects uint8

// The effects.
const (
	SetsErrno Effects = 1 << iota
	// UsesState reads and writes the library's variables, such as optarg, the memory that
	// results are Lent from, and the objects that calls Keep.
	UsesState
	// UsesStream works on a FILE. Unseen code may have made that of callbacks.
	UsesStream
	// RunsHandlers calls functions that the program gave the library earlier.
	RunsHandlers
	// MayExit may end the program normally, so that leaks are looked for.
	MayExit
	// NeverReturns leaves by exiting, aborting or a long jump.
	NeverReturns
	// Synchronises may wait for another thread, whose writes are then visible.
	Synchronises
)

// Failure is a set of the ways in which a model accounts for the real function's failures,
// and for results that depend on the world.
type Failure uint8

// The treatments of failure. The zero value marks a contract that has declared none.
const (
	// CannotFail is for a function that has no failure.
	CannotFail Failure = 1 << iota
	// FailsOnArguments is for failures that the arguments settle, which the model has too.
	FailsOnArguments
	// FailsToAllocate asks the primitive AllocFails.
	FailsToAllocate
	// FailsOutside asks the primitive CallFails.
	FailsOutside
	// NotesPremise leaves behaviours out, and says so by the primitive Premise.
	NotesPremise
)

// ContractOf returns the contract of a model, which the caller must not change. It is nil
// for the program's own functions, for unseen ones, and for most helpers of the models.
func ContractOf(f *icfg.Function) *Contract {
	if f == nil || !f.Model || f.Internal || f.IsExternal() {
		return nil
	}
	return contracts()[f.Name]
}

// ReturnsTwice reports whether f is a function with no model that, like setjmp, may return again
// after its caller has gone on.
func ReturnsTwice(f *icfg.Function) bool {
	return f != nil && f.IsExternal() && (f.Name == "getcontext" || f.Name == "vfork" || f.Name == "savectx")
}

// HooksLibrary reports whether a program gives the C library code to run that no contract
// mentions: its own malloc, a stream of callbacks, or a conversion of printf.
func HooksLibrary(program *icfg.Program) bool {
	return slices.ContainsFunc(program.Functions, func(f *icfg.Function) bool {
		switch f.Name {
		case "malloc", "calloc", "realloc", "free":
			return !f.Model
		}
		return f.Name == "fopencookie" || strings.HasPrefix(f.Name, "register_printf_")
	})
}

// Has reports whether the function may have any of some effects.
func (c *Contract) Has(some Effects) bool { return c.Effects&some != 0 }

// Does reports whether the function may put any argument to one of some uses.
func (c *Contract) Does(some Use) bool {
	return c.Rest.Has(some) || slices.ContainsFunc(c.Parameters, func(p Parameter) bool { return p.Use.Has(some) })
}

// MayFault reports whether the function may have a fault of a kind, other than through a
// pointer that it is given.
func (c *Contract) MayFault(kind Kind) bool { return slices.Contains(c.Faults, kind) }

// OnlyReads reports whether the function changes no memory, errno included, and returns.
func (c *Contract) OnlyReads() bool {
	return c.Effects == 0 && c.Acquires == NoResource && !c.Does(Write|Free|Call|Keep)
}

// RunsProgram reports whether the function may run code of the program, unless that
// [HooksLibrary].
func (c *Contract) RunsProgram() bool {
	return c.Has(RunsHandlers) ||
		slices.ContainsFunc(c.Parameters, func(p Parameter) bool { return p.Use.Has(Call) && !p.Use.Has(Keep) })
}

// OperandAt returns the index in a call's Args of the argument at a position of f.
func OperandAt(f *icfg.Function, position int) int {
	if f.ReturnsObject && position > 0 {
		return position + 1
	}
	return position
}

// Operand returns what f, whose contract c is, does with Args[i] of a call. Size and
// Times are then indexes of Args as well.
func (c *Contract) Operand(f *icfg.Function, i int) Parameter {
	position := i
	if f.ReturnsObject {
		position--
	}
	switch {
	case i == 0:
		return Parameter{}
	case position == 0:
		return Parameter{Use: Write}
	case i <= len(f.Params) && f.Regs[f.Params[i-1]].ByValue:
		return Parameter{Use: Read}
	case position > len(c.Parameters):
		return Parameter{Use: c.Rest}
	}
	p := c.Parameters[position-1]
	p.Size, p.Times = OperandAt(f, p.Size), OperandAt(f, p.Times)
	return p
}

// Promise returns what holds of a scalar result. args are the call's operands, the function
// first. A result of another width than the function's own, as an undeclared call has, may
// be anything: the caller must not ask then.
func (c *Contract) Promise(args []*term.Term, result *term.Term) *term.Term {
	r, width, holds := &c.Result, result.Width(), term.Bool(true)
	number := func(n int64) *term.Term { return term.Const(width, uint64(n)&term.Mask(width)) }
	argument := func(position int) *term.Term {
		if position == 0 || position >= len(args) || args[position].Width() != width {
			return nil
		}
		return args[position]
	}
	if r.Bounded {
		most := min(r.Most, int64(term.Mask(width)>>1))
		holds = term.And(term.Binary(term.OpSle, number(r.Least), result), term.Binary(term.OpSle, result, number(most)))
	}
	if limit := argument(r.AtMost); limit != nil {
		failed := term.And(term.Bool(r.Bounded && r.Least < 0), term.Eq(result, number(-1)))
		holds = term.And(holds, term.Or(failed, term.Binary(term.OpUle, result, limit)))
	}
	isNull := term.Eq(result, number(0))
	if r.Same && argument(r.Into[0]) != nil {
		return term.And(holds, term.Or(term.Eq(result, argument(r.Into[0])), term.And(term.Bool(!r.NonNull), isNull)))
	}
	return term.And(holds, term.Not(term.And(term.Bool(r.NonNull && !r.Same), isNull)))
}
