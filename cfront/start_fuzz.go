package cfront

import "github.com/lutra/lutra/icfg"

// The functions of a libFuzzer harness.
const (
	fuzzTargetName      = "LLVMFuzzerTestOneInput"
	fuzzInitialiserName = "LLVMFuzzerInitialize"
)

// defined returns the function of the program's that has an external name, or nil.
func (l *linker) defined(name string) *symbol {
	if s := l.externals[name]; s != nil && s.definition != nil && s.definition.Body != nil {
		return s
	}
	return nil
}

// callFuzzTarget writes what libFuzzer does with one input.
func (l *linker) callFuzzTarget(f *builder, target *symbol) {
	word := f.size.width()
	if initialiser := l.defined(fuzzInitialiserName); initialiser != nil {
		count, vector := f.temporary(f.int), f.temporary(f.voidPointer)
		f.store(vector, value{t: f.voidPointer, op: f.callRuntime("__lutra_argv", word, count.op)})
		l.callWithin(f, initialiser, 0, count.op, vector.op)
	}
	size := f.temporary(f.size)
	data := f.callRuntime("__lutra_fuzz_input", word, size.op)
	l.callWithin(f, target, 0, data, f.load(size).op)
	f.callRuntime("__lutra_fuzz_release", 0, data)
	l.program.FuzzTarget = l.addressOf(target).Func
}

// callWithin calls s from the run time, with as many of args as it takes.
func (l *linker) callWithin(f *builder, s *symbol, width uint8, args ...icfg.Operand) icfg.Operand {
	return f.emitCall(l.addressOf(s), width, args[:min(len(args), len(s.definition.ctype().params))]...)
}
