package replay

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lutra/lutra/symbolic"
)

//go:embed runtime/schedule.c
var scheduleRuntime string

// wrapped are the functions that runtime/schedule.c stands before.
const wrapped = `abort __assert_fail pthread_create pthread_join pthread_exit pthread_once
	pthread_mutex_lock pthread_mutex_trylock pthread_mutex_timedlock pthread_mutex_unlock
	pthread_spin_lock pthread_spin_trylock pthread_spin_unlock
	pthread_rwlock_rdlock pthread_rwlock_tryrdlock pthread_rwlock_timedrdlock
	pthread_rwlock_wrlock pthread_rwlock_trywrlock pthread_rwlock_timedwrlock pthread_rwlock_unlock
	pthread_cond_wait pthread_cond_timedwait pthread_cond_signal pthread_cond_broadcast
	pthread_barrier_init pthread_barrier_wait sem_wait sem_trywait sem_timedwait sem_post
	thrd_create thrd_join thrd_exit call_once mtx_lock mtx_trylock mtx_timedlock mtx_unlock
	cnd_wait cnd_timedwait cnd_signal cnd_broadcast`

func scheduleFlags() []string {
	return []string{"-pthread", "-Wl,--wrap=" + strings.Join(strings.Fields(wrapped), ",--wrap=")}
}

// scheduleMacros are the settings of runtime/schedule.c for a build.
func (c *Config) scheduleMacros() (flags []string) {
	if c.Deadlocks {
		flags = append(flags, "-DLUTRA_DEADLOCKS=1")
	}
	if c.LockMisuse {
		flags = append(flags, "-DLUTRA_MISUSE=1")
	}
	return flags
}

const scheduleHead = `
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#ifndef LUTRA_DEADLOCKS
#define LUTRA_DEADLOCKS 0
#endif
#ifndef LUTRA_MISUSE
#define LUTRA_MISUSE 0
#endif

static const struct turn {
  int thread, syncs, times_out;
} turns[] = {
`

// mostThreads is MOST_THREADS of runtime/schedule.c.
const mostThreads = 1 << 15

// writeSchedule adds to a harness the part that forces a schedule.
func writeSchedule(out io.Writer, schedule []symbolic.Turn) {
	fmt.Fprint(out, scheduleHead)
	for _, t := range schedule {
		timesOut := 0
		if t.Wake == symbolic.WakesOnTimeout {
			timesOut = 1
		}
		if 0 <= t.Thread && t.Thread < mostThreads {
			fmt.Fprintf(out, "  {%d, %d, %d},\n", t.Thread, t.Syncs, timesOut)
		}
	}
	fmt.Fprint(out, "  {0},\n};\n\n", scheduleRuntime)
}

// FindRaces builds the program again, since ThreadSanitizer cannot share one with the other sanitizers,
// and runs it on a witness. The outcome has no faults but data races.
func FindRaces(ctx context.Context, config Config, w *Witness) (outcome *Outcome, err error) {
	config.Races, config.Uninitialised = true, false
	p, err := Build(ctx, config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	if outcome, err = p.Run(ctx, w, nil, nil); err == nil {
		outcome.Faults = slices.DeleteFunc(outcome.Faults, func(f Fault) bool { return !slices.Contains(f.Kinds, string(symbolic.DataRace)) })
	}
	return outcome, err
}

// parseRace reads the report of ThreadSanitizer that begins some lines. It gives a fault for each of the two accesses.
func parseRace(lines []string) (faults []Fault) {
	for i, line := range lines[1:] {
		if strings.HasPrefix(line, "SUMMARY") || len(faults) == 2 {
			break
		}
		if !strings.Contains(line, " of size ") || !strings.Contains(line, " by ") {
			continue
		}
		stack := firstStack(lines[1+i:])
		// Its frames are as in "#0 add /src/a.c:4:8 (program+0x4012ab)".
		for j, frame := range stack {
			number, rest, _ := strings.Cut(frame, " ")
			if end := strings.LastIndex(rest, " ("); end >= 0 {
				rest = rest[:end]
			}
			stack[j] = number + " 0 in " + strings.TrimSuffix(rest, " <null>")
		}
		faults = append(faults, locate(Fault{Kinds: []string{string(symbolic.DataRace)}, Seen: "data race"}, stack))
	}
	return faults
}
