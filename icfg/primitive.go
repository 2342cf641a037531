package icfg

// Primitive is an operation that the engine provides and C cannot express.
// The library models are written on top of these: a model calls a function
// named __lutra_ and the primitive's name, and the front end makes the call an
// Intrinsic node. Each comment gives that function's C declaration.
type Primitive uint8

// The primitives.
const (
	// Input gives a fresh input of size bytes, zero-extended. kind is the
	// TypeKind to print it as; a Bool is 0 or 1. Both are constants.
	//	unsigned long long input(int size, int kind)
	Input Primitive = iota

	// Symbolic overwrites memory with a fresh input.
	//	void symbolic(void *at, size_t size, const char *name)
	Symbolic

	// Assume ends, silently, the executions in which holds is zero.
	//	void assume(int holds)
	Assume

	// Exit ends the program at once; leaks are looked for here.
	//	void exit(int status)
	Exit

	// Abort ends the program as abort does.
	//	void abort(void)
	Abort

	// Fail is a failed assertion.
	//	void fail(void)
	Fail

	// Refuse gives up the path, because a model does not cover this use.
	//	void refuse(const char *what)
	Refuse

	// May gives 0 only if x is zero for every input of the path, and never
	// forks. The caller must behave alike when it gives 1 needlessly.
	//	int may(int x)
	May

	// IsConcrete gives 1 only if x is a plain number. The caller must behave
	// alike, but for speed and forks, whichever it gives.
	//	int is_concrete(unsigned long long x)
	IsConcrete

	// Split gives x as a plain number, with one path for each of its values.
	//	unsigned long long split(unsigned long long x)
	Split

	// Pin gives one value of x as a plain number, and gives up the executions
	// in which x has another. Where x is seen to have few values, it is Split.
	//	unsigned long long pin(unsigned long long x)
	Pin

	// AllocFails decides whether an allocation fails: never, unless asked for.
	//	int alloc_fails(void)
	AllocFails

	// HeapSize gives the size of the heap object at p, and faults where free
	// would. p is not null.
	//	size_t heap_size(void *p)
	HeapSize

	// SetJump gives 0, and stores in the 16 bytes at env what LongJump needs to
	// make it give another value. The front end puts it in setjmp's caller.
	//	int set_jump(void *env)
	SetJump

	// LongJump unwinds to the SetJump that filled env, which then gives value.
	//	void long_jump(void *env, int value)
	LongJump

	// Printing gives 1 if anyone reads what Output writes. When it gives 0 a
	// model need not format text, but must make the same checks and return the
	// same results.
	//	int printing(void)
	Printing

	// Output writes to the standard output (1) or error (2). It reads, and
	// checks, the bytes only when Printing gives 1.
	//	void output(int descriptor, const void *bytes, size_t size)
	Output

	// Argument gives argv[index], or null past the last, and may fork on which.
	// Each index is asked for once, in order. The object ends at the string's
	// terminator.
	//	char *argument(int index)
	Argument

	// StdinByte gives the byte of the standard input at offset, or -1 at its end,
	// and may fork on which. Offsets are asked for in order, and none after a -1.
	//	int stdin_byte(size_t offset)
	StdinByte

	// FileName gives the name of a file that exists at the start, or null past
	// the last.
	//	const char *file_name(int index)
	FileName

	// FileSize gives the size of that file.
	//	size_t file_size(int index)
	FileSize

	// FileRead writes the whole of that file's first contents to memory.
	//	void file_read(int index, void *to)
	FileRead

	// Premise notes that the path takes something about the world for granted:
	// 0 the arguments, 1 the standard input, 2 the files, 3 the environment, and
	// so on as <lutra/model.h> lists them. part is a constant.
	//	void premise(int part)
	Premise

	// Math computes a function of libm on the host. Symbolic operands are pinned.
	//	double math(const char *name, double x, double y)
	Math

	// Arbitrary gives any value, from outside the declared input: the time, say.
	// A witness lists it as the result of the user's call.
	//	unsigned arbitrary(void)
	Arbitrary

	// CallFails decides whether a call fails, or comes short, for a reason outside
	// the program: never, unless asked for. Where it may not, that is a premise, and
	// the same holds for AllocFails.
	//	int call_fails(void)
	CallFails

	// Observed says how the program may see a failure of the running model: 1 if
	// every call from the user's down to here uses its result, plus 2 if the program
	// reads errno anywhere. In fork, 4 says that the child may call exec. It depends on the call stack alone.
	//	int observed(void)
	Observed

	// IsSymbolic gives 1 if the search holds x as a term. A witness lists that
	// answer, so that its concrete run gets the same.
	//	int is_symbolic(unsigned long long x)
	IsSymbolic

	// ObjectSize gives the size of the object that p points into, and faults where
	// a read of no bytes would.
	//	size_t object_size(void *p)
	ObjectSize

	// IsNumber gives 1 if x comes from no object, as the address of a [Device] does,
	// and otherwise 0.
	//	int is_number(void *x)
	IsNumber

	// Check is the fault Node.Fault, in the runs where x is not zero. It ends none.
	//	void check(int x)
	Check

	// Offset gives the distance of p from the start of its object, and p if it has none.
	//	size_t offset(void *p)
	Offset

	// SameObject gives 1 if p and q point into one object, or both into none.
	//	int same_object(void *p, void *q)
	SameObject

	// Spawn starts a thread in a copy of the running frame, which has no caller and must
	// have no objects. It gives 1 there, and 0 in the thread that asked. Threads are
	// numbered as they start, from 0 for the first.
	//	int spawn(void)
	Spawn

	// EndThread ends the running thread, and frees its stack and its thread-local objects.
	// It then stores zero in running, and releases that.
	//	void end_thread(int *running)
	EndThread

	// Await is a step of synchronisation on an object, which may be null. Other threads may
	// run before it. Unless word is null, it waits until that lies from low to high; a negative
	// word says that the thread -word-1 is being waited for. how is a constant, and it and the
	// result are as <lutra/threads.h> lists them. Where there is no other thread, it
	// may wait for nothing and give 0.
	//	int await(void *object, int how, int *word, int low, int high)
	Await

	// Acquire has all that came before each earlier Release of word happen before what follows.
	//	void acquire(int *word)
	Acquire

	// Release is the counterpart of Acquire.
	//	void release(int *word)
	Release

	// SplitPointer gives p as a plain pointer, with one path for each place that it may point to.
	//	void *split_pointer(void *p)
	SplitPointer

	// ThreadLocal gives the running thread's instance of a thread-local variable, of which
	// p is that of the first thread. The front end puts it before each use.
	//	void *thread_local(void *p)
	ThreadLocal

	// AtomicSection enters (1) or leaves (0) a section in which no other thread runs. Sections nest.
	//	void atomic_section(int enters)
	AtomicSection

	// Hang says that the only thread waits for another. That is a deadlock, and ends the run. With
	// mayWake, the wait may also end for no reason, and those runs are given up.
	//	void hang(int mayWake)
	Hang

	// Relock is the fault of locking what the thread already holds. The run goes on.
	//	void relock(void)
	Relock

	// StrayUnlock is the fault of unlocking what the thread does not hold. The run goes on.
	//	void stray_unlock(void)
	StrayUnlock

	// Unwind frees the objects of the user's frames, to none of which the thread will return.
	//	void unwind(void)
	Unwind

	// IsReadable gives 1 if size bytes at p lie within a live object, and otherwise 0. It never
	// faults. Like the next two, it makes its path an approximation if p is a number other than null.
	//	int is_readable(const void *p, size_t size)
	IsReadable

	// Capacity gives the size of the object that p points into, live or not, and 0 if there is none.
	//	size_t capacity(const void *p)
	Capacity

	// IsOnHeap gives 1 if p points into a heap object, live or not, and otherwise 0.
	//	int is_on_heap(const void *p)
	IsOnHeap
)

var primitiveNames = [...]string{
	"input", "symbolic", "assume", "exit", "abort", "fail", "refuse", "may", "is_concrete", "split", "pin",
	"alloc_fails", "heap_size", "set_jump", "long_jump", "printing", "output", "argument", "stdin_byte",
	"file_name", "file_size", "file_read", "premise", "math", "arbitrary", "call_fails", "observed",
	"is_symbolic", "object_size", "is_number",
	"check", "offset", "same_object",
	"spawn", "end_thread", "await", "acquire", "release",
	"split_pointer", "thread_local", "atomic_section", "hang", "relock", "stray_unlock", "unwind",
	"is_readable", "capacity", "is_on_heap",
}

func (p Primitive) String() string { return primitiveNames[p] }

// PrimitiveNamed returns the primitive whose String is name.
func PrimitiveNamed(name string) (Primitive, bool) {
	for p, known := range primitiveNames {
		if known == name {
			return Primitive(p), true
		}
	}
	return 0, false
}

// Ends reports whether control never passes from p to a next node.
func (p Primitive) Ends() bool {
	return p == Exit || p == Abort || p == Fail || p == Refuse || p == LongJump || p == EndThread
}
