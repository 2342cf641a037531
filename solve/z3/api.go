package z3

import (
	"fmt"
	"unsafe"

	"github.com/lutra/lutra/internal/memlimit"
)

// object is anything that the C API hands out: an expression, a sort, a solver.
type object = uintptr

// library is the loaded libz3.
type library struct {
	handle    uintptr
	functions map[string]uintptr
}

func loadLibrary(names []string) (*library, error) {
	handle, err := openLibrary(names)
	if err != nil {
		return nil, err
	}
	lib := &library{handle, map[string]uintptr{}}
	// The functions that are called unchecked, and the newest that is needed.
	for _, name := range []string{
		"Z3_global_param_set", "Z3_mk_config", "Z3_del_config", "Z3_mk_context_rc", "Z3_del_context",
		"Z3_set_error_handler", "Z3_get_error_code", "Z3_get_error_msg", "Z3_inc_ref", "Z3_dec_ref", "Z3_solver_interrupt",
		"Z3_get_estimated_alloc_size",
	} {
		if _, err := lib.function(name); err != nil {
			return nil, err
		}
	}
	// Flattening makes a chain of sums quadratic. Z3 has this setting only for
	// the whole process.
	invoke(lib.functions["Z3_global_param_set"], uintptr(cString("rewriter.flat")), uintptr(cString("false")))
	allocated := lib.functions["Z3_get_estimated_alloc_size"]
	memlimit.CountNative(func() int64 { return int64(invoke(allocated)) })
	return lib, nil
}

// trim makes glibc return freed memory to the system, where Go can have it. Other C
// libraries lack the function.
func (lib *library) trim() {
	if f, err := lib.function("malloc_trim"); err == nil {
		invoke(f, 0)
	}
}

func (lib *library) function(name string) (uintptr, error) {
	if f, ok := lib.functions[name]; ok {
		return f, nil
	}
	f, err := findSymbol(lib.handle, name)
	if err != nil {
		return 0, fmt.Errorf("the installed Z3 lacks %s; version 4.8.12 or later is needed", name)
	}
	lib.functions[name] = f
	return f, nil
}

// api is one Z3 context. After the first error it calls nothing more, since Z3
// would crash on the null results, and every call returns zero.
type api struct {
	*library
	context object
	held    []object // the expressions and sorts that have a reference from here
	err     error
}

func newAPI(lib *library) *api {
	config := invoke(lib.functions["Z3_mk_config"])
	z := &api{library: lib, context: invoke(lib.functions["Z3_mk_context_rc"], config)}
	invoke(lib.functions["Z3_del_config"], config)
	// The default handler ends the process.
	invoke(lib.functions["Z3_set_error_handler"], z.context, 0)
	return z
}

func (z *api) close() {
	for _, o := range z.held {
		z.release("Z3_dec_ref", o)
	}
	invoke(z.functions["Z3_del_context"], z.context)
}

// call calls a function whose first parameter is the context. A result
// narrower than a pointer has rubbish in its upper bits.
//
//go:uintptrescapes
func (z *api) call(name string, args ...uintptr) uintptr {
	if z.err != nil {
		return 0
	}
	var f uintptr
	if f, z.err = z.function(name); z.err != nil {
		return 0
	}
	result := invoke(f, append([]uintptr{z.context}, args...)...)
	if code := uint32(invoke(z.functions["Z3_get_error_code"], z.context)); code != 0 {
		z.err = fmt.Errorf("%s: %s", name, goString(invoke(z.functions["Z3_get_error_msg"], z.context, uintptr(code))))
		return 0
	}
	return result
}

// make calls a function that returns an expression or a sort, which then lives
// as long as the context.
//
//go:uintptrescapes
func (z *api) make(name string, args ...uintptr) object {
	o := z.call(name, args...)
	if o != 0 {
		invoke(z.functions["Z3_inc_ref"], z.context, o)
		z.held = append(z.held, o)
	}
	return o
}

// release gives up a reference, even after an error.
func (z *api) release(name string, o object) {
	if f, err := z.function(name); err == nil && o != 0 {
		invoke(f, z.context, o)
	}
}

func (z *api) symbol(name string) object {
	return z.call("Z3_mk_string_symbol", uintptr(cString(name)))
}

func cString(s string) unsafe.Pointer { return unsafe.Pointer(&append([]byte(s), 0)[0]) }

// goString copies a string that Z3 owns.
func goString(address uintptr) string {
	if address == 0 {
		return ""
	}
	start := *(*unsafe.Pointer)(unsafe.Pointer(&address))
	n := 0
	for *(*byte)(unsafe.Add(start, n)) != 0 {
		n++
	}
	return string(unsafe.Slice((*byte)(start), n))
}
