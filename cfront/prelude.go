package cfront

import (
	_ "embed" // for the prelude

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/internal/machine"
)

//go:embed prelude/builtins.h
var builtinsPrelude string

// prelude returns what comes before a unit: its predefined macros, and the builtins.
func (t *translator) prelude(macros string) []*cpp.File {
	part := func(text string) *cpp.File {
		return t.files.get(predefinedName+text, func() *sourceFile { return newSourceFile(predefinedName, []byte(text)) }).tokens
	}
	return []*cpp.File{part(macros), part(vaList(t.machine)), part(builtinsPrelude)}
}

// vaList declares va_list with the size and the kind of type that it has on a machine. It holds
// one cursor, whatever its members are natively.
func vaList(m *machine.Machine) string {
	const cursor = "char *__next __attribute__((aligned(sizeof(char *))));" // even under -fpack-struct
	const member = "\n#define __lutra_cursor(list) (list).__next\n"
	switch {
	case m.Family == machine.ARM:
		return "typedef struct __va_list { " + cursor + " } __builtin_va_list;" + member
	case m.Family == machine.AArch64:
		return "typedef struct __va_list { " + cursor + " char *__unused[3]; } __builtin_va_list;" + member
	case m.Family == machine.X86 && m.PointerSize == 8:
		return "typedef struct __va_list_tag { " + cursor + " char *__unused[2]; } __builtin_va_list[1];\n#define __lutra_cursor(list) (list)->__next\n"
	}
	return "typedef char *__builtin_va_list;\n#define __lutra_cursor(list) (list)\n"
}
