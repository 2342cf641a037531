package semantics

// This file has the contracts of pthreads and of C11's threads.

func threadClauses() []clause {
	routine, handed := Parameter{Use: Call | Keep}, Parameter{Use: Keep | Pass | Optional}
	deadlocks := []Kind{Deadlock}
	const starts, onThreads = UsesState | SetsErrno | RunsHandlers | Synchronises, UsesState | Synchronises
	return []clause{
		{"pthread_create", Contract{Parameters: takes(output, input.orNull(), routine, handed), Result: natural, Effects: starts, Failure: FailsOutside}},
		{"thrd_create", Contract{Parameters: takes(output, routine, handed), Result: natural, Effects: starts, Failure: FailsOutside}},
		{"pthread_join thrd_join", Contract{Parameters: takes(scalar, output.orNull()), Result: natural, Effects: onThreads, Failure: FailsOnArguments | NotesPremise}},
		{"pthread_detach thrd_detach", Contract{Result: natural, Effects: UsesState, Failure: FailsOnArguments | NotesPremise}},
		{"pthread_exit", Contract{Parameters: takes(handed), Effects: onThreads | RunsHandlers | MayExit | NeverReturns, Failure: NotesPremise}},
		{"thrd_exit", Contract{Effects: onThreads | RunsHandlers | MayExit | NeverReturns, Failure: NotesPremise}},
		{"pthread_self thrd_current", Contract{Failure: NotesPremise}},
		{"pthread_equal thrd_equal", Contract{Result: truth, Failure: CannotFail, Exact: true}},
		{"sched_yield pthread_yield", Contract{Result: zero, Effects: Synchronises, Failure: CannotFail}},
		{"thrd_yield", Contract{Effects: Synchronises, Failure: CannotFail}},
		{"thrd_sleep", Contract{Parameters: takes(input, output.orNull()), Effects: onSystem | Synchronises, Failure: FailsOutside | NotesPremise}},
		{"__lutra_cleanup_push", Contract{Parameters: takes(output.with(Keep), routine, handed), Effects: UsesState, Failure: CannotFail}},
		{"__lutra_cleanup_pop", Contract{Parameters: takes(input), Effects: UsesState | RunsHandlers, Failure: CannotFail}},
		{"pthread_once call_once", Contract{Parameters: takes(updated, Parameter{Use: Call}), Result: zero, Effects: onThreads, Faults: deadlocks, Failure: CannotFail}},

		{"pthread_key_create tss_create", Contract{Parameters: takes(output, routine.orNull()), Result: natural, Effects: UsesState, Failure: NotesPremise}},
		{"pthread_key_delete tss_delete", Contract{Result: natural, Effects: UsesState, Failure: NotesPremise}},
		{"pthread_setspecific tss_set", Contract{Parameters: takes(scalar, handed), Result: natural, Effects: UsesState, Failure: NotesPremise}},
		{"pthread_getspecific tss_get", Contract{Result: lent, Effects: UsesState, Failure: NotesPremise}},

		{"pthread_attr_init pthread_attr_destroy pthread_attr_setdetachstate pthread_attr_setguardsize pthread_attr_setscope " +
			"pthread_mutexattr_init pthread_mutexattr_destroy pthread_mutexattr_settype pthread_condattr_init pthread_condattr_destroy pthread_condattr_setclock " +
			"pthread_rwlockattr_init pthread_rwlockattr_destroy pthread_barrierattr_init pthread_barrierattr_destroy",
			Contract{Parameters: takes(updated), Result: natural, Failure: FailsOnArguments}},
		{"pthread_attr_getdetachstate pthread_mutexattr_gettype", Contract{Parameters: takes(input, output), Result: zero, Failure: CannotFail}},
		{"pthread_attr_setstacksize", Contract{Parameters: takes(updated), Result: natural, Failure: FailsOnArguments | NotesPremise}},
		{"pthread_attr_getstacksize", Contract{Parameters: takes(input, output), Result: zero, Failure: NotesPremise}},
		{"pthread_setname_np", Contract{Parameters: takes(scalar, input), Result: natural, Effects: SetsErrno, Failure: FailsOnArguments}},
		{"prctl", Contract{Parameters: takes(scalar, updated.with(Indirect|Keep).orNull()), Rest: Read | Write | Indirect | Keep | Optional, Effects: onSystem, Failure: FailsOnArguments}},
		{"pthread_setcancelstate pthread_setcanceltype", Contract{Parameters: takes(scalar, output.orNull()), Result: natural, Effects: UsesState, Failure: NotesPremise}},
	}
}

func lockClauses() []clause {
	misuse, either := []Kind{LockMisuse}, []Kind{Deadlock, LockMisuse}
	on := func(effects Effects, faults []Kind, parameters ...Parameter) Contract {
		return Contract{Parameters: parameters, Result: natural, Effects: effects, Faults: faults, Failure: FailsOnArguments}
	}
	timed := func(c Contract) Contract {
		c.Parameters, c.Effects, c.Failure = append(c.Parameters, input), c.Effects|UsesState, NotesPremise
		return c
	}
	semaphore := func(effects Effects, faults []Kind, parameters ...Parameter) Contract {
		c := on(effects|SetsErrno, faults, parameters...)
		c.Result = status
		return c
	}
	queued := updated.with(Indirect) // it lists the threads that wait
	const waits = UsesState | Synchronises
	return []clause{
		{"pthread_mutex_init pthread_cond_init pthread_rwlock_init pthread_barrier_init", on(0, nil, output, input.orNull())},
		{"pthread_spin_init mtx_init cnd_init", on(0, nil, output)},
		{"pthread_mutex_destroy pthread_spin_destroy pthread_cond_destroy pthread_rwlock_destroy pthread_barrier_destroy mtx_destroy cnd_destroy", on(0, nil, updated)},
		{"pthread_mutex_lock pthread_spin_lock mtx_lock", on(Synchronises, either, updated)},
		{"pthread_mutex_timedlock mtx_timedlock", timed(on(Synchronises, either, updated))},
		{"pthread_mutex_trylock pthread_spin_trylock mtx_trylock", on(Synchronises, nil, updated)},
		{"pthread_mutex_unlock pthread_spin_unlock mtx_unlock", on(0, misuse, updated)},

		{"pthread_rwlock_rdlock pthread_rwlock_wrlock", on(waits, either, updated)},
		{"pthread_rwlock_timedrdlock pthread_rwlock_timedwrlock", timed(on(waits, either, updated))},
		{"pthread_rwlock_tryrdlock pthread_rwlock_trywrlock", on(waits, nil, updated)},
		{"pthread_rwlock_unlock", on(UsesState, misuse, updated)},

		{"pthread_cond_wait cnd_wait", on(waits, either, queued, updated)},
		{"pthread_cond_timedwait cnd_timedwait", timed(on(waits, either, queued, updated))},
		{"pthread_cond_signal pthread_cond_broadcast cnd_signal cnd_broadcast", on(UsesState, nil, queued)},
		{"pthread_barrier_wait", Contract{Parameters: takes(queued), Result: status, Effects: waits, Faults: []Kind{Deadlock}, Failure: NotesPremise}},

		{"sem_init", semaphore(0, nil, output)},
		{"sem_destroy sem_post", semaphore(0, nil, updated)},
		{"sem_getvalue", semaphore(Synchronises, nil, input, output)},
		{"sem_wait", semaphore(Synchronises, []Kind{Deadlock}, updated)},
		{"sem_trywait", semaphore(Synchronises, nil, updated)},
		{"sem_timedwait", timed(semaphore(Synchronises, []Kind{Deadlock}, updated))},
	}
}
