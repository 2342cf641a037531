package cfront

import (
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// What gcc, or a header of glibc, does of a function of the library in its caller.

// isLibraryBuiltin reports whether gcc knows the result of a modelled function without a declaration.
// Any other gives an int then, which cuts a pointer short.
func isLibraryBuiltin(name string, result *ctype) bool {
	switch name {
	case "malloc", "calloc", "realloc", "aligned_alloc", "memchr", "memcpy", "memmove", "mempcpy", "memset",
		"index", "rindex", "stpcpy", "stpncpy", "strcat", "strchr", "strcpy", "strcspn", "strdup", "strlen", "strncat", "strncpy",
		"strndup", "strnlen", "strpbrk", "strrchr", "strspn", "strstr", "strftime", "fwrite", "fwrite_unlocked",
		"gettext", "dgettext", "dcgettext", "labs", "llabs", "imaxabs", "towlower", "towupper":
		return true
	case "atof", "strtod", "strtof", "strtold", "difftime", "drand48", "erand48":
		return false
	}
	isRounding := strings.Contains(name, "lround") || strings.Contains(name, "lrint")
	return realType(result).kind == floatType || result.kind == voidType || isRounding
}

// isHarness reports whether a function belongs to a harness, whose header Lutra stands in for.
func isHarness(name string) bool {
	return strings.HasPrefix(name, "__VERIFIER_") || strings.HasPrefix(name, "klee_") || strings.HasPrefix(name, "lutra_")
}

// foldedOrder gives the sign of the result of a call, if it is one of strcmp or memcmp on
// constants. gcc computes those itself.
func (f *builder) foldedOrder(c call, result value) value {
	if c.callee.Kind != icfg.FuncAddress || !c.callee.Func.Model || !f.describes() || result.t != f.int || len(c.args) < 2 {
		return result
	}
	isText := func(o icfg.Operand) bool { return o.Kind == icfg.SiteAddress && o.Site.Name == "" && o.Site.ReadOnly }
	last := c.args[len(c.args)-1]
	switch name := c.callee.Func.Name; {
	case !isText(c.args[0]) || !isText(c.args[1]):
		return result
	case name == "strcmp":
	case name == "memcmp" && last.Kind == icfg.Constant:
	default:
		return result
	}
	zero := constant(32, 0)
	above, below := f.compareOp(term.OpSlt, 32, zero, result.op), f.compareOp(term.OpSlt, 32, result.op, zero)
	return value{t: f.int, op: f.binaryOp(term.OpSub, above, below)}
}

// askForStreamError precedes "stream->_flags & _IO_ERR_SEEN", which is ferror as glibc's macros
// have it. A write whose result was dropped fails only when the program asks.
func (f *builder) askForStreamError(e *syntax.Binary) {
	const errorSeen = 0x20
	flags, ok := e.X.(*syntax.Select)
	if !ok || e.Op != "&" || flags.Name != "_flags" || !flags.Arrow || !f.describes() {
		return
	}
	stream, isVariable := flags.X.(*syntax.Ident)
	t := f.unit.types.ofOperand(flags.X).t
	if !isVariable || t.kind != pointerType || t.elem.tag == nil || t.elem.tag.Name != "_IO_FILE" {
		return
	}
	if mask, isConstant := f.unit.integerConstant(e.Y); isConstant && mask&errorSeen != 0 {
		f.callRuntime("__lutra_ask_for_error", 0, f.expr(stream).op)
	}
}
