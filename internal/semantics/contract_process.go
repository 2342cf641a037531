package semantics

// This file has the contracts of the process, its surroundings and its harness.

func processClauses() []clause {
	const exits = UsesState | MayExit | NeverReturns
	handler, context := Parameter{Use: Call | Keep}, Parameter{Use: Keep | Pass | Optional}
	delivers := func(parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: status, Effects: onSystem | RunsHandlers | MayExit, Faults: []Kind{Abort}, Failure: FailsOnArguments | NotesPremise}
	}
	installs := func(result Result, parameters ...Parameter) Contract {
		c := delivers(parameters...) // from then on, the handler may run at any time
		c.Result = result
		return c
	}
	options := updated.with(Indirect | Keep)
	return []clause{
		{"exit quick_exit", Contract{Effects: exits | RunsHandlers, Failure: NotesPremise}},
		{"__lutra_leave", Contract{Effects: exits | RunsHandlers, Failure: CannotFail}},
		{"_exit _Exit", Contract{Effects: MayExit | NeverReturns, Failure: CannotFail, Exact: true}},
		{"abort", Contract{Effects: UsesState | RunsHandlers | NeverReturns, Faults: []Kind{Abort}, Failure: CannotFail, Exact: true}},
		{"__assert __assert_fail __assert_func __assert_perror_fail reach_error __VERIFIER_error", Contract{Effects: NeverReturns, Faults: asserts, Failure: CannotFail, Exact: true}},
		{"assert", Contract{Faults: asserts, Failure: CannotFail, Exact: true}},
		{"atexit at_quick_exit on_exit __cxa_atexit", Contract{Parameters: takes(handler, context), Result: status, Effects: onSystem, Faults: asserts, Failure: FailsToAllocate | NotesPremise}},
		{"__errno_location", Contract{Result: lent.nonNull(), Failure: CannotFail, Exact: true}},
		{"__lutra_argv", Contract{Parameters: takes(output), Result: lent.nonNull(), Effects: UsesState, Failure: NotesPremise}},
		{"__lutra_envp", Contract{Result: lent.nonNull(), Failure: NotesPremise}},

		{"longjmp _longjmp __longjmp_chk", Contract{Parameters: takes(input), Effects: NeverReturns, Failure: CannotFail}},
		{"siglongjmp", Contract{Parameters: takes(input), Effects: onSystem | RunsHandlers | MayExit | NeverReturns, Faults: []Kind{Abort}, Failure: CannotFail}},
		{"__lutra_save_mask", Contract{Parameters: takes(output), Effects: UsesState, Failure: CannotFail}},

		{"getenv secure_getenv", Contract{Parameters: takes(input), Result: lent, Failure: NotesPremise}},
		{"setenv", Contract{Parameters: takes(input, input), Result: status, Effects: onSystem, Failure: FailsToAllocate | NotesPremise}},
		{"putenv", Contract{Parameters: takes(input.with(Keep)), Result: status, Effects: onSystem, Failure: FailsToAllocate}},
		{"unsetenv", Contract{Parameters: takes(input), Result: status, Effects: onSystem, Failure: FailsOnArguments}},
		{"clearenv", Contract{Result: zero, Effects: UsesState, Failure: CannotFail}},
		{"getopt __posix_getopt getopt_long getopt_long_only", Contract{
			Parameters: takes(scalar, options, input, updated.with(Indirect).orNull(), output.orNull()), Effects: onStream, Failure: NotesPremise,
		}},

		{"getpid", Contract{Result: between(1, mostProcesses), Effects: UsesState, Failure: CannotFail}},
		{"getppid", Contract{Result: between(0, mostProcesses), Failure: CannotFail}},
		{"getuid geteuid getgid getegid", Contract{Failure: NotesPremise}},
		{"getpagesize", Contract{Result: natural, Failure: CannotFail}},
		{"sysconf", Contract{Effects: SetsErrno, Failure: NotesPremise}},

		{"signal __sysv_signal", installs(lent, scalar, handler.orNull())},
		{"sigaction", installs(status, scalar, input.with(Indirect|Call|Keep).orNull(), output.orNull())},
		{"raise kill", delivers()},
		{"sigprocmask", delivers(scalar, input.orNull(), output.orNull())},
		{"sigpending", Contract{Parameters: takes(output), Result: status, Effects: onSystem, Failure: NotesPremise}},
		{"sigemptyset sigfillset", Contract{Parameters: takes(output), Result: status, Effects: SetsErrno, Failure: CannotFail}},
		{"sigaddset sigdelset", Contract{Parameters: takes(updated), Result: status, Effects: SetsErrno, Failure: FailsOnArguments}},
		{"sigismember", Contract{Parameters: takes(input), Result: between(-1, 1), Effects: SetsErrno, Failure: FailsOnArguments}},
	}
}

// mostProcesses is Linux's PID_MAX_LIMIT.
const mostProcesses = 1 << 22

func timeClauses() []clause {
	const inZone = FailsOnArguments | NotesPremise
	reads := func(result Result, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: result, Effects: onSystem, Failure: NotesPremise}
	}
	converts := func(result Result, failure Failure, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: result, Effects: onSystem, Failure: failure}
	}
	return []clause{
		{"time", reads(Result{}, output.orNull())},
		{"clock", converts(Result{}, CannotFail)},
		{"gettimeofday", reads(status, output.orNull(), output.orNull())},
		{"clock_gettime", reads(status, scalar, output)},
		{"timespec_get", reads(natural, output)},
		{"difftime", Contract{Failure: CannotFail}},
		{"sleep", converts(Result{AtMost: 1}, fallible)},
		{"usleep", converts(status, fallible)},
		{"nanosleep", converts(status, fallible, input, output.orNull())},

		{"tzset", reads(Result{})},
		{"gmtime", converts(lent, FailsOnArguments, input)},
		{"gmtime_r", converts(sameAs(2), FailsOnArguments, input, output)},
		{"localtime asctime ctime", converts(lent, inZone, input)},
		{"localtime_r asctime_r ctime_r", converts(sameAs(2), inZone, input, output)},
		{"timegm", converts(Result{}, FailsOnArguments, updated)},
		{"mktime", converts(Result{}, inZone, updated)},
		{"strptime", converts(within(1), inZone, input, input, updated)},
		{"strftime", converts(natural.atMost(2), inZone, output.upTo(2), scalar, input, input.with(Indirect))},
	}
}

func localeClauses() []clause {
	const copies = FailsToAllocate | NotesPremise
	text := input.orNull()
	translates := func(result Result, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: result.orLent(), Failure: NotesPremise}
	}
	return []clause{
		{"setlocale", Contract{Parameters: takes(scalar, text), Result: lent, Effects: onSystem, Failure: FailsOnArguments | NotesPremise}},
		{"localeconv", Contract{Result: lent.nonNull(), Effects: UsesState, Failure: NotesPremise}},
		{"nl_langinfo", Contract{Result: lent.nonNull(), Failure: NotesPremise}},
		{"newlocale", Contract{Parameters: takes(scalar, input, updated.with(Free).orNull()), Result: within(3).orLent(), Acquires: Handle, Effects: onSystem, Failure: copies}},
		{"duplocale", Contract{Parameters: takes(input), Result: lent, Acquires: Handle, Effects: onSystem, Failure: copies}},
		{"freelocale", Contract{Parameters: takes(input.with(Free)), Failure: CannotFail}},
		{"uselocale", Contract{Parameters: takes(text.with(Keep)), Result: lent.nonNull(), Effects: UsesState, Failure: NotesPremise}},

		{"gettext", translates(within(1), text)},
		{"dgettext dcgettext", translates(within(2), text, text)},
		{"ngettext", translates(within(1, 2), text, text)},
		{"dngettext dcngettext", translates(within(2, 3), text, text, text)},
		{"textdomain", Contract{Parameters: takes(text), Result: lent, Effects: onSystem, Failure: copies}},
		{"bindtextdomain bind_textdomain_codeset", Contract{Parameters: takes(text, text), Result: lent, Effects: onSystem, Failure: copies}},
	}
}

func harnessClauses() []clause {
	label := input.orNull()
	return []clause{
		{"lutra_symbolic klee_make_symbolic", Contract{Parameters: takes(output.sized(2), scalar, label), Failure: CannotFail}},
		{"__VERIFIER_nondet_memory", Contract{Parameters: takes(output.sized(2)), Failure: CannotFail, Exact: true}},
		{"lutra_assume klee_assume __VERIFIER_assume __VERIFIER_atomic_begin __VERIFIER_atomic_end " +
			"__VERIFIER_nondet__Bool __VERIFIER_nondet_bool __VERIFIER_nondet_char __VERIFIER_nondet_schar __VERIFIER_nondet_uchar " +
			"__VERIFIER_nondet_unsigned_char __VERIFIER_nondet_short __VERIFIER_nondet_ushort __VERIFIER_nondet_int __VERIFIER_nondet_uint " +
			"__VERIFIER_nondet_unsigned __VERIFIER_nondet_unsigned_int __VERIFIER_nondet_long __VERIFIER_nondet_ulong " +
			"__VERIFIER_nondet_unsigned_long __VERIFIER_nondet_longlong __VERIFIER_nondet_ulonglong __VERIFIER_nondet_int128 " +
			"__VERIFIER_nondet_uint128 __VERIFIER_nondet_size_t __VERIFIER_nondet_loff_t __VERIFIER_nondet_sector_t " +
			"__VERIFIER_nondet_pthread_t __VERIFIER_nondet_u8 __VERIFIER_nondet_u16 __VERIFIER_nondet_u32 __VERIFIER_nondet_u64 " +
			"__VERIFIER_nondet_float __VERIFIER_nondet_double __VERIFIER_nondet_pointer __VERIFIER_nondet_pchar",
			Contract{Failure: CannotFail, Exact: true}},
		{"klee_int", Contract{Parameters: takes(label), Failure: CannotFail}},
		{"klee_range", Contract{Parameters: takes(scalar, scalar, label), Faults: asserts, Failure: CannotFail}},
		{"klee_assert", Contract{Faults: asserts, Failure: CannotFail, Exact: true}},
		{"klee_abort klee_assert_fail klee_report_error", Contract{Effects: NeverReturns, Faults: asserts, Failure: CannotFail, Exact: true}},
		{"klee_silent_exit", Contract{Effects: MayExit | NeverReturns, Failure: CannotFail}},
		{"klee_check_memory_access", Contract{Parameters: takes(input.sized(2)), Failure: CannotFail}},
		{"klee_get_obj_size", Contract{Parameters: takes(input), Result: natural, Failure: CannotFail}},
		{"klee_is_symbolic", Contract{Result: truth, Failure: NotesPremise}},
		{"klee_choose klee_get_value_i32 klee_get_value_i64 klee_get_valuel klee_get_valuell klee_get_valuef klee_get_valued klee_get_errno " +
			"klee_is_replay klee_set_forking klee_prefer_cex klee_posix_prefer_cex klee_mark_global klee_define_fixed_object klee_print_expr " +
			"klee_print_range klee_warning klee_warning_once klee_stack_trace klee_open_merge klee_close_merge", Contract{Failure: CannotFail}},
	}
}
