package threads_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The sizes of a program. Values are below modulus, so that its states are finite.
const (
	mostThreads, variables, registers, mutexes = 4, 3, 2, 2
	modulus                                    = 4
)

type opcode int

// Each operation has one line, and at most one effect that other threads can see.
const (
	load opcode = iota
	store
	loadIndexed // at the register's value, modulo 2
	storeIndexed
	loadHeap
	storeHeap
	freeHeap
	addLocal // to a thread-local variable, whose sum goes to the register
	atomicLoad
	atomicStore
	fetchXor
	compareSwap
	swapInSection // of a variable and the register
	takeInSection // assumes that a variable is zero, and sets it
	input
	skipUnless // goes to jump unless the register has the value
	loopIf     // goes back to jump if it has
	mark
	assert
	assume
	exit
	lock
	tryLock // goes to jump if it fails
	unlock
	readLock
	writeLock
	readWriteUnlock
	post
	take
	tryTake
	wait // holding the mutex x
	signal
	broadcast
	barrier // of two threads
	spawn
	join
	end
)

// operation works on the register r, and on the variable, mutex or thread x.
type operation struct {
	code              opcode
	r, x, value, jump int
	line              int
}

type program struct {
	threads   [][]operation
	semaphore int // its first value
	source    string
	marks     []int // lines
}

type generator struct {
	*rand.Rand
	ops []operation
	// kinds are those of the statements that the program draws from. Few kinds make them meet.
	kinds []func(*generator, int)
}

func (g *generator) add(code opcode, x int) int {
	g.ops = append(g.ops, operation{code: code, x: x, r: g.IntN(registers), value: g.IntN(modulus - 1)})
	return len(g.ops) - 1
}

func (g *generator) oneOf(codes ...opcode) opcode { return codes[g.IntN(len(codes))] }

func (g *generator) variable() int { return min(g.IntN(variables), g.IntN(variables)) }

func (g *generator) body(depth int) {
	for range 1 + g.IntN(2) {
		if depth > 0 && g.IntN(3) > 0 {
			plain(g, depth)
		} else {
			g.kinds[g.IntN(len(g.kinds))](g, depth+1)
		}
	}
}

// test marks a line that needs a value of the register which the last operation used.
func (g *generator) test() {
	r := g.ops[len(g.ops)-1].r
	at := g.add(skipUnless, 0)
	g.add(mark, 0)
	g.ops[at].r, g.ops[at].jump = r, len(g.ops)
}

// spin repeats the operations from start on, while the last of them gives a value.
func (g *generator) spin(start int) {
	r := g.ops[len(g.ops)-1].r
	at := g.add(loopIf, 0)
	g.ops[at].r, g.ops[at].value, g.ops[at].jump = r, g.IntN(2), start
}

func plain(g *generator, _ int) {
	code := g.oneOf(load, load, store, store, store)
	if g.add(code, g.variable()); code == load {
		g.test()
	}
}

func tested(codes ...opcode) func(*generator, int) {
	return func(g *generator, _ int) {
		if g.add(g.oneOf(codes...), g.variable()); g.IntN(2) == 0 {
			g.test()
		}
	}
}

func around(first []opcode, last opcode) func(*generator, int) {
	return func(g *generator, depth int) {
		x := g.IntN(mutexes)
		at := g.add(g.oneOf(first...), x)
		if depth < 3 {
			g.body(depth)
		}
		g.add(last, x)
		g.ops[at].jump = len(g.ops)
	}
}

var statementKinds = []func(*generator, int){
	plain,
	tested(loadIndexed, storeIndexed, input),
	tested(loadHeap, storeHeap, loadHeap, storeHeap, freeHeap),
	tested(addLocal, input),
	tested(atomicLoad, atomicStore, fetchXor, compareSwap),
	tested(swapInSection, swapInSection, takeInSection),
	tested(post, post, take, tryTake),
	tested(barrier),
	around([]opcode{lock}, unlock),
	around([]opcode{lock}, unlock),
	around([]opcode{lock, tryLock}, unlock),
	around([]opcode{readLock, writeLock}, readWriteUnlock),
	func(g *generator, _ int) { g.spin(g.add(g.oneOf(load, atomicLoad, compareSwap), g.variable())) },
	func(g *generator, depth int) { // a way to end the run
		r := g.ops[g.add(g.oneOf(load, input), g.variable())].r
		at := g.add(skipUnless, 0)
		g.add(g.oneOf(assert, assume, exit), 0)
		g.ops[at].r, g.ops[at].jump = r, len(g.ops)
	},
	func(g *generator, depth int) { // a condition variable, used well or badly
		g.add(lock, 0)
		if g.IntN(2) == 0 {
			g.add(store, 0)
			g.add(g.oneOf(signal, signal, broadcast), 0)
		} else {
			start := g.add(wait, 0)
			if g.add(load, 0); g.IntN(2) == 0 {
				g.spin(start)
			}
			g.test()
		}
		g.add(unlock, 0)
	},
}

func generate(seed uint64) *program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for range 1 + g.IntN(3) {
		g.kinds = append(g.kinds, statementKinds[g.IntN(len(statementKinds))])
	}
	p := &program{threads: make([][]operation, 2+g.IntN(mostThreads-1)), semaphore: g.IntN(2)}
	children := make([][]int, len(p.threads))
	for t := 1; t < len(p.threads); t++ {
		parent := 0
		if g.IntN(6) == 0 {
			parent = g.IntN(t)
		}
		children[parent] = append(children[parent], t)
	}
	for t := range p.threads {
		for g.ops = nil; g.ops == nil; {
			if g.thread(children[t], len(p.threads) < mostThreads); t == 0 && g.maySpinAlone() {
				g.ops = nil
			}
		}
		p.threads[t] = g.ops
	}
	p.render()
	return p
}

// maySpinAlone reports whether main may loop with no thread started. States are not compared until one has.
func (g *generator) maySpinAlone() bool {
	for i, op := range g.ops {
		if op.code == spawn && (i == 0 || g.ops[i-1].code != skipUnless) {
			return false
		}
	}
	return slices.ContainsFunc(g.ops, func(op operation) bool { return op.code == loopIf })
}

func (g *generator) thread(children []int, isLong bool) {
	var started []int
	for _, child := range children {
		if g.IntN(8) > 0 {
			g.add(spawn, child)
			started = append(started, child)
			continue
		}
		g.add(input, 0)
		at := g.add(skipUnless, 0)
		g.add(spawn, child)
		g.ops[at].r, g.ops[at].value, g.ops[at].jump = g.ops[at-1].r, 1, len(g.ops)
	}
	if isLong || len(children) == 0 {
		g.body(0)
	}
	for _, child := range started {
		if g.IntN(5) > 0 {
			g.add(join, child)
		}
	}
	if len(children) > 0 || isLong {
		g.add(load, g.variable())
		g.test()
	}
	g.add(end, 0)
}

const prelude = `#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
void *malloc(size_t), free(void *), exit(int), reach_error(void), __VERIFIER_assume(int);
void __VERIFIER_atomic_begin(void), __VERIFIER_atomic_end(void);
_Bool __VERIFIER_nondet_bool(void);
static int g[3], *heap;
static _Thread_local int own = 1;
static atomic_int a[3];
static pthread_mutex_t m[2];
static pthread_rwlock_t rw;
static pthread_cond_t c;
static pthread_barrier_t b;
static sem_t s;
static void __VERIFIER_atomic_take(int *p) { __VERIFIER_assume(!*p); *p = 1; }
static void *thread1(void *), *thread2(void *), *thread3(void *);
`

// takeLine is that of the accesses of takeInSection.
const takeLine = 15

var texts = map[opcode]string{
	load: "R = g[X];", store: "g[X] = (R + V + 1) % 4;", loadIndexed: "R = g[R % 2];", storeIndexed: "g[R % 2] = V + 1;",
	loadHeap: "R = *heap;", storeHeap: "*heap = V + 1;", freeHeap: "free(heap);", addLocal: "R = own = (own + V) % 4;",
	atomicLoad: "R = atomic_load(&a[X]);", atomicStore: "a[X] = V + 1;", fetchXor: "R = (a[X] ^= V + 1);",
	compareSwap:   "{ int expected = V; atomic_compare_exchange_strong(&a[X], &expected, V + 1); R = expected; }",
	swapInSection: "{ __VERIFIER_atomic_begin(); int old = g[X]; g[X] = (R + 1) % 4; __VERIFIER_atomic_end(); R = old; }",
	takeInSection: "__VERIFIER_atomic_take(&g[X]);",
	input:         "R = __VERIFIER_nondet_bool();", skipUnless: "if (R != V) goto at_J;", loopIf: "if (R == V) goto at_J;",
	mark: "{ int mark = 1; }", assert: "reach_error();", assume: "__VERIFIER_assume(R != V);", exit: "exit(0);",
	lock: "pthread_mutex_lock(&m[X]);", tryLock: "if (pthread_mutex_trylock(&m[X])) goto at_J;", unlock: "pthread_mutex_unlock(&m[X]);",
	readLock: "if (pthread_rwlock_rdlock(&rw)) goto at_J;", writeLock: "if (pthread_rwlock_wrlock(&rw)) goto at_J;", readWriteUnlock: "pthread_rwlock_unlock(&rw);",
	post: "sem_post(&s);", take: "sem_wait(&s);", tryTake: "R = !sem_trywait(&s);",
	wait: "pthread_cond_wait(&c, &m[X]);", signal: "pthread_cond_signal(&c);", broadcast: "pthread_cond_broadcast(&c);",
	barrier: "R = pthread_barrier_wait(&b) != 0;",
	spawn:   "pthread_create(&ids[X], 0, threadX, 0);", join: "pthread_join(ids[X], 0);", end: "return 0;",
}

// render writes the source, and gives each operation its line.
func (p *program) render() {
	lines := strings.Split(strings.TrimSpace(prelude), "\n")
	for t, ops := range p.threads {
		head := fmt.Sprintf("static void *thread%d(void *unused) {", t)
		if t == 0 {
			head = fmt.Sprintf("int main(void) { heap = malloc(sizeof *heap); *heap = 0; sem_init(&s, 0, %d); pthread_barrier_init(&b, 0, 2);", p.semaphore)
		}
		lines = append(lines, head+" int r0 = 0, r1 = 0; pthread_t ids[4];")
		for i := range ops {
			op := &ops[i]
			fill := strings.NewReplacer("__VERIFIER", "__VERIFIER", "R", fmt.Sprint("r", op.r), "X", fmt.Sprint(op.x), "V", fmt.Sprint(op.value), "J", fmt.Sprint(op.jump))
			lines = append(lines, fmt.Sprintf("at_%d: %s", i, fill.Replace(texts[op.code])))
			if op.line = len(lines); op.code == mark {
				p.marks = append(p.marks, op.line)
			}
		}
		lines = append(lines, "}")
	}
	p.source = strings.Join(lines, "\n") + "\n"
}

func (p *program) listing() string {
	var b strings.Builder
	for i, line := range strings.Split(p.source, "\n") {
		fmt.Fprintf(&b, "%4d  %s\n", i+1, line)
	}
	return b.String()
}
