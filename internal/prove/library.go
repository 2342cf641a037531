package prove

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// This file has what C and POSIX promise of library calls that are not followed.

// hooksLibrary reports whether a program gives the C library code to run where its models
// would not.
func hooksLibrary(program *icfg.Program) bool {
	return slices.ContainsFunc(program.Functions, func(f *icfg.Function) bool {
		switch f.Name {
		case "malloc", "calloc", "realloc", "free":
			return !f.Model
		}
		return f.Name == "fopencookie" || strings.HasPrefix(f.Name, "register_printf_")
	})
}

// isSelfContained reports whether f is a model that frees none of the program's objects
// and runs none of its code. The call graph cannot tell, since it lets a model's refusal
// stand for anything.
func (p *Prover) isSelfContained(f *icfg.Function) bool {
	if f == nil || !f.Model || f.IsExternal() || p.hooksLibrary {
		return false
	}
	switch f.Name {
	case "printf", "vprintf", "puts", "putchar", "getchar", "perror", "sprintf", "snprintf", "vsprintf", "vsnprintf", "sscanf",
		"atoi", "atol", "atoll", "strtol", "strtoul", "strtoll", "strtoull", "getenv":
		return true
	case "fprintf", "vfprintf", "fputs", "fputc", "putc", "fwrite", "fflush", "fgets", "fgetc", "getc", "fread":
		return p.closed // or else the stream may be made of callbacks
	}
	return false
}

// takesCallback reports whether f is a model that calls a function which it is given.
func takesCallback(f *icfg.Function) bool {
	return f != nil && f.Model && (strings.HasPrefix(f.Name, "qsort") ||
		slices.Contains([]string{"bsearch", "lfind", "lsearch", "tsearch", "tfind", "tdelete", "twalk", "tdestroy", "scandir", "pthread_once"}, f.Name))
}

// promised returns what holds of the result of a call. args[0] is the function.
func promised(f *icfg.Function, args []value, result *term.Term) *term.Term {
	if f == nil || !f.Model || f.IsExternal() {
		return term.Bool(true)
	}
	width := result.Width()
	atMostArgument := func(i int) *term.Term {
		if i >= len(args) || args[i].bits.Width() != width {
			return term.Bool(true)
		}
		return term.Binary(term.OpUle, result, args[i].bits)
	}
	failed := isZero(term.Not(result))
	switch strings.TrimPrefix(f.Name, "__lutra_") {
	case "strlen", "strspn", "strcspn", "rand", "random":
		// No object has more than PTRDIFF_MAX bytes.
		return term.Binary(term.OpSle, term.Const(width, 0), result)
	case "strnlen":
		return atMostArgument(2)
	case "fread", "fwrite":
		return atMostArgument(3)
	case "read", "pread", "write":
		return term.Or(failed, atMostArgument(3))
	case "getchar", "getc", "fgetc":
		return term.Or(failed, term.Binary(term.OpUle, result, term.Const(width, 255)))
	}
	return term.Bool(true)
}
