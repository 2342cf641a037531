// Package playback stands in for Go functions in a native run. A [Log] records what each did in
// the engine's run of a witness, and writes C functions that do the same, call by call.
package playback

import (
	"context"
	"fmt"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// Log holds the calls of Go functions in one run.
type Log struct{ calls map[string][]*Call }

type contextKey struct{}

// NewContext returns a context that has a concrete run fill in l.
func NewContext(ctx context.Context, l *Log) context.Context {
	return context.WithValue(ctx, contextKey{}, l)
}

// FromContext returns the log that was given to [NewContext], or nil.
func FromContext(ctx context.Context) *Log {
	l, _ := ctx.Value(contextKey{}).(*Log)
	return l
}

// Begin adds a call of a function.
func (l *Log) Begin(function string) *Call {
	if l.calls == nil {
		l.calls = map[string][]*Call{}
	}
	c := &Call{}
	l.calls[function] = append(l.calls[function], c)
	return c
}

// MakesInputs reports whether some call of a function has taken an input of the witness.
func (l *Log) MakesInputs(function string) bool {
	for _, c := range l.calls[function] {
		if c.inputs > 0 {
			return true
		}
	}
	return false
}

// Address is a pointer, as a C expression. The zero Address is null.
type Address struct {
	base   string
	offset int64
}

// Plus returns the address so many bytes further on.
func (a Address) Plus(offset int64) Address { return Address{a.base, a.offset + offset} }

func (a Address) String() string {
	if a.base == "" {
		return fmt.Sprintf("(char *)%d", a.offset)
	}
	return fmt.Sprintf("%s + %d", a.base, a.offset)
}

// Call is what one call did. An access is recorded before it is checked, so that the native
// run has the same fault.
type Call struct {
	code              strings.Builder
	pointers, inputs  int
	argumentsRequired int
}

func (c *Call) line(format string, args ...any) { fmt.Fprintf(&c.code, "    "+format+"\n", args...) }

func (c *Call) newPointer(format string, args ...any) Address {
	c.pointers++
	name := fmt.Sprint("p", c.pointers)
	c.line("char *%s = %s;", name, fmt.Sprintf(format, args...))
	return Address{base: name}
}

// Argument returns the pointer that is argument i.
func (c *Call) Argument(i int) Address {
	c.argumentsRequired = max(c.argumentsRequired, i+1)
	return Address{base: fmt.Sprintf("(char *)a%d", i)}
}

// Alloc allocates on the heap.
func (c *Call) Alloc(size uint64) Address { return c.newPointer("malloc(%d)", size) }

// Static returns the lasting object that has an ID.
func (c *Call) Static(id, size uint64) Address { return c.newPointer("lasting(%#xull, %d)", id, size) }

// Free frees a heap object.
func (c *Call) Free(a Address) { c.line("free(%s);", a) }

// Read reads bytes, and ignores them.
func (c *Call) Read(a Address, size uint64) { c.line("touch(%s, %d);", a, size) }

// ReadText reads a string, and ignores it.
func (c *Call) ReadText(a Address) { c.line("for (volatile char *p = %s; *p; p++) {}", a) }

// LoadPointer reads a pointer.
func (c *Call) LoadPointer(a Address) Address { return c.newPointer("*(char **)(%s)", a) }

// StorePointer writes a pointer.
func (c *Call) StorePointer(to, value Address) { c.line("*(char **)(%s) = %s;", to, value) }

// Write writes bytes.
func (c *Call) Write(a Address, data []byte) {
	var text strings.Builder
	for _, b := range data {
		fmt.Fprintf(&text, `\x%02x`, b)
	}
	c.line(`put(%s, "%s", %d);`, a, &text, len(data))
}

// Input takes the witness's next input, whose value the later steps have built in.
func (c *Call) Input(size uint64) {
	c.inputs++
	c.line(`lutra_symbolic(&scratch, %d, "input");`, size)
}

// Fail fails an assertion.
func (c *Call) Fail() {
	c.line(`__assert_fail("the assertion of a Go function", __FILE__, __LINE__, __func__);`)
}

// Return sets a result that is a number.
func (c *Call) Return(bits uint64) { c.line("result.bits = %#xull;", bits) }

// ReturnPointer sets a result that is a pointer.
func (c *Call) ReturnPointer(a Address) { c.line("result.pointer = %s;", a) }

const prelude = `#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
void lutra_symbolic(void *, size_t, const char *);
static uint64_t scratch;
static void touch(volatile char *p, size_t n) { while (n--) scratch += *p++; }
static void put(volatile char *p, const char *bytes, size_t n) { while (n--) *p++ = *bytes++; }
static void diverge(const char *function) {
  FILE *note = fopen(getenv("LUTRA_DIVERGED"), "w");
  fprintf(note ? note : stderr, "%s was called more often than in the engine's run\n", function);
  fflush(0);
  _Exit(125);
}
static char *lasting(uint64_t id, size_t size) {
  static struct object { struct object *next; uint64_t id; char bytes[]; } *first;
  struct object *o = first;
  while (o && o->id != id) o = o->next;
  if (!o) o = calloc(1, sizeof *o + size), o->next = first, o->id = id, first = o;
  return o->bytes;
}
`

// Source returns a C file that defines some functions with no body.
func (l *Log) Source(functions []*icfg.Function) (string, error) {
	var out strings.Builder
	out.WriteString(prelude)
	for i, f := range functions {
		if err := l.define(&out, f, fmt.Sprint("played", i)); err != nil {
			return "", err
		}
	}
	return out.String(), nil
}

// define writes f under a C name of its own, so that no header's declaration conflicts with it.
func (l *Log) define(out *strings.Builder, f *icfg.Function, name string) error {
	calls := l.calls[f.Name]
	result, params := "void", []string{}
	if dst := f.Entry().Dst; dst != icfg.NoReg {
		result = scalarType(f.Regs[dst])
	}
	isPlain := !f.ReturnsObject
	for i, r := range f.Params {
		isPlain = isPlain && !f.Regs[r].ByValue
		params = append(params, fmt.Sprintf("%s a%d", scalarType(f.Regs[r]), i))
	}
	head := fmt.Sprintf("%s %s(%s)", result, name, strings.Join(params, ", "))
	fmt.Fprintf(out, "%s __asm__(%q);\n%[1]s {\n  static unsigned long calls;\n", head, f.Name)
	fmt.Fprintf(out, "  union { uint64_t bits; char *pointer; %s value; } result = {0};\n  switch (calls++) {\n", strings.Replace(result, "void", "char", 1))
	for i, c := range calls {
		if !isPlain || c.argumentsRequired > len(params) {
			return fmt.Errorf("a native build cannot stand in for the Go function %s, which takes or returns a struct, or has variable arguments; use Run", f.Name)
		}
		fmt.Fprintf(out, "  case %d: {\n%s  } break;\n", i, &c.code)
	}
	fmt.Fprintf(out, "  default:\n    diverge(%q);\n  }\n", f.Name)
	if result != "void" {
		out.WriteString("  return result.value;\n")
	}
	out.WriteString("}\n")
	return nil
}

// scalarType returns a type that is passed as that of r is.
func scalarType(r icfg.Register) string {
	switch {
	case r.Type != nil && r.Type.Kind == icfg.Float && r.Width == 32:
		return "float"
	case r.Type != nil && r.Type.Kind == icfg.Float:
		return "double"
	case r.Type != nil && r.Type.Kind == icfg.Signed:
		return fmt.Sprintf("int%d_t", r.Width)
	case r.Type != nil && r.Type.Kind == icfg.Pointer:
		return "char *"
	}
	return fmt.Sprintf("uint%d_t", r.Width)
}
