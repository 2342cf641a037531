package semantics

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Two accesses by different threads conflict if they share a byte and their order may matter. They
// are a data race if they conflict, neither happens before the other, and one is plain.

// Sharing says how an access bears on those of other threads.
type Sharing uint8

// The kinds of sharing. The first five are those that a step of synchronisation can have, and
// <lutra/threads.h> repeats their values.
const (
	Unshared Sharing = iota
	// Claims takes a lock, or joins a thread. Only the order among claims matters, since a claim
	// can follow nothing but a release.
	Claims
	// Releases gives up a lock that the thread holds.
	Releases
	AtomicWrite
	AtomicRead
	// Peeks reads what no step of synchronisation changes for this thread, such as a mutex's kind.
	Peeks
	PlainRead
	PlainWrite
)

// conflicts gives, for each kind, the set of those that it conflicts with. It is symmetric.
var conflicts = [...]uint8{
	Claims:      1<<Claims | 1<<AtomicWrite | 1<<AtomicRead | 1<<PlainRead | 1<<PlainWrite,
	Releases:    1<<AtomicWrite | 1<<PlainRead | 1<<PlainWrite,
	AtomicWrite: 1<<Claims | 1<<Releases | 1<<AtomicWrite | 1<<AtomicRead | 1<<PlainRead | 1<<PlainWrite,
	AtomicRead:  1<<Claims | 1<<AtomicWrite | 1<<PlainWrite,
	Peeks:       1 << PlainWrite,
	PlainRead:   1<<Claims | 1<<Releases | 1<<AtomicWrite | 1<<PlainWrite,
	PlainWrite:  1<<Claims | 1<<Releases | 1<<AtomicWrite | 1<<AtomicRead | 1<<Peeks | 1<<PlainRead | 1<<PlainWrite,
}

// ConflictsWith reports whether the order of two such accesses to one byte may matter.
func (s Sharing) ConflictsWith(other Sharing) bool { return conflicts[s]&(1<<other) != 0 }

// RacesWith reports whether two such accesses to one byte are a data race, unless they are ordered.
func (s Sharing) RacesWith(other Sharing) bool {
	return s.ConflictsWith(other) && (s.isPlain() || other.isPlain())
}

// Covers reports whether s conflicts and races with all that another does.
func (s Sharing) Covers(other Sharing) bool {
	return conflicts[other]&^conflicts[s] == 0 && (s.isPlain() || !other.isPlain())
}

func (s Sharing) isPlain() bool { return s == PlainRead || s == PlainWrite }

// IsRead reports whether the access changes nothing.
func (s Sharing) IsRead() bool { return s == AtomicRead || s == Peeks || s == PlainRead }

// SharingOf returns that of an access of memory.
func SharingOf(mode Mode, atomic bool) Sharing {
	switch writes := mode == Writes || mode == Frees; {
	case writes && atomic:
		return AtomicWrite
	case writes:
		return PlainWrite
	case atomic:
		return AtomicRead
	}
	return PlainRead
}

// IsSynchronised reports whether n is a model's access to the inside of a lock or its kin. The
// model's steps of synchronisation account for it, so it conflicts with nothing itself.
func IsSynchronised(n *icfg.Node) bool { return n.Atomic && n.Func.Model }

// unlocked names the variables of the models whose counterparts in glibc have no lock, so that
// strtok, gmtime, ctime, drand48, getopt, getpwnam and their kin race with themselves.
var unlocked = []string{"token_rest", "shared_date", "shared_text", "state48", "optind", "optarg", "pw_entry", "gr_entry"}

// IsLockedByLibrary reports whether the C library takes a lock for an object, so that its accesses
// count as atomic. It does for most that are its own, as a FILE is, and for none that it made for
// the program. calls are those that enclosed the allocation, innermost first.
func IsLockedByLibrary(site *icfg.Site, calls []*icfg.Node) bool {
	if site == nil || !site.Model {
		return false
	}
	if site.Storage != icfg.Heap {
		return !slices.Contains(unlocked, site.Name)
	}
	first := slices.IndexFunc(calls, func(n *icfg.Node) bool { return !n.Func.Model })
	if first < 0 {
		return false // the start-up code made it
	}
	called := calls[first].Callee()
	if first > 0 {
		called = calls[first-1].Func
	}
	c := ContractOf(called)
	return c != nil && c.Acquires != Memory && c.Acquires != Mapping
}

// SyncWordSize is the size of the words that Await, Acquire, Release and EndThread take.
const SyncWordSize = 4

// The operands of the primitive Await.
const (
	AwaitObject = iota
	awaitHow
	AwaitWord
	AwaitLow
	AwaitHigh
)

// Sync is the operand "how" of Await: a Sharing of its object, and some of the flags below.
type Sync uint8

// The flags, which <lutra/threads.h> repeats.
const (
	// MayWake lets the wait end for no reason, and MayTimeOut because its time is up.
	MayWake Sync = 8 << iota
	MayTimeOut
	// Joins waits for a thread to end.
	Joins
	// Yields asks that other threads run first.
	Yields
	// Counted marks a step at which a native run can be made to switch.
	Counted
)

// SyncAt returns the flags of n, which are zero unless it is an Await.
func SyncAt(n *icfg.Node) Sync {
	if !n.Is(icfg.Await) {
		return 0
	}
	return Sync(n.Args[awaitHow].Value)
}

// Has reports whether s has any of some flags.
func (s Sync) Has(some Sync) bool { return s&some != 0 }

// Sharing returns how the step uses its object.
func (s Sync) Sharing() Sharing { return Sharing(s % MayWake) }

// Awaited is the result of Await.
type Awaited uint8

// The results, which <lutra/threads.h> repeats.
const (
	Alone Awaited = iota // no second thread has started
	Ready
	TimedOut
	Woken // for no reason
)

// MayHave reports whether a program has any use for a check of a kind. Those of threads are of
// none to a program without threads or locks.
func MayHave(p *icfg.Program, kind Kind) bool {
	switch kind {
	case DataRace:
		return p.MayStartThread()
	case Deadlock, LockMisuse:
		return slices.ContainsFunc(p.Nodes, func(n *icfg.Node) bool { return EffectOf(n).Fault.Kind() == kind })
	}
	return true
}
