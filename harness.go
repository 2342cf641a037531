package lutra

// DefaultFuzzSize is the most bytes that a libFuzzer harness gets, unless the options say.
const DefaultFuzzSize = 64

// IsHarness reports whether a run from entry, as in [Options], is one of a libFuzzer harness:
// the program has LLVMFuzzerTestOneInput and no main. The standard input is then its input.
func (p *Program) IsHarness(entry string) bool {
	return p.ir.FuzzTarget != nil && (entry == "" || entry == "main")
}
