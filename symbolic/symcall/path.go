package symcall

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Path is one way through a call, which ends by returning, by exiting or with a fault.
//
// Its terms are over the variables of the arguments. A variable with no name stands for something
// else: uninitialised memory, an input that the function reads, or the address of another object.
type Path struct {
	// Condition has one bit, which is set for the arguments that take the path.
	Condition *term.Term
	// Result is nil unless the call returns a scalar. A pointer into a buffer is that buffer's
	// address plus an offset.
	Result *term.Term
	// Pointee has the bytes of a struct that is returned. For a pointer to a fixed place in an
	// object that is no buffer, it has those from there to the object's end, and Result is the
	// variable "&*result".
	Pointee []*term.Term
	// Exit is nil unless the call ends the program. It is then the status, which is 134 for abort.
	Exit *term.Term
	// Fault is nil unless the path ends with one.
	Fault *lutra.Fault
	// Premises are what the path takes for granted, such as that no allocation fails.
	Premises []symbolic.Premise
	// Example is one choice of arguments that takes the path.
	Example Example

	call   *boundCall
	memory [][]*term.Term // for each buffer
}

// on returns a copy of p that has a path condition.
func (p Path) on(path *solve.Path) *Path {
	p.Condition, p.Example = term.Bool(true), Example{path, []*boundCall{p.call}}
	for _, c := range path.Constraints() {
		p.Condition = term.And(p.Condition, c)
	}
	return &p
}

// Memory returns the bytes that a buffer has at the end. It returns nil if the call has freed it,
// or was given none of that name.
func (p *Path) Memory(b *Buffer) []*term.Term {
	if i := slices.Index(p.call.buffers, p.call.buffer(b.Name)); i >= 0 {
		return p.memory[i]
	}
	return nil
}

// Solve looks for arguments that take the path and meet a condition of one bit. The example is
// valid if the status is [solve.Sat]. [solve.Unsat] proves that there are none.
func (p *Path) Solve(ctx context.Context, condition *term.Term) (Example, solve.Status) {
	solver := p.call.newSolver()
	defer solver.Close()
	side := solver.Assume(ctx, p.Example.model, condition)
	return Example{side.Path, p.Example.calls}, side.Status
}

// String says what the call does on the path's Example, as in `decode returns 2, out = "hi"`.
func (p *Path) String() string {
	f, e := p.call.function, p.Example
	var text string
	switch {
	case p.Fault != nil:
		return fmt.Sprintf("%s has the fault %s (%s)", f.Name, p.Fault, p.Fault.Detail)
	case p.Exit != nil:
		text = fmt.Sprintf("%s exits with %d", f.Name, e.Eval(p.Exit))
	case f.ReturnsObject:
		text = fmt.Sprintf("%s returns %q", f.Name, e.Bytes(p.Pointee))
	case p.Pointee != nil:
		text = fmt.Sprintf("%s returns a pointer to %q", f.Name, e.Bytes(p.Pointee))
	case p.Result != nil:
		text = f.Name + " returns " + e.describe(p.Result, f.Result)
	default:
		text = f.Name + " returns"
	}
	for i, b := range p.call.buffers {
		if p.memory[i] == nil {
			text += ", " + b.Name + " is freed"
		} else if !slices.EqualFunc(p.memory[i], b.Bytes, term.Equal) {
			text += fmt.Sprintf(", %s = %q", b.Name, e.Bytes(p.memory[i]))
		}
	}
	return text
}

// Example gives each variable a value.
type Example struct {
	model *solve.Path
	calls []*boundCall
}

// Eval returns the value of a term.
func (e Example) Eval(t *term.Term) uint64 { return e.model.Eval(t) }

// Bytes returns the values of bytes, such as those of a [Buffer].
func (e Example) Bytes(terms []*term.Term) []byte {
	bytes := make([]byte, len(terms))
	for i, t := range terms {
		bytes[i] = byte(e.Eval(t))
	}
	return bytes
}

// String lists the symbolic arguments, as in `data = "ab", size = 2`.
func (e Example) String() string {
	var parts []string
	listed := map[string]bool{}
	list := func(name, value string) {
		if !listed[name] {
			listed[name], parts = true, append(parts, name+" = "+value)
		}
	}
	for _, call := range e.calls {
		for i, v := range call.values {
			if v.buffer != nil && slices.ContainsFunc(v.buffer.Bytes, func(t *term.Term) bool { return !t.IsConst() }) {
				list(v.buffer.Name, fmt.Sprintf("%q", e.Bytes(v.buffer.Bytes)))
			}
			for _, variable := range term.Vars(v.number) {
				var t *icfg.Type
				if variable == v.number {
					t = call.function.Regs[call.params[i]].Type
				}
				list(variable.String(), e.describe(variable, t))
			}
		}
	}
	if len(parts) == 0 {
		return "the given arguments"
	}
	return strings.Join(parts, ", ")
}

// describe words a value of a type, which may be nil.
func (e Example) describe(t *term.Term, as *icfg.Type) string {
	bits := e.Eval(t)
	for _, v := range term.Vars(t) {
		if buffer, ok := strings.CutPrefix(v.Name(), "&"); ok {
			return fmt.Sprintf("&%s[%d]", buffer, term.Signed(t.Width(), bits-e.Eval(v)))
		}
	}
	switch {
	case as != nil && as.Kind == icfg.Signed:
		return fmt.Sprint(term.Signed(t.Width(), bits))
	case as != nil && as.Kind == icfg.Float:
		return fmt.Sprint(term.DecodeFloat(t.Width(), bits))
	case as != nil && as.Kind == icfg.Pointer && t.IsConst() && bits == 0:
		return "NULL"
	case bits >= 1<<16:
		return fmt.Sprintf("%#x", bits)
	}
	return fmt.Sprint(bits)
}
