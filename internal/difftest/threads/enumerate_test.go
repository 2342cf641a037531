package threads_test

// The oracle: from each state it lets each thread take each of its possible next operations. It knows
// nothing of steps, conflicts or clocks, and ends only at states that are equal in every byte.

import (
	"slices"

	"github.com/lutra/lutra/symbolic"
)

type phase int8

const (
	unborn phase = iota
	running
	sleeping // at the condition variable or the barrier
	woken    // from the condition variable, and yet to take the mutex
	passed   // the barrier
	done
)

type threadState struct {
	phase   phase
	pc, own int8
	r       [registers]int8
}

// state names a holder by its thread's number plus one.
type state struct {
	threads                    [mostThreads]threadState
	plain, atomic              [variables]int8
	holder                     [mutexes]int8
	writer, readers, semaphore int8
	heap                       int8
	freed                      bool
}

type fault struct {
	kind symbolic.FaultKind
	line int
}

// truth is what some interleaving does. A race is two conflicting accesses that can run one right after the other.
type truth struct {
	lines  map[int]bool
	faults map[fault]bool
}

type enumeration struct {
	*program
	truth
	seen map[state]bool
	work []state
}

func enumerate(p *program) truth {
	e := &enumeration{program: p, truth: truth{map[int]bool{}, map[fault]bool{}}, seen: map[state]bool{}}
	first := state{semaphore: int8(p.semaphore)}
	first.threads[0] = threadState{phase: running, own: 1}
	for e.add(first); len(e.work) > 0; {
		s := e.work[len(e.work)-1]
		e.work = e.work[:len(e.work)-1]
		var stuck []int
		alive := 0
		for t := range p.threads {
			if phase := s.threads[t].phase; phase != unborn && phase != done {
				if alive++; !e.run(s, t) {
					stuck = append(stuck, t)
				}
				e.findRaces(s, t)
			}
		}
		e.findDeadlock(s, stuck, alive)
	}
	return e.truth
}

func (e *enumeration) add(s state) {
	if !e.seen[s] {
		e.seen[s], e.work = true, append(e.work, s)
	}
}

func (e *enumeration) next(s state, t int) operation { return e.threads[t][s.threads[t].pc] }

// run adds the states that one operation of a thread leads to, and reports false if it has to wait.
func (e *enumeration) run(s state, t int) bool {
	op, self := e.next(s, t), &s.threads[t]
	r, value := &self.r[op.r], int8(op.value)
	e.lines[op.line] = true
	self.pc++
	switch op.code {
	case load:
		*r = s.plain[op.x]
	case store:
		s.plain[op.x] = (*r + value + 1) % modulus
	case loadIndexed:
		*r = s.plain[*r%2]
	case storeIndexed:
		s.plain[*r%2] = value + 1
	case loadHeap, storeHeap, freeHeap:
		e.useHeap(&s, op, r)
		return true
	case addLocal:
		self.own = (self.own + value) % modulus
		*r = self.own
	case atomicLoad:
		*r = s.atomic[op.x]
	case atomicStore:
		s.atomic[op.x] = value + 1
	case fetchXor:
		s.atomic[op.x] ^= value + 1
		*r = s.atomic[op.x]
	case compareSwap:
		if *r = s.atomic[op.x]; *r == value {
			s.atomic[op.x] = value + 1
		}
	case swapInSection:
		*r, s.plain[op.x] = s.plain[op.x], (*r+1)%modulus
	case takeInSection:
		if s.plain[op.x] != 0 {
			return true
		}
		s.plain[op.x] = 1
	case input:
		*r = 0
		e.add(s)
		*r = 1
	case skipUnless, loopIf:
		if (*r == value) == (op.code == loopIf) {
			self.pc = int8(op.jump)
		}
	case mark:
	case assert:
		e.faults[fault{symbolic.Assertion, op.line}] = true
		return true
	case assume:
		if *r == value {
			return true
		}
	case exit:
		return true
	case spawn:
		s.threads[op.x] = threadState{phase: running, own: 1}
	case join:
		if s.threads[op.x].phase != done {
			return false
		}
	case end:
		if t == 0 {
			return true
		}
		*self = threadState{phase: done}
	case wait, signal, broadcast, barrier:
		return e.meet(&s, t, op)
	default:
		if !e.useLock(&s, t, op) {
			return false
		}
	}
	e.add(s)
	return true
}

func (e *enumeration) useHeap(s *state, op operation, r *int8) {
	switch {
	case s.freed && op.code == freeHeap:
		e.faults[fault{symbolic.InvalidFree, op.line}] = true
		return
	case s.freed:
		e.faults[fault{symbolic.UseAfterFree, op.line}] = true
		return
	case op.code == loadHeap:
		*r = s.heap
	case op.code == storeHeap:
		s.heap = int8(op.value + 1)
	default:
		s.freed = true
	}
	e.add(*s)
}

// useLock reports whether the thread need not wait.
func (e *enumeration) useLock(s *state, t int, op operation) bool {
	self, me := &s.threads[t], int8(t+1)
	switch op.code {
	case lock, tryLock:
		switch holder := &s.holder[op.x]; {
		case *holder == 0:
			*holder = me
		case op.code == tryLock:
			self.pc = int8(op.jump)
		default:
			e.misuseIf(*holder == me, op)
			return false
		}
	case unlock:
		e.misuseIf(s.holder[op.x] != me, op)
		s.holder[op.x] = 0
	case readLock, writeLock:
		switch {
		case s.writer == me:
			e.misuseIf(true, op)
			self.pc = int8(op.jump)
		case s.writer != 0 || op.code == writeLock && s.readers > 0:
			return false
		case op.code == writeLock:
			s.writer = me
		default:
			s.readers++
		}
	case readWriteUnlock:
		if s.writer == me {
			s.writer = 0
		} else {
			s.readers--
		}
	case post:
		s.semaphore++
	case take:
		s.semaphore--
		return s.semaphore >= 0
	case tryTake:
		self.r[op.r] = min(s.semaphore, 1)
		s.semaphore -= self.r[op.r]
	}
	return true
}

func (e *enumeration) misuseIf(holds bool, op operation) {
	if holds {
		e.faults[fault{symbolic.LockMisuse, op.line}] = true
	}
}

// meet is run for the condition variable and the barrier.
func (e *enumeration) meet(s *state, t int, op operation) bool {
	self := &s.threads[t]
	asleepAt := func(code opcode) (all []int) {
		for other := range e.threads {
			if other != t && s.threads[other].phase == sleeping && e.next(*s, other).code == code {
				all = append(all, other)
			}
		}
		return all
	}
	switch {
	case op.code == signal && asleepAt(wait) != nil:
		for _, other := range asleepAt(wait) {
			one := *s
			one.threads[other].phase = woken
			e.add(one)
		}
		return true
	case op.code == signal, op.code == broadcast:
		for _, other := range asleepAt(wait) {
			s.threads[other].phase = woken
		}
	case self.phase == sleeping:
		if self.pc--; op.code == wait { // spuriously
			self.phase = woken
			e.add(*s)
		}
		return false
	case self.phase == woken && s.holder[op.x] != 0:
		return false
	case self.phase == woken:
		self.phase, s.holder[op.x] = running, int8(t+1)
	case self.phase == passed:
		self.phase, self.r[op.r] = running, 0
	case op.code == wait:
		self.phase, self.pc, s.holder[op.x] = sleeping, self.pc-1, 0
	case asleepAt(barrier) == nil:
		self.phase, self.pc = sleeping, self.pc-1
	default:
		s.threads[asleepAt(barrier)[0]].phase, self.r[op.r] = passed, 1
	}
	e.add(*s)
	return true
}

// access is what an operation does to a plain variable, or else to the heap object.
type access struct {
	variable, line    int
	writes, inSection bool
}

func (e *enumeration) accessOf(s state, t int) (access, bool) {
	if s.threads[t].phase != running {
		return access{}, false
	}
	switch op := e.next(s, t); op.code {
	case load, store:
		return access{variable: op.x, line: op.line, writes: op.code == store}, true
	case loadIndexed, storeIndexed:
		return access{variable: int(s.threads[t].r[op.r] % 2), line: op.line, writes: op.code == storeIndexed}, true
	case loadHeap, storeHeap, freeHeap:
		return access{variable: variables, line: op.line, writes: op.code != loadHeap}, !s.freed
	case swapInSection:
		return access{op.x, op.line, true, true}, true
	case takeInSection:
		return access{op.x, takeLine, s.plain[op.x] == 0, true}, true
	}
	return access{}, false
}

func (e *enumeration) findRaces(s state, t int) {
	a, ok := e.accessOf(s, t)
	for other := range e.threads {
		b, also := e.accessOf(s, other)
		if ok && also && other != t && a.variable == b.variable && (a.writes || b.writes) && (!a.inSection || !b.inSection) {
			e.faults[fault{symbolic.DataRace, a.line}] = true
		}
	}
}

// findDeadlock gives the fault no line.
func (e *enumeration) findDeadlock(s state, stuck []int, alive int) {
	awaited := func(t int) int {
		switch op := e.next(s, t); {
		case op.code == lock, op.code == wait && s.threads[t].phase == woken:
			return int(s.holder[op.x] - 1)
		case op.code == readLock, op.code == writeLock:
			return int(s.writer - 1)
		case op.code == join:
			return op.x
		}
		return -1
	}
	found := len(stuck) == alive
	for _, t := range stuck {
		for at, steps := awaited(t), 0; steps < mostThreads && awaited(t) != t && slices.Contains(stuck, at); at, steps = awaited(at), steps+1 {
			found = found || at == t
		}
	}
	if found {
		e.faults[fault{kind: symbolic.Deadlock}] = true
	}
}
