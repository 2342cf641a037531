package semantics

import "math"

// This file has the contracts of terminals, the network, other processes, users and patterns.

// An address and its size, which a call fills in if it is asked to.
var (
	givenAddress = output.orNull()
	addressSize  = updated.orNull()
)

func terminalClauses() []clause {
	// A request may do anything with its argument, at once or later, and may open a descriptor.
	control := systemCall(Result{}, scalar, scalar).acquiring(Descriptor)
	control.Rest = Read | Write | Indirect | Copy | Optional
	changesSpeed := Contract{Parameters: takes(updated), Result: status, Effects: SetsErrno, Failure: FailsOnArguments}
	return []clause{
		{"ioctl", control},
		{"tcgetattr", systemCall(status, scalar, output)},
		{"tcsetattr", systemCall(status, scalar, scalar, input)},
		{"tcdrain tcflush tcflow tcsendbreak tcsetpgrp", systemCall(status)},
		{"tcgetpgrp", systemCall(countOrFail)},
		{"ttyname", systemCall(lent)},
		{"ttyname_r", systemCall(natural, scalar, output.upTo(3))},
		{"cfgetispeed cfgetospeed", Contract{Parameters: takes(input), Failure: CannotFail}},
		{"cfsetispeed cfsetospeed cfsetspeed", changesSpeed},
		{"cfmakeraw", Contract{Parameters: takes(updated), Failure: CannotFail}},
	}
}

func socketClauses() []clause {
	// With MSG_TRUNC, the count that is received may exceed the size.
	received, sent := output.upTo(3), input.sized(3).with(Copy).orNull()
	set, polled := updated.orNull(), updated.orNull()
	return []clause{
		{"socket epoll_create epoll_create1", systemCall(countOrFail).acquiring(Descriptor)},
		{"bind connect", systemCall(status, scalar, input.sized(3))},
		{"listen shutdown", systemCall(status)},
		{"accept accept4", systemCall(countOrFail, scalar, givenAddress, addressSize).acquiring(Descriptor)},
		{"getsockname getpeername", systemCall(status, scalar, output, updated)},
		{"setsockopt", systemCall(status, scalar, scalar, scalar, input.sized(5).with(Indirect).orNull())},
		{"getsockopt", systemCall(status, scalar, scalar, scalar, updated.with(Indirect).orNull(), updated)},
		{"recv __recv_chk", systemCall(countOrFail, scalar, received.orNull())},
		{"recvfrom", systemCall(countOrFail, scalar, received.orNull(), scalar, scalar, givenAddress, addressSize)},
		{"recvmsg", systemCall(countOrFail, scalar, updated.with(Indirect)).acquiring(Descriptor)},
		{"send", systemCall(countOrFail.atMost(3), scalar, sent)},
		{"sendto", systemCall(countOrFail.atMost(3), scalar, sent, scalar, scalar, input.sized(6).orNull())},
		{"sendmsg", systemCall(countOrFail, scalar, input.with(Indirect|Copy))},

		{"select", systemCall(countOrFail, scalar, set, set, set, updated.orNull())},
		{"pselect", systemCall(countOrFail, scalar, set, set, set, input.orNull(), input.orNull())},
		{"poll", systemCall(countOrFail, polled)},
		{"ppoll", systemCall(countOrFail, polled, scalar, input.orNull(), input.orNull())},
		// The kernel keeps the event's data, which may be a pointer, and hands it back.
		{"epoll_ctl", systemCall(status, scalar, scalar, scalar, input.with(Indirect|Keep|Copy).orNull())},
		{"epoll_wait", systemCall(countOrFail.atMost(3), scalar, output)},
	}
}

func resolverClauses() []clause {
	converts := func(result Result, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: result, Effects: SetsErrno, Failure: FailsOnArguments}
	}
	lookUp := systemCall(between(math.MinInt32, 0), input.orNull(), input.orNull(), input.orNull(), output).acquiring(Memory)
	lookUp.Failure |= FailsToAllocate
	return []clause{
		{"getaddrinfo", lookUp},
		{"freeaddrinfo", Contract{Parameters: takes(updated.with(Free | Indirect).orNull()), Failure: CannotFail}},
		{"getnameinfo", systemCall(between(math.MinInt32, 0), input.sized(2), scalar, output.upTo(4).orNull(), scalar, output.upTo(6).orNull())},
		{"gethostbyname", systemCall(lent, input)},
		{"gethostbyaddr", systemCall(lent, input.sized(2))},
		{"gai_strerror __h_errno_location", Contract{Result: lent.nonNull(), Failure: NotesPremise}},
		{"inet_pton", converts(between(-1, 1), scalar, input, output)},
		{"inet_ntop", converts(sameAs(3), scalar, input, output.upTo(4))},
		{"inet_aton", converts(truth, input, output.orNull())},
		{"inet_addr", converts(Result{}, input)},
		{"inet_ntoa", Contract{Result: lent.nonNull(), Effects: UsesState, Failure: CannotFail}},
	}
}

func childClauses() []clause {
	// Another process may write the memory that it shares with this one.
	meets := func(result Result, parameters ...Parameter) Contract {
		c := systemCall(result, parameters...)
		c.Effects |= Synchronises
		return c
	}
	process, vector := between(-1, mostProcesses), input.with(Indirect).orNull()
	listed := systemCall(between(-1, -1), input, input.orNull())
	listed.Rest = Read | Indirect | Optional
	pipes := systemCall(Result{}, input, input).acquiring(Handle)
	pipes.Failure |= FailsToAllocate
	closes := meets(countOrFail, stream.with(Free))
	closes.Effects |= UsesStream
	return []clause{
		{"fork", meets(process)},
		{"daemon", meets(status)},
		{"wait", meets(process, output.orNull())},
		{"waitpid", meets(process, scalar, output.orNull())},
		{"wait4", meets(process, scalar, output.orNull(), scalar, output.orNull())},
		{"execv execvp", systemCall(between(-1, -1), input, vector)},
		{"execve execvpe", systemCall(between(-1, -1), input, vector, vector)},
		{"execl execle execlp", listed},
		{"system", meets(countOrFail, input.orNull())},
		{"popen", pipes},
		{"pclose", closes},
	}
}

func userClauses() []clause {
	entry, text := output.with(Pass), output.upTo(4).with(Pass)
	return []clause{
		{"getpwnam getgrnam", systemCall(lent, input)},
		{"getpwuid getgrgid getpwent getgrent getlogin", systemCall(lent)},
		{"getpwnam_r getgrnam_r", systemCall(natural, input, entry, text, scalar, output)},
		{"getpwuid_r getgrgid_r", systemCall(natural, scalar, entry, text, scalar, output)},
		{"setpwent endpwent setgrent endgrent", Contract{Effects: onSystem, Failure: CannotFail}},
		{"getgroups", Contract{Parameters: takes(scalar, output.orNull()), Result: countOrFail, Effects: SetsErrno, Failure: NotesPremise}},
		{"setuid seteuid setgid setegid setreuid setregid setresuid setresgid", systemCall(status)},
		{"setgroups", systemCall(status, scalar, input.orNull())},
		{"initgroups chroot", systemCall(status, input)},
	}
}

func settingClauses() []clause {
	reports := func(result Result, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: result, Effects: onSystem, Failure: NotesPremise}
	}
	return []clause{
		{"setsid getsid getpgid", systemCall(between(-1, mostProcesses))},
		{"getpgrp", reports(between(0, mostProcesses))},
		{"setpgid setpriority", systemCall(status)},
		{"getpriority nice", systemCall(between(-20, 19))},
		{"gethostname", systemCall(status, output.upTo(2))},
		{"sethostname", systemCall(status, input.sized(2))},
		{"uname", systemCall(status, output)},
		{"clock_settime", systemCall(status, scalar, input)},
		{"settimeofday", systemCall(status, input.orNull(), input.orNull())},
		{"sync", Contract{Failure: CannotFail}},

		{"getrlimit getrlimit64", systemCall(status, scalar, output)},
		{"setrlimit setrlimit64", systemCall(status, scalar, input)},
		{"getdtablesize", reports(natural)},
		{"getrusage", reports(status, scalar, output)},
		{"times", reports(Result{}, output.orNull())},
		{"alarm", reports(Result{})},
		{"setitimer", reports(status, scalar, input.orNull(), output.orNull())},
		{"strsignal", reports(lent.nonNull())},

		{"getrandom", Contract{Parameters: takes(output.upTo(2)), Result: countOrFail.atMost(2), Effects: SetsErrno, Failure: FailsOutside}},
		{"getentropy", Contract{Parameters: takes(output.upTo(2)), Result: status, Effects: SetsErrno, Failure: FailsOutside}},
		{"arc4random arc4random_uniform", Contract{Failure: CannotFail}},
		{"arc4random_buf", Contract{Parameters: takes(output.sized(2)), Failure: CannotFail}},

		{"openlog", reports(Result{}, input.with(Keep).orNull())},
		{"setlogmask", reports(Result{})},
		{"closelog", Contract{Effects: onSystem, Failure: CannotFail}},
	}
}

func patternClauses() []clause {
	const allocates = FailsToAllocate | NotesPremise
	owner, callback := updated.with(Indirect|Free), Parameter{Use: Call | Optional}
	lists := func(result Result, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: result, Acquires: Memory, Effects: onSystem, Failure: allocates | FailsOutside}
	}
	// With GLOB_ALTDIRFUNC, glob calls the functions that its last argument holds.
	expands := lists(between(0, 3), input, scalar, callback, owner)
	expands.Effects |= RunsHandlers
	return []clause{
		{"regcomp", Contract{Parameters: takes(output, input), Result: natural, Acquires: Memory, Effects: onSystem, Failure: allocates}},
		{"regexec", Contract{Parameters: takes(updated.with(Indirect), input, scalar, updated.orNull()), Result: natural, Effects: onSystem, Failure: NotesPremise}},
		{"regerror", Contract{Parameters: takes(scalar, ignored, output.upTo(4).orNull()), Result: natural, Failure: NotesPremise}},
		{"regfree globfree globfree64", Contract{Parameters: takes(owner), Failure: CannotFail}},
		{"fnmatch", Contract{Parameters: takes(input, input), Result: between(-1, 1), Effects: SetsErrno, Failure: NotesPremise}},
		{"glob glob64", expands},
		{"scandir scandir64", lists(countOrFail, input, output, callback, callback)},
		{"alphasort alphasort64", Contract{Parameters: takes(input.with(Indirect), input.with(Indirect)), Failure: NotesPremise}},
	}
}
