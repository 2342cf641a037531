package semantics

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
)

// This file has the contracts of input and output.

func streamClauses() []clause {
	const opens = fallible | FailsToAllocate
	onFile := func(result Result, failure Failure, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: result, Effects: onStream, Failure: failure}
	}
	fortified := func(c Contract) Contract {
		c.Faults = asserts
		return c
	}
	opener := func(failure Failure, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Acquires: Handle, Effects: onSystem, Failure: failure}
	}
	line, buffer := updated.with(Indirect|Free), updated.with(Keep).orNull()
	return []clause{
		{"fopen fopen64", opener(opens, input, input)},
		{"fdopen", opener(opens, scalar, input)},
		{"tmpfile tmpfile64", opener(opens)},
		{"fmemopen", opener(FailsToAllocate, buffer.upTo(2), scalar, input)},
		{"open_memstream", opener(FailsToAllocate, output.with(Keep), output.with(Keep))},
		{"freopen freopen64", onFile(sameAs(3), fallible, input.orNull(), input, stream)},
		{"fclose", onFile(status, fallible, stream.with(Free))},
		{"fflush fflush_unlocked", onFile(status, fallible, stream.orNull())},

		{"fgetc fgetc_unlocked getc getc_unlocked _IO_getc __uflow", onFile(byteOrEOF, fallible, stream)},
		{"getchar getchar_unlocked", onFile(byteOrEOF, fallible)},
		{"ungetc", onFile(byteOrEOF, FailsToAllocate|NotesPremise, scalar, stream)},
		{"fgets fgets_unlocked", onFile(sameAs(1), fallible, output.upTo(2), scalar, stream)},
		{"__fgets_chk", fortified(onFile(sameAs(1), fallible, output.upTo(3), scalar, scalar, stream))},
		{"gets", onFile(sameAs(1), fallible, output)},
		{"fread fread_unlocked", onFile(Result{AtMost: 3}, fallible, output.upTo(3).times(2), scalar, scalar, stream)},
		{"__fread_chk", fortified(onFile(Result{AtMost: 4}, fallible, output.upTo(4).times(3), scalar, scalar, scalar, stream))},
		{"getline", Contract{Parameters: takes(line, updated, stream), Result: countOrFail, Acquires: Memory, Effects: onStream, Failure: opens}},
		{"getdelim __getdelim", Contract{Parameters: takes(line, updated, scalar, stream), Result: countOrFail, Acquires: Memory, Effects: onStream, Failure: opens}},

		{"fputc fputc_unlocked putc putc_unlocked _IO_putc", onFile(byteOrEOF, fallible, scalar, stream)},
		{"__overflow", onFile(byteOrEOF, fallible, stream)},
		{"putchar putchar_unlocked", onFile(byteOrEOF, fallible)},
		{"fputs fputs_unlocked", onFile(countOrFail, fallible, input, stream)},
		{"puts", onFile(countOrFail, fallible, input)},
		{"fwrite fwrite_unlocked", onFile(Result{AtMost: 3}, fallible, input.sized(3).times(2).with(Copy), scalar, scalar, stream)},
		{"perror", onFile(Result{}, fallible, input.orNull())},

		{"fseek fseeko fseeko64", onFile(status, fallible, stream)},
		{"ftell ftello ftello64", onFile(countOrFail, fallible, stream)},
		{"rewind", onFile(Result{}, fallible, stream)},
		{"fgetpos fgetpos64", onFile(status, fallible, stream, output)},
		{"fsetpos fsetpos64", onFile(status, fallible, stream, input)},

		{"feof feof_unlocked", Contract{Parameters: takes(input), Result: truth, Failure: NotesPremise}},
		{"ferror ferror_unlocked", Contract{Parameters: takes(updated), Result: truth, Effects: onSystem, Failure: fallible}},
		{"__fpending __freadable __freading __fwritable __fwriting", Contract{Parameters: takes(input), Result: natural, Failure: NotesPremise}},
		{"fileno fileno_unlocked", Contract{Parameters: takes(input), Result: countOrFail, Effects: SetsErrno, Failure: FailsOnArguments | NotesPremise}},
		{"clearerr clearerr_unlocked __fsetlocking", Contract{Parameters: takes(updated), Failure: NotesPremise}},
		{"flockfile funlockfile ftrylockfile", Contract{Parameters: takes(updated), Effects: Synchronises, Failure: CannotFail}},
		{"setvbuf", onFile(status, fallible, stream, buffer.sized(4))},
		{"setbuffer", onFile(Result{}, NotesPremise, stream, buffer.sized(3))},
		{"setbuf", onFile(Result{}, NotesPremise, stream, buffer)},
		{"setlinebuf", onFile(Result{}, NotesPremise, stream)},
	}
}

// What a conversion may do with its argument: %n writes, and %s takes null.
const (
	printed = Read | Write | Optional
	scanned = Write
)

// The conversions that make printf write, and scanf allocate. A match may be needless.
var (
	storesCount   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z]*[IhlLqjzZt]*[^a-zA-Z]*[hlLqjzZt]*n`) })
	allocatesText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z]*I?[^a-zA-Z]*(m|a[sS[])`) })
)

// At returns the contract of one call, narrowed by its format if that is a literal: without
// %n printf writes through no further argument, and without %ms scanf allocates nothing.
func (c *Contract) At(call *icfg.Node) *Contract {
	format, isLiteral := c.formatOf(call)
	if !isLiteral {
		return c
	}
	narrowed := *c
	switch {
	case c.Rest == printed && !storesCount().Match(format):
		narrowed.Rest &^= Write
	case c.Rest == scanned && !allocatesText().Match(format):
		narrowed.Acquires = NoResource
	}
	return &narrowed
}

// formatOf returns the format of a call, if it has one that is a literal.
func (c *Contract) formatOf(call *icfg.Node) (format []byte, isLiteral bool) {
	if c.format == 0 || c.format >= len(call.Args) {
		return nil, false
	}
	o := call.Args[c.format]
	if o.Kind != icfg.SiteAddress || !o.Site.ReadOnly || o.Site.Undefined || o.Site.Weak || o.Value > uint64(len(o.Site.Init)) {
		return nil, false
	}
	format, _, _ = bytes.Cut(o.Site.Init[o.Value:], []byte{0})
	return format, true
}

func formatClauses() []clause {
	var clauses []clause
	// family adds the functions that take their arguments directly, and those that take a va_list.
	family := func(direct, listed string, rest Use, c Contract) {
		c.format = len(c.Parameters)
		fromList := c
		c.Rest, fromList.Parameters = rest, append(slices.Clone(c.Parameters), Parameter{Use: rest | Read | Write | Indirect})
		clauses = append(clauses, clause{direct, c}, clause{listed, fromList})
	}
	toStream := func(effects Effects, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: countOrFail, Effects: onStream | effects, Failure: fallible}
	}
	complains := func(parameters ...Parameter) Contract {
		c := toStream(RunsHandlers|MayExit, parameters...)
		c.ExitsOn = 1
		return c
	}
	toMemory := func(faults []Kind, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: countOrFail, Effects: onSystem, Faults: faults, Failure: FailsOnArguments | NotesPremise}
	}
	toHeap := func(parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: countOrFail, Acquires: Memory, Effects: onSystem, Failure: FailsToAllocate | NotesPremise}
	}
	scans := func(effects Effects, failure Failure, parameters ...Parameter) Contract {
		// %ms allocates.
		return Contract{Parameters: parameters, Result: countOrFail, Acquires: Memory, Effects: effects, Failure: failure}
	}
	family("printf", "vprintf", printed, toStream(0, input))
	family("fprintf", "vfprintf", printed, toStream(0, stream, input))
	family("dprintf __printf_chk", "vdprintf __vprintf_chk", printed, toStream(0, scalar, input))
	family("__fprintf_chk", "__vfprintf_chk", printed, toStream(0, stream, scalar, input))
	family("sprintf", "vsprintf", printed, toMemory(nil, output, input))
	family("snprintf", "vsnprintf", printed, toMemory(nil, output.upTo(2).orNull(), scalar, input))
	family("__sprintf_chk", "__vsprintf_chk", printed, toMemory(asserts, output, scalar, scalar, input))
	family("__snprintf_chk", "__vsnprintf_chk", printed, toMemory(asserts, output.upTo(2).orNull(), scalar, scalar, scalar, input))
	family("asprintf", "vasprintf", printed, toHeap(output, input))
	family("__asprintf_chk", "__vasprintf_chk", printed, toHeap(output, scalar, input))
	logs := func(parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Effects: onSystem, Failure: NotesPremise}
	}
	family("syslog", "vsyslog", printed, logs(scalar, input))
	family("__syslog_chk", "__vsyslog_chk", printed, logs(scalar, scalar, input))
	family("warn warnx", "vwarn vwarnx", printed, toStream(0, input.orNull()))
	family("err errx", "verr verrx", printed, toStream(RunsHandlers|MayExit|NeverReturns, scalar, input.orNull()))
	family("error", "", printed, complains(scalar, scalar, input))
	family("error_at_line", "", printed, complains(scalar, scalar, input.with(Keep).orNull(), scalar, input))

	family("scanf __isoc99_scanf __isoc23_scanf", "vscanf __isoc99_vscanf __isoc23_vscanf", scanned, scans(onStream, fallible, input))
	family("fscanf __isoc99_fscanf __isoc23_fscanf", "vfscanf __isoc99_vfscanf __isoc23_vfscanf", scanned, scans(onStream, fallible, stream, input))
	family("sscanf __isoc99_sscanf __isoc23_sscanf", "vsscanf __isoc99_vsscanf __isoc23_vsscanf", scanned,
		scans(onSystem, FailsOnArguments|NotesPremise, input, input))
	return clauses
}

// systemCall is the contract of a call to the kernel.
func systemCall(result Result, parameters ...Parameter) Contract {
	return Contract{Parameters: parameters, Result: result, Effects: onSystem, Failure: fallible}
}

func (c Contract) acquiring(r Resource) Contract {
	c.Acquires = r
	return c
}

func (c Contract) asserting() Contract {
	c.Faults = asserts
	return c
}

func descriptorClauses() []clause {
	transferred := countOrFail.atMost(3)
	reads, control := systemCall(transferred, scalar, output.upTo(3)), systemCall(Result{}, scalar, scalar).acquiring(Descriptor)
	fortified := reads
	fortified.Faults, control.Rest = asserts, Read|Write|Optional
	return []clause{
		{"read pread pread64", reads},
		{"__read_chk", fortified},
		{"write pwrite pwrite64", systemCall(transferred, scalar, input.sized(3).with(Copy))},
		{"readv", systemCall(countOrFail, scalar, updated.with(Indirect).orNull())},
		{"writev", systemCall(countOrFail, scalar, input.with(Indirect|Copy).orNull())},
		{"futimes futimens", systemCall(status, scalar, input.orNull())},
		{"fpathconf", systemCall(countOrFail)},
		{"lseek lseek64", systemCall(Result{})},
		{"close fsync fdatasync ftruncate ftruncate64 fchmod fchown fchdir flock lockf lockf64", systemCall(status)},
		{"dup dup2 dup3", systemCall(countOrFail).acquiring(Descriptor)},
		{"pipe pipe2", systemCall(status, output).acquiring(Descriptor)},
		{"fcntl fcntl64", control},
		{"fstat fstat64", systemCall(status, scalar, output)},
		{"isatty", Contract{Result: truth, Effects: onSystem, Failure: NotesPremise}},
		{"posix_fadvise", Contract{Result: natural, Effects: onSystem, Failure: FailsOnArguments | NotesPremise}},
	}
}

func pathClauses() []clause {
	return []clause{
		{"open open64 creat creat64", systemCall(countOrFail, input).acquiring(Descriptor)},
		{"openat openat64", systemCall(countOrFail, scalar, input).acquiring(Descriptor)},
		{"access euidaccess chdir chmod lchmod chown lchown truncate truncate64 mkdir mkfifo mknod remove rmdir unlink", systemCall(status, input)},
		{"faccessat fchmodat fchownat mkdirat mkfifoat mknodat unlinkat", systemCall(status, scalar, input)},
		{"__open_2 __open64_2", systemCall(countOrFail, input).acquiring(Descriptor).asserting()},
		{"__openat_2 __openat64_2", systemCall(countOrFail, scalar, input).acquiring(Descriptor).asserting()},
		{"utime utimes lutimes", systemCall(status, input, input.orNull())},
		{"utimensat", systemCall(status, scalar, input, input.orNull())},
		{"pathconf", systemCall(countOrFail, input)},
		{"link symlink rename", systemCall(status, input, input)},
		{"linkat renameat", systemCall(status, scalar, input, scalar, input)},
		{"symlinkat", systemCall(status, input, scalar, input)},
		{"stat stat64 lstat lstat64", systemCall(status, input, output)},
		{"fstatat fstatat64", systemCall(status, scalar, input, output)},
		{"readlink", systemCall(countOrFail.atMost(3), input, output.upTo(3))},
		{"readlinkat", systemCall(countOrFail.atMost(4), scalar, input, output.upTo(4))},
		{"umask", Contract{Result: between(0, 0o777), Effects: UsesState, Failure: NotesPremise}},

		{"getcwd", systemCall(within(1), output.sized(2).orNull()).acquiring(Memory)},
		{"get_current_dir_name", systemCall(Result{}).acquiring(Memory)},
		{"realpath", systemCall(within(2), input, output.orNull()).acquiring(Memory)},
		{"canonicalize_file_name", systemCall(Result{}, input).acquiring(Memory)},
		{"mkstemp mkstemp64 mkstemps mkstemps64 mkostemp mkostemp64 mkostemps mkostemps64", systemCall(countOrFail, updated).acquiring(Descriptor)},
		{"mkdtemp", systemCall(sameAs(1), updated)},
		{"tmpnam", systemCall(within(1).orLent(), updated.orNull())},

		{"opendir", systemCall(Result{}, input).acquiring(Handle)},
		{"fdopendir", systemCall(Result{}).acquiring(Handle)},
		{"readdir readdir64", systemCall(within(1).orLent(), stream)},
		{"closedir", systemCall(status, stream.with(Free))},
		{"rewinddir", Contract{Parameters: takes(stream), Effects: onSystem, Failure: CannotFail}},
		{"dirfd", Contract{Parameters: takes(input), Result: natural, Failure: NotesPremise}},
	}
}
