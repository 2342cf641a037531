package ccflags

import (
	"slices"
	"strings"
	"sync"
)

// The flags that do not change what a valid program means: those for warnings, output files,
// debugging, linking, profiling and optimisation. One that ends in "*" stands for all that start so.
const harmlessFlags = `-W* -w -g* -M* -c -S -E -P -C -H -v -s -p -pg -pipe -o -x -pedantic -pedantic-errors -save-temps* -time
	-L -l -B -T -u -z -e -Xlinker -Xassembler -Xanalyzer -mllvm --param -aux-info -dump* -static* -shared* -rdynamic -pie -no-pie
	-nostdlib -nostartfiles -nodefaultlibs -nolibc -specs -imultilib -imultiarch -include-pch -emit-llvm -emit-pch -Qunused-arguments
	-no-canonical-prefixes -integrated-as -no-integrated-as -R* --coverage -coverage --serialize-diagnostics --gcc-toolchain -resource-dir
	-rtlib=* --rtlib=* -stdlib=* -nostdinc++ --analyze -analyzer-* --driver-mode=gcc`

// The same for the flags that start with -f or -fno-, without that start or any value. Lutra
// always merges tentative definitions, as -fcommon does, and never relies on strict aliasing.
const harmlessFeatures = `common strict-aliasing builtin* omit-frame-pointer function-sections data-sections plt semantic-interposition
	lto* fat-lto-objects use-linker-plugin use-ld whole-program diagnostics-* color-diagnostics ansi-escape-codes caret-diagnostics
	message-length max-errors error-limit show-* syntax-only analyzer* permissive track-macro-expansion macro-backtrace-limit
	debug-* file-prefix-map macro-prefix-map dwarf* var-tracking* eliminate-unused-* standalone-debug limit-debug-info record-gcc-switches
	asynchronous-unwind-tables unwind-tables stack-clash-protection stack-check stack-usage split-stack callgraph-info dump-* opt-info*
	profile* test-coverage coverage-* sanitize-* instrument-functions* patchable-function-entry zero-call-used-regs
	inline-* unroll-* peel-loops tree-* ipa-* loop-* align-* sched* gcse* graphite* reorder-* vect* slp-vectorize split-* move-loop-invariants
	optimize-sibling-calls delete-null-pointer-checks aggressive-loop-optimizations isolate-erroneous-paths-* expensive-optimizations
	jump-tables defer-pop conserve-stack strength-reduce toplevel-reorder partial-inlining keep-* merge-constants merge-all-constants
	rename-registers web tracer peephole* devirtualize* thread-jumps crossjumping if-conversion* caller-saves shrink-wrap* stack-reuse
	zero-initialized-in-bss strict-volatile-bitfields strict-enums strict-flex-arrays allow-store-data-races printf-return-value
	ident verbose-asm random-seed fixed-* tls-model addrsig pch-* working-directory dollars-in-identifiers extended-identifiers
	visibility-inlines-hidden rtti threadsafe-statics use-cxa-atexit gnu-unique lax-vector-conversions integrated-as
	excess-precision fp-contract float-store cx-limited-range pcc-struct-return reg-struct-return`

// patterns is a list of names, and of starts of names.
type patterns struct {
	whole  map[string]bool
	starts []string
}

func lazyPatterns(list string) func() patterns {
	return sync.OnceValue(func() patterns {
		p := patterns{whole: map[string]bool{}}
		for word := range strings.FieldsSeq(list) {
			if start, isStart := strings.CutSuffix(word, "*"); isStart {
				p.starts = append(p.starts, start)
			} else {
				p.whole[word] = true
			}
		}
		return p
	})
}

func (p patterns) match(name string) bool {
	return p.whole[name] || slices.ContainsFunc(p.starts, func(start string) bool { return strings.HasPrefix(name, start) })
}

var flagPatterns, featurePatterns = lazyPatterns(harmlessFlags), lazyPatterns(harmlessFeatures)

func isHarmless(flag string) bool {
	if name, _, _, ok := feature(flag); ok {
		return featurePatterns().match(name)
	}
	return flagPatterns().match(flag)
}

// feature takes apart a flag such as -fpack-struct=2 or -fno-wrapv.
func feature(flag string) (name, value string, on, ok bool) {
	rest, ok := strings.CutPrefix(flag, "-f")
	rest, off := strings.CutPrefix(rest, "no-")
	name, value, _ = strings.Cut(rest, "=")
	return name, value, !off, ok
}

// Significant returns the flags that are not known to be harmless.
func Significant(flags []Flag) []Flag {
	return slices.DeleteFunc(slices.Clone(flags), func(f Flag) bool { return isHarmless(f.Name) })
}
