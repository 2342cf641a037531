package semantics

import "math"

// This file has the contracts of the functions that work on memory and numbers alone.

func memoryClauses() []clause {
	const fails = FailsOnArguments | FailsToAllocate
	old := Parameter{Use: Read | Copy | Free | Optional}
	copies := takes(output.sized(3), input.sized(3).with(Copy), scalar)
	return []clause{
		{"malloc calloc", Contract{Acquires: Memory, Effects: SetsErrno, Failure: fails, Exact: true}},
		{"realloc reallocarray", Contract{Parameters: takes(old), Acquires: Memory, Effects: SetsErrno, Failure: fails, Exact: true}},
		{"aligned_alloc memalign valloc", Contract{Acquires: Memory, Effects: SetsErrno, Failure: fails}},
		{"posix_memalign", Contract{Parameters: takes(output), Result: natural, Acquires: Memory, Effects: SetsErrno, Failure: fails}},
		{"free", Contract{Parameters: takes(Parameter{Use: Free | Optional}), Failure: CannotFail, Exact: true}},
		{"malloc_usable_size", Contract{Parameters: takes(input.orNull()), Result: natural, Faults: []Kind{InvalidFree}, Failure: NotesPremise}},
		{"mmap mmap64", Contract{Parameters: takes(ignored), Result: within(1).orLent(), Acquires: Mapping, Effects: onSystem, Failure: fails | fallible}},
		{"munmap", Contract{Parameters: takes(Parameter{Use: Free | Optional}), Result: status, Effects: onSystem, Failure: FailsOnArguments}},

		{"memcpy memmove", Contract{Parameters: copies, Result: sameAs(1).nonNull(), Failure: CannotFail, Exact: true}},
		{"mempcpy", Contract{Parameters: copies, Result: within(1), Failure: CannotFail, Exact: true}},
		{"bcopy", Contract{Parameters: takes(input.sized(3).with(Copy), output.sized(3)), Failure: CannotFail, Exact: true}},
		{"memset", Contract{Parameters: takes(output.sized(3)), Result: sameAs(1).nonNull(), Failure: CannotFail, Exact: true}},
		{"bzero explicit_bzero", Contract{Parameters: takes(output.sized(2)), Failure: CannotFail, Exact: true}},
		{"memccpy", Contract{Parameters: takes(output.upTo(4), input.upTo(4).with(Copy)), Result: within(1), Failure: CannotFail}},
		{"memcmp bcmp", Contract{Parameters: takes(input.sized(3), input.sized(3)), Failure: CannotFail}},
		{"memchr", Contract{Parameters: takes(input.upTo(3)), Result: within(1), Failure: CannotFail}},
		{"memrchr", Contract{Parameters: takes(input.sized(3)), Result: within(1), Failure: CannotFail}},
		{"memmem", Contract{Parameters: takes(input.upTo(2), scalar, input.upTo(4)), Result: within(1), Failure: CannotFail}},

		{"__fdelt_chk", Contract{Faults: asserts, Failure: CannotFail, Exact: true}},
		{"__memcpy_chk __memmove_chk", Contract{Parameters: copies, Result: sameAs(1).nonNull(), Faults: asserts, Failure: CannotFail}},
		{"__mempcpy_chk", Contract{Parameters: copies, Result: within(1), Faults: asserts, Failure: CannotFail}},
		{"__memset_chk", Contract{Parameters: takes(output.sized(3)), Result: sameAs(1).nonNull(), Faults: asserts, Failure: CannotFail}},
		{"__explicit_bzero_chk", Contract{Parameters: takes(output.sized(2)), Faults: asserts, Failure: CannotFail}},

		{"qsort qsort_r", Contract{
			Parameters: takes(updated.sized(2).times(3).with(Copy|Pass), scalar, scalar, Parameter{Use: Call}, Parameter{Use: Pass | Optional}),
			Effects:    SetsErrno, Failure: NotesPremise,
		}},
		{"bsearch", Contract{
			Parameters: takes(Parameter{Use: Pass | Optional}, input.upTo(3).times(4).with(Pass), scalar, scalar, Parameter{Use: Call}),
			Result:     within(2), Failure: CannotFail,
		}},
	}
}

var asserts = []Kind{Assertion}

func stringClauses() []clause {
	const allocates = FailsToAllocate
	first := sameAs(1).nonNull()
	pads, appends := takes(output.sized(3), input.upTo(3)), takes(updated, input.upTo(3))
	return []clause{
		{"strlen __lutra_strlen", Contract{Parameters: takes(input), Result: natural, Failure: CannotFail}},
		{"strnlen __lutra_strnlen", Contract{Parameters: takes(input.upTo(2)), Result: natural.atMost(2), Failure: CannotFail}},
		{"strspn strcspn", Contract{Parameters: takes(input, input), Result: natural, Failure: CannotFail}},
		{"strcmp strverscmp", Contract{Parameters: takes(input, input), Failure: CannotFail}},
		{"strncmp", Contract{Parameters: takes(input.upTo(3), input.upTo(3)), Failure: CannotFail}},
		{"strcasecmp strcoll", Contract{Parameters: takes(input, input), Failure: NotesPremise}},
		{"strncasecmp", Contract{Parameters: takes(input.upTo(3), input.upTo(3)), Failure: NotesPremise}},
		{"strchr strrchr index rindex", Contract{Parameters: takes(input), Result: within(1), Failure: CannotFail}},
		{"strchrnul rawmemchr basename", Contract{Parameters: takes(input), Result: within(1).nonNull(), Failure: CannotFail}},
		{"strstr strpbrk", Contract{Parameters: takes(input, input), Result: within(1), Failure: CannotFail}},
		{"strcasestr", Contract{Parameters: takes(input, input), Result: within(1), Failure: NotesPremise}},

		{"strcpy", Contract{Parameters: takes(output, input), Result: first, Failure: CannotFail}},
		{"stpcpy", Contract{Parameters: takes(output, input), Result: within(1).nonNull(), Failure: CannotFail}},
		{"strncpy", Contract{Parameters: pads, Result: first, Failure: CannotFail}},
		{"stpncpy", Contract{Parameters: pads, Result: within(1), Failure: CannotFail}},
		{"strcat", Contract{Parameters: takes(updated, input), Result: first, Failure: CannotFail}},
		{"strncat", Contract{Parameters: appends, Result: first, Failure: CannotFail}},
		{"strxfrm", Contract{Parameters: takes(output.upTo(3).orNull(), input), Result: natural, Failure: NotesPremise}},
		{"strdup", Contract{Parameters: takes(input), Acquires: Memory, Effects: SetsErrno, Failure: allocates, Exact: true}},
		{"strndup", Contract{Parameters: takes(input.upTo(2)), Acquires: Memory, Effects: SetsErrno, Failure: allocates, Exact: true}},

		{"__strcpy_chk", Contract{Parameters: takes(output, input), Result: first, Faults: asserts, Failure: CannotFail}},
		{"__stpcpy_chk", Contract{Parameters: takes(output, input), Result: within(1).nonNull(), Faults: asserts, Failure: CannotFail}},
		{"__strncpy_chk", Contract{Parameters: pads, Result: first, Faults: asserts, Failure: CannotFail}},
		{"__strcat_chk", Contract{Parameters: takes(updated, input), Result: first, Faults: asserts, Failure: CannotFail}},
		{"__strncat_chk", Contract{Parameters: appends, Result: first, Faults: asserts, Failure: CannotFail}},

		{"strtok", Contract{Parameters: takes(updated.with(Keep).orNull(), input), Result: within(1).orLent(), Effects: UsesState, Failure: CannotFail}},
		{"strtok_r wcstok", Contract{
			Parameters: takes(updated.with(Pass).orNull(), input, updated.with(Indirect)), Result: within(1, 3), Effects: SetsErrno, Failure: CannotFail,
		}},
		{"strsep", Contract{Parameters: takes(updated.with(Indirect), input), Result: within(1), Failure: CannotFail}},
		{"dirname __xpg_basename", Contract{Parameters: takes(updated.orNull()), Result: within(1).orLent().nonNull(), Failure: CannotFail}},

		{"strerror", Contract{Result: lent.nonNull(), Effects: onSystem, Failure: NotesPremise}},
		{"strerror_r", Contract{Parameters: takes(scalar, output.upTo(3)), Result: within(2).orLent(), Effects: UsesState, Failure: NotesPremise}},
		{"__xpg_strerror_r", Contract{Parameters: takes(scalar, output.upTo(3)), Result: natural, Effects: UsesState, Failure: FailsOnArguments | NotesPremise}},

		{"isdigit isxdigit", Contract{Result: natural, Faults: indexes, Failure: CannotFail, Exact: true}},
		{"isalnum isalpha isblank iscntrl isgraph islower isprint ispunct isspace isupper", Contract{Result: natural, Faults: indexes, Failure: NotesPremise}},
		{"tolower toupper", Contract{Failure: NotesPremise}},
		{"_tolower _toupper", Contract{Faults: indexes, Failure: NotesPremise}},
		{"isascii toascii", Contract{Result: between(0, math.MaxInt8), Failure: CannotFail, Exact: true}},
		{"__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc", Contract{Result: lent.nonNull(), Failure: NotesPremise}},
	}
}

// indexes is for a function whose argument indexes a table.
var indexes = []Kind{OutOfBounds}

func wideClauses() []clause {
	const converts = FailsOnArguments | NotesPremise
	in, out, first, state := input.wide(), output.wide(), sameAs(1).nonNull(), updated.orNull()
	limited := takes(in.upTo(3), in.upTo(3))
	copies := takes(out.sized(3), in.sized(3).with(Copy))
	return []clause{
		{"wcslen", Contract{Parameters: takes(in), Result: natural, Failure: CannotFail}},
		{"wcsnlen", Contract{Parameters: takes(in.upTo(2)), Result: natural.atMost(2), Failure: CannotFail}},
		{"wcsspn wcscspn", Contract{Parameters: takes(in, in), Result: natural, Failure: CannotFail}},
		{"wcscmp", Contract{Parameters: takes(in, in), Failure: CannotFail}},
		{"wcsncmp wmemcmp", Contract{Parameters: limited, Failure: CannotFail}},
		{"wcscoll wcscasecmp", Contract{Parameters: takes(in, in), Failure: NotesPremise}},
		{"wcsncasecmp", Contract{Parameters: limited, Failure: NotesPremise}},
		{"wcschr wcsrchr", Contract{Parameters: takes(in), Result: within(1), Failure: CannotFail}},
		{"wmemchr", Contract{Parameters: takes(in.upTo(3)), Result: within(1), Failure: CannotFail}},
		{"wcsstr wcspbrk", Contract{Parameters: takes(in, in), Result: within(1), Failure: CannotFail}},
		{"wcscpy", Contract{Parameters: takes(out, in), Result: first, Failure: CannotFail}},
		{"wcsncpy", Contract{Parameters: takes(out.sized(3), in.upTo(3)), Result: first, Failure: CannotFail}},
		{"wcscat", Contract{Parameters: takes(updated.wide(), in), Result: first, Failure: CannotFail}},
		{"wcsncat", Contract{Parameters: takes(updated.wide(), in.upTo(3)), Result: first, Failure: CannotFail}},
		{"wmemcpy wmemmove", Contract{Parameters: copies, Result: first, Failure: CannotFail}},
		{"wmempcpy", Contract{Parameters: copies, Result: within(1), Failure: CannotFail}},
		{"wmemset", Contract{Parameters: takes(out.sized(3)), Result: first, Failure: CannotFail}},
		{"wcsdup", Contract{Parameters: takes(in), Acquires: Memory, Effects: SetsErrno, Failure: FailsToAllocate}},

		{"iswdigit", Contract{Result: natural, Failure: CannotFail, Exact: true}},
		{"iswalnum iswalpha iswblank iswcntrl iswgraph iswlower iswprint iswpunct iswspace iswupper iswxdigit iswctype " +
			"towlower towupper wcwidth btowc wctob", Contract{Failure: NotesPremise}},
		{"__ctype_get_mb_cur_max", Contract{Result: between(1, 16), Failure: NotesPremise}},
		{"towctrans", Contract{Parameters: takes(scalar, input.orNull()), Failure: NotesPremise}},
		{"wctype wctrans", Contract{Parameters: takes(input), Result: lent, Failure: NotesPremise}},
		{"wcswidth", Contract{Parameters: takes(in.upTo(2)), Result: countOrFail, Failure: NotesPremise}},
		{"mbsinit", Contract{Parameters: takes(input.orNull()), Result: truth, Failure: CannotFail}},
		{"mbrtowc mbtowc", Contract{Parameters: takes(output.orNull(), input.upTo(3).orNull(), scalar, state), Effects: SetsErrno, Failure: converts}},
		{"mbrlen __mbrlen mblen", Contract{Parameters: takes(input.upTo(2).orNull(), scalar, state), Effects: SetsErrno, Failure: converts}},
		{"wcrtomb wctomb", Contract{Parameters: takes(output.orNull(), scalar, state), Result: between(-1, 16), Effects: SetsErrno, Failure: converts}},
		{"mbstowcs", Contract{Parameters: takes(out.upTo(3).orNull(), input), Result: countOrFail, Effects: SetsErrno, Failure: converts}},
		{"wcstombs", Contract{Parameters: takes(output.upTo(3).orNull(), in), Result: countOrFail, Effects: SetsErrno, Failure: converts}},
		{"mbsrtowcs", Contract{Parameters: takes(out.upTo(3).orNull(), updated.with(Indirect), scalar, state), Result: countOrFail, Effects: SetsErrno, Failure: converts}},
		{"wcsrtombs", Contract{Parameters: takes(output.upTo(3).orNull(), updated.with(Indirect), scalar, state), Result: countOrFail, Effects: SetsErrno, Failure: converts}},
	}
}

func numberClauses() []clause {
	parses := takes(input.with(Pass), output.orNull())
	const inLocale = FailsOnArguments | NotesPremise
	return []clause{
		{"abs labs llabs imaxabs", Contract{Overflows: true, Failure: CannotFail, Exact: true}},
		{"htonl htons ntohl ntohs gnu_dev_major gnu_dev_minor gnu_dev_makedev", Contract{Failure: CannotFail, Exact: true}},
		{"div ldiv lldiv imaxdiv", Contract{Faults: []Kind{Division}, Overflows: true, Failure: CannotFail, Exact: true}},
		{"ffs ffsl ffsll", Contract{Result: between(0, 64), Failure: CannotFail}},
		{"atoi atol atoll", Contract{Parameters: takes(input), Effects: SetsErrno, Overflows: true, Failure: FailsOnArguments}},
		{"strtol strtoul strtoll strtoull strtoq strtouq strtoimax strtoumax __isoc23_strtol __isoc23_strtoul __isoc23_strtoll " +
			"__isoc23_strtoull __isoc23_strtoimax __isoc23_strtoumax", Contract{Parameters: parses, Effects: SetsErrno, Failure: FailsOnArguments}},
		{"atof", Contract{Parameters: takes(input), Effects: SetsErrno | UsesState, Failure: inLocale}},
		{"strtod strtof strtold", Contract{Parameters: parses, Effects: SetsErrno, Failure: inLocale}},
		{"strtod_l strtof_l strtold_l", Contract{Parameters: append(parses, input), Effects: SetsErrno, Failure: inLocale}},

		{"rand random lrand48", Contract{Result: between(0, math.MaxInt32), Effects: UsesState, Failure: CannotFail}},
		{"mrand48 drand48 srand srandom srand48", Contract{Effects: UsesState, Failure: CannotFail}},
		{"rand_r", Contract{Parameters: takes(updated), Result: natural, Failure: CannotFail}},

		{"acos acosf acosh acoshf asin asinf asinh asinhf atan atanf atan2 atan2f atanh atanhf cbrt cbrtf cos cosf cosh coshf " +
			"erf erff erfc erfcf exp expf exp10 exp10f exp2 exp2f expm1 expm1f hypot hypotf log logf log10 log10f " +
			"log1p log1pf log2 log2f pow powf sin sinf sinh sinhf tan tanf tanh tanhf tgamma tgammaf",
			Contract{Effects: SetsErrno, Failure: FailsOnArguments | NotesPremise}},
		{"lgamma lgammaf", Contract{Effects: SetsErrno | UsesState, Failure: FailsOnArguments | NotesPremise}}, // signgam
		{"sincos sincosf", Contract{Parameters: takes(scalar, output, output), Effects: SetsErrno, Failure: FailsOnArguments | NotesPremise}},
		{"sqrt sqrtf fmod fmodf remainder remainderf fdim fdimf nextafter nextafterf ilogb ilogbf logb logbf ldexp ldexpf ldexpl " +
			"scalbn scalbnf scalbnl", Contract{Effects: SetsErrno, Failure: FailsOnArguments}},
		{"fabs fabsf", Contract{Failure: CannotFail, Exact: true}},
		{"fabsl copysign copysignf copysignl fma fmaf fmax fmaxf fmaxl fmin fminf fminl finite finitef __finite __finitef __finitel " +
			"isnan isnanf isnanl __isnan __isnanf __isnanl isinf isinff isinfl __isinf __isinff __isinfl __signbit __signbitf __signbitl " +
			"__fpclassify __fpclassifyf __fpclassifyl ceil ceilf ceill floor floorf floorl trunc truncf truncl round roundf roundl " +
			"rint rintf rintl nearbyint nearbyintf nearbyintl lround lroundf lroundl llround llroundf llroundl lrint lrintf lrintl " +
			"llrint llrintf llrintl", Contract{Failure: CannotFail}},
		{"frexp frexpf frexpl modf modff modfl", Contract{Parameters: takes(scalar, output), Failure: CannotFail}},
		{"cabs cabsf carg cargf cexp cexpf csqrt csqrtf", Contract{Effects: SetsErrno, Failure: FailsOnArguments | NotesPremise}},
		{"creal crealf creall cimag cimagf cimagl conj conjf conjl cproj cprojf cprojl", Contract{Failure: CannotFail}},
		{"nan nanf", Contract{Parameters: takes(input), Failure: CannotFail}},
		{"fegetround", Contract{Result: natural, Failure: NotesPremise}},
		{"fesetround", Contract{Failure: FailsOnArguments}},
	}
}

// runtimeClauses are for the calls that the front end makes of operators on wide types.
func runtimeClauses() []clause {
	binary := takes(updated, input, input)
	return []clause{
		{"__lutra_int128_add __lutra_int128_subtract __lutra_int128_multiply __lutra_x87_divide", Contract{Parameters: binary, Overflows: true, Failure: CannotFail}},
		{"__lutra_int128_and __lutra_int128_or __lutra_int128_xor __lutra_x87_add __lutra_x87_subtract __lutra_x87_multiply",
			Contract{Parameters: binary, Failure: CannotFail}},
		{"__lutra_int128_divide __lutra_int128_remainder", Contract{Parameters: binary, Faults: []Kind{Division}, Overflows: true, Failure: CannotFail}},
		{"__lutra_int128_shift_left __lutra_int128_shift_right", Contract{Parameters: takes(output, input), Faults: []Kind{Shift}, Overflows: true, Failure: CannotFail}},
		{"__lutra_int128_add_wrapped __lutra_int128_subtract_wrapped __lutra_int128_multiply_wrapped",
			Contract{Parameters: takes(input, input, input), Result: truth, Failure: CannotFail}},
		{"__lutra_int128_compare __lutra_x87_compare", Contract{Parameters: takes(input, input), Result: between(0, 3), Failure: CannotFail}},
		{"__lutra_x87_from_double", Contract{Parameters: takes(output), Failure: CannotFail}},
		{"__lutra_x87_from_integer __lutra_x87_to_integer", Contract{Parameters: takes(updated, input), Failure: CannotFail}},
		{"__lutra_complex_multiply __lutra_complex_multiplyf __lutra_complex_multiplyl", Contract{Parameters: takes(output), Failure: CannotFail}},
		{"__lutra_complex_divide __lutra_complex_dividef __lutra_complex_dividel", Contract{Parameters: takes(output), Overflows: true, Failure: CannotFail}},
		{"__lutra_x87_narrow", Contract{Parameters: takes(input), Failure: CannotFail}},
	}
}
