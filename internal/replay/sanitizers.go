package replay

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/semantics"
)

// sanitizer says how a native run shows an optional kind of fault.
type sanitizer struct {
	// checks are the arguments of -fsanitize=. They are empty if every build has what it takes.
	checks    string
	clangOnly bool
	// complaints are parts of what UBSan says of such a fault.
	complaints []string
}

var sanitizers = map[semantics.Kind]sanitizer{
	semantics.Abort:         {},
	semantics.Leak:          {},
	semantics.Overlap:       {},
	semantics.StackOverflow: {},
	semantics.DataRace:      {},                                 // see FindRaces
	semantics.Deadlock:      {complaints: []string{"deadlock"}}, // of runtime/schedule.c, as is the next
	semantics.LockMisuse:    {complaints: []string{"lock-misuse"}},
	semantics.Uninitialised: {clangOnly: true}, // see Config.Uninitialised
	semantics.ArrayIndex:    {complaints: []string{"out of bounds for type"}},
	semantics.SignedOverflow: {
		checks: "signed-integer-overflow,shift-base", complaints: []string{"signed integer overflow", "negation of", "left shift of"},
	},
	semantics.FloatCast:       {checks: "float-cast-overflow", complaints: []string{"outside the range of representable values"}},
	semantics.Misaligned:      {checks: "alignment", complaints: []string{"misaligned address"}},
	semantics.PointerOverflow: {checks: "pointer-overflow", complaints: []string{"overflowed to", "applying non-zero offset"}},
	semantics.CallType:        {checks: "function", clangOnly: true, complaints: []string{"incorrect function type"}},
	semantics.Conversion:      {checks: "implicit-conversion", clangOnly: true, complaints: []string{"implicit conversion from"}},
	semantics.InvalidValue: {
		checks:     "bool,builtin,vla-bound,nonnull-attribute",
		complaints: []string{"not a valid value for type", "passing zero to", "variable length array bound", "null pointer passed as argument"},
	},
}

// sanitizerFlags are the flags of a build that looks for faults.
func (p *Program) sanitizerFlags() []string {
	if p.usesMemorySanitizer() {
		return []string{"-fsanitize=memory", "-fwrapv"}
	}
	// The check of bounds sees an index that jumps over the red zones. It also
	// objects to one that stays inside its struct, so it must not end the run.
	flags := []string{"-fsanitize=address,bounds,integer-divide-by-zero,shift-exponent",
		"-fno-sanitize-recover=integer-divide-by-zero,shift-exponent", "-fsanitize-address-use-after-scope"}
	for _, kind := range p.config.Detect {
		if s := sanitizers[kind]; s.checks != "" && (p.isClang || !s.clangOnly) {
			flags = append(flags, "-fsanitize="+s.checks)
		}
	}
	// -fwrapv would turn these checks off.
	if !slices.Contains(p.config.Detect, semantics.SignedOverflow) && !slices.Contains(p.config.Detect, semantics.PointerOverflow) {
		flags = append(flags, "-fwrapv")
	}
	return flags
}

func (p *Program) usesMemorySanitizer() bool {
	return p.config.Uninitialised && p.isClang && !p.config.ILP32 && !p.config.Coverage
}

// BlindTo says why p cannot show a kind of fault. It is empty if p may.
func (p *Program) BlindTo(kind semantics.Kind) string {
	switch s, known := sanitizers[kind]; {
	case p.usesMemorySanitizer() && kind != semantics.Uninitialised:
		return "MemorySanitizer runs alone, and does not show " + string(kind) + "; replay again without detecting uninitialised values"
	case !kind.IsOptional():
	case !known:
		return "no sanitizer of this build shows " + string(kind)
	case s.clangOnly && !p.isClang:
		return "only clang has a sanitizer that shows " + string(kind)
	}
	return ""
}

// undefinedKinds classifies a complaint of UBSan's.
func undefinedKinds(complaint string) (kinds []string) {
	switch {
	case strings.HasPrefix(complaint, "division"):
		return []string{"division"}
	case strings.HasPrefix(complaint, "shift exponent"):
		return []string{"shift"}
	case strings.HasPrefix(complaint, "index "):
		kinds = []string{"out-of-bounds"}
	}
	for _, kind := range semantics.OptionalKinds() {
		if slices.ContainsFunc(sanitizers[kind].complaints, func(part string) bool { return strings.Contains(complaint, part) }) {
			kinds = append(kinds, string(kind))
		}
	}
	return kinds
}
