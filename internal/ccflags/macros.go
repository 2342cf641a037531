package ccflags

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/machine"
)

// The parts of -funsafe-math-optimizations and of -ffast-math, each as the flag that is
// on where arithmetic may be less exact.
const (
	unsafeMath = "associative-math reciprocal-math no-signed-zeros no-trapping-math"
	fastMath   = unsafeMath + " finite-math-only no-math-errno"
)

// takeMacroFeature is takeFeature for the flags of which only the macros matter.
func (o *Options) takeMacroFeature(name, value string, on bool) bool {
	switch name {
	case "fast-math":
		o.set(on, strings.Fields(fastMath)...)
	case "unsafe-math-optimizations":
		o.set(on, strings.Fields(unsafeMath)...)
	case "associative-math", "reciprocal-math", "finite-math-only":
		o.set(on, name)
	case "signed-zeros", "trapping-math", "math-errno":
		o.set(!on, "no-"+name)
	case "pic", "PIC", "pie", "PIE":
		if o.pic = name; !on {
			o.pic = "none"
		}
	case "stack-protector", "stack-protector-all", "stack-protector-strong", "stack-protector-explicit":
		o.implied.Undefine("__SSP__ __SSP_ALL__ __SSP_STRONG__ __SSP_EXPLICIT__")
		o.implied.DefineIf(on, map[string]string{"": "__SSP__", "-all": "__SSP_ALL__=2", "-strong": "__SSP_STRONG__=3",
			"-explicit": "__SSP_EXPLICIT__=4"}[strings.TrimPrefix(name, "stack-protector")])
	case "cf-protection":
		o.implied.Undefine("__CET__")
		o.implied.DefineIf(on, map[string]string{"": "__CET__=3", "full": "__CET__=3", "branch": "__CET__=1", "return": "__CET__=2"}[value])
	case "sanitize":
		for kind := range strings.SplitSeq(value, ",") {
			switch kind {
			case "all":
				o.set(on, "address", "thread")
			case "address", "kernel-address", "thread":
				o.set(on, strings.TrimPrefix(kind, "kernel-"))
			}
		}
	default:
		return false
	}
	return true
}

// Predefined returns the macros that the compiler defines before it reads -D and -U.
func (o *Options) Predefined() machine.Macros {
	pic := o.pic
	if pic == "" && !o.Machine.Bare {
		pic = "PIE" // as distributions configure gcc
	}
	level := map[string]string{"pic": "1", "pie": "1", "PIC": "2", "PIE": "2"}[pic]
	d := o.Machine.Macros(level != "")
	d.DefineIf(level != "", "__pic__="+level+" __PIC__="+level)
	d.DefineIf(strings.EqualFold(pic, "pie"), "__pie__="+level+" __PIE__="+level)
	d.Define(`__LUTRA__ __STDC_HOSTED__=0 __GNUC_PATCHLEVEL__=0 __VERSION__="12.2.0"`)
	o.Standard.define(d)
	d.DefineIf(o.GNU89Inline, "__GNUC_GNU_INLINE__")
	d.DefineIf(!o.GNU89Inline, "__GNUC_STDC_INLINE__")
	isHosted := !o.has("freestanding", false)
	d.DefineIf(isHosted, "__STDC_HOSTED__")
	o.defineImplied(d)
	if o.SingleConstants {
		for _, name := range []string{"MAX", "NORM_MAX", "MIN", "EPSILON", "DENORM_MIN"} {
			d["__DBL_"+name+"__"] += "F64"
		}
	}
	// gcc has these from a header of glibc's that it includes unasked.
	if isHosted && !o.Machine.Bare && !o.Headers.NoStandard {
		d.Define("__STDC_ISO_10646__=201706L")
		isExact := d["__FINITE_MATH_ONLY__"] == "0" && cmp.Or(d["__ASSOCIATIVE_MATH__"], d["__RECIPROCAL_MATH__"], d["__NO_SIGNED_ZEROS__"]) == ""
		d.DefineIf(isExact && !o.SingleConstants, "__STDC_IEC_559__ __STDC_IEC_559_COMPLEX__ __STDC_IEC_60559_BFP__=201404L __STDC_IEC_60559_COMPLEX__=201404L")
	}
	return d
}

// defineImplied defines the macros of the flags that optimise or instrument code.
func (o *Options) defineImplied(d machine.Macros) {
	maps.Copy(d, o.implied)
	optimises := o.optimisation != "" && o.optimisation != "0"
	d.DefineIf(optimises, "__OPTIMIZE__")
	d.DefineIf(o.optimisation == "s" || o.optimisation == "z", "__OPTIMIZE_SIZE__")
	d.DefineIf(!optimises || !o.has("inline", true), "__NO_INLINE__")
	d.Define("__FINITE_MATH_ONLY__=0")
	isFast := true
	for name := range strings.FieldsSeq(fastMath) {
		on := o.has(name, o.optimisation == "fast")
		d.DefineIf(on, "__"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"__")
		isFast = isFast && on
	}
	d.DefineIf(isFast, "__FAST_MATH__")
	for name, macros := range map[string]string{
		"openmp": "_OPENMP=201511 _REENTRANT", "openacc": "_OPENACC=201711 _REENTRANT", "exceptions": "__EXCEPTIONS",
		"rounding-math": "__ROUNDING_MATH__", "signaling-nans": "__SUPPORT_SNAN__", "address": "__SANITIZE_ADDRESS__", "thread": "__SANITIZE_THREAD__",
	} {
		d.DefineIf(o.has(name, false), macros)
	}
}

// nativeMacros returns flags that give a build at -O0 the macros of defineImplied.
func (o *Options) nativeMacros() []string {
	d := machine.Macros{}
	o.defineImplied(d)
	var words []string
	for _, name := range slices.Sorted(maps.Keys(d)) {
		if name != "__NO_INLINE__" && d[name] != "0" {
			words = append(words, "-U"+name, "-D"+name+"="+d[name])
		}
	}
	return words
}
