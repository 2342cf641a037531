package memlimit

import (
	"context"
	"errors"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// ErrExceeded is the cause with which a context ends at its memory limit.
var ErrExceeded = errors.New("the memory limit was reached")

// open has the accounts of the tasks that are under way. Memory belongs to the process,
// so this cannot be otherwise than global.
var open = struct {
	sync.Mutex
	accounts map[*Account]struct{}
	count    atomic.Int64 // of accounts, to read without the lock
}{accounts: map[*Account]struct{}{}}

// Account is the memory of one task. It is safe for concurrent use.
type Account struct {
	base int64 // what was in use at the start, and was no task's
	// isWhole says that the task has the process to itself, and answers for all of it.
	isWhole  bool
	estimate atomic.Int64
	queries  queries
	stop     context.CancelCauseFunc // of Watch
}

// leastEstimate is the estimate of a task that holds next to nothing.
const leastEstimate = 1 << 20

type (
	accountKey struct{}
	processKey struct{} // marks the context of WatchProcess
)

// Open starts the account of a task, which the caller must close. The task's queries find
// it through the context.
func Open(ctx context.Context) (context.Context, *Account) {
	a, now := &Account{isWhole: ctx.Value(processKey{}) != nil}, InUse()
	a.estimate.Store(leastEstimate)
	open.Lock()
	defer open.Unlock()
	a.base = now
	total := totalEstimate()
	for other := range open.accounts {
		a.base -= other.share(now, total)
	}
	open.accounts[a] = struct{}{}
	open.count.Store(int64(len(open.accounts)))
	return context.WithValue(ctx, accountKey{}, a), a
}

// Close ends the account.
func (a *Account) Close() {
	open.Lock()
	defer open.Unlock()
	delete(open.accounts, a)
	open.count.Store(int64(len(open.accounts)))
	if a.stop != nil {
		a.stop(nil)
	}
}

// Keep says that the task's memory outlives it, as a loaded program does, and so is not
// the growth of the tasks that go on.
func (a *Account) Keep() {
	used := a.Used()
	open.Lock()
	defer open.Unlock()
	for other := range open.accounts {
		other.base += used
	}
}

// IsShared reports whether other tasks are under way. Only then does an estimate matter.
func (a *Account) IsShared() bool { return !a.isWhole && open.count.Load() > 1 }

// Estimate changes by some bytes what the task thinks that it holds.
func (a *Account) Estimate(change int64) { a.estimate.Add(change) }

// Used returns the task's share of the growth. It includes garbage, unless a collection
// has just ended.
func (a *Account) Used() int64 {
	now := InUse()
	if a.isWhole {
		return now
	}
	open.Lock()
	defer open.Unlock()
	return a.share(now, totalEstimate())
}

// Native returns the task's share of the memory of native libraries, which holds no garbage.
func (a *Account) Native() int64 {
	bytes := nativeBytes()
	if bytes == 0 || a.isWhole {
		return bytes
	}
	open.Lock()
	defer open.Unlock()
	return int64(float64(bytes) * a.part(totalEstimate()))
}

func (a *Account) part(totalEstimate int64) float64 {
	return min(float64(a.weight())/float64(totalEstimate), 1)
}

func (a *Account) weight() int64 { return a.estimate.Load() + a.queries.estimate() }

func totalEstimate() (total int64) {
	for a := range open.accounts {
		total += a.weight()
	}
	return total
}

func (a *Account) share(inUse, totalEstimate int64) int64 {
	return int64(float64(max(inUse-a.base, 0)) * a.part(totalEstimate))
}

// native reports the memory of a C library, once one is loaded.
var native atomic.Pointer[func() int64]

// CountNative makes the bytes that a C library reports count as memory in use.
func CountNative(bytes func() int64) { native.Store(&bytes) }

func nativeBytes() int64 {
	if bytes := native.Load(); bytes != nil {
		return (*bytes)()
	}
	return 0
}

// InUse returns the bytes of the process's Go heap, garbage included, and of its native
// libraries.
func InUse() int64 { return metric("/memory/classes/heap/objects:bytes") + nativeBytes() }

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
