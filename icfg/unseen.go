package icfg

import (
	"slices"
	"sync"
)

// IsUnseen reports whether n stands for unseen code: a function with neither a body nor
// a model, or a construct that Lutra cannot run. A model's refusal is opaque but not
// unseen, since it is the C library that would run.
func (n *Node) IsUnseen() bool { return n.Kind == External || n.Kind == Unsupported && !n.Undefined }

// Unseen says what the code that is not in a program may do to it. It is the one
// definition of that, for the graph, points-to analysis, the engine and every proof.
//
//   - Unseen code may call each function that is not static or whose address is taken.
//     Only the start-up code calls main by name.
//   - It may write each variable that is not static, and each object that has escaped.
//   - The C library, where a model refuses, calls only functions whose address is taken
//     and the program's own allocator.
//   - A signal handler, an interrupt handler or another thread may write a volatile or
//     atomic object at any time: see [Unseen.MayChange].
//
// It is safe for concurrent use.
type Unseen struct {
	program *Program
	closed  bool
	// runsThreads says that threads are run, and so are no handlers.
	runsThreads bool
	uses        func() *siteUses // of the whole program
	// isSequential holds if the program has a main, and installs no handler.
	isSequential, interruptsStore func() bool
	asynchronous                  func() *siteUses // of the handlers, and all that they call
}

// NewUnseen takes one pass over p, and leaves the rest until a question needs it.
func NewUnseen(p *Program) *Unseen {
	u := &Unseen{program: p, closed: p.Start != nil && !slices.ContainsFunc(p.Nodes, (*Node).IsUnseen)}
	u.uses = sync.OnceValue(func() *siteUses { return findSiteUses(p, p.Functions) })
	u.asynchronous = sync.OnceValue(func() *siteUses { return findSiteUses(p, u.asynchronousCode()) })
	u.isSequential = sync.OnceValue(func() bool { return p.Start != nil && !u.InstallsHandlers() })
	u.interruptsStore = sync.OnceValue(u.findInterruptStore)
	return u
}

// IsClosed reports whether the program has a main, and no node of it is unseen code.
func (u *Unseen) IsClosed() bool { return u.closed }

// MayCall reports whether unseen code, if some runs, may call f. Models that it could
// name are left out: all that they can do to the program, it can do itself.
func (u *Unseen) MayCall(f *Function) bool {
	return f.AddressTaken || !f.Internal && !f.Model && !f.IsExternal() && f != u.program.Start && f.Name != "main"
}

// allocatorNames are the functions that a program may replace for the C library too.
var allocatorNames = []string{"malloc", "calloc", "realloc", "free", "aligned_alloc", "memalign", "posix_memalign"}

// LibraryMayCall reports whether the real C library, in a case that its model refuses,
// may call f.
func (u *Unseen) LibraryMayCall(f *Function) bool {
	return f.AddressTaken || u.MayCall(f) && slices.Contains(allocatorNames, f.Name)
}

// MayName reports whether unseen code, if some runs, can get at a variable without
// being given its address. Of the library's variables, that holds for those which, like
// errno, are inherited.
func (u *Unseen) MayName(s *Site) bool {
	return s.Storage == Static && (s.Undefined || s.Inherited || !s.Internal && !s.Model && s.Name != "")
}

// Escapes reports whether the program does more with the address of an object of s than
// to access it where it names it: whether it may store, pass or return the address. It
// looks at no more than each function alone; package pointsto is sharper.
func (u *Unseen) Escapes(s *Site) bool { return s.Index < 0 || u.uses().escaped[s.Index] }

// MayWrite reports whether unseen code, if some runs, may itself write an object of s.
// It may write others through the functions that it calls.
func (u *Unseen) MayWrite(s *Site) bool {
	return isWritable(s) && (s.Model || u.MayName(s) || u.Escapes(s))
}

// IsConstant reports whether a static object has its initial value throughout every run.
func (u *Unseen) IsConstant(s *Site) bool {
	if s.Storage != Static || s.Undefined {
		return false
	}
	return s.ReadOnly || !s.Model && !u.uses().written[s.Index] && !u.Escapes(s) && (u.closed || !u.MayName(s))
}

func isWritable(s *Site) bool { return !s.ReadOnly || s.Undefined }

// MayChange reports whether an object of s, if it is volatile or atomic, may be written
// between two reads by something that the reading code did not call. That holds if
//
//   - s is nil, which stands for any object, or a device;
//   - the variable is defined nowhere, as is a register that a linker script places;
//   - the program is not closed, and unseen code may write the object; or
//   - a handler (see [Unseen.Handlers]), or a function that one calls, may write it.
//
// A program that has a main and installs no handler has no more than a guess that anything
// interrupts it. There an object that is not declared volatile or atomic changes only if a
// handler names it, or one that could be an interrupt's makes such a store through a pointer.
//
// So it is false for the volatile variables of a closed program that has no handlers.
func (u *Unseen) MayChange(s *Site) bool {
	switch {
	case s == nil || s.Undefined:
		return true
	case s.Model && s.Storage != Heap || !isWritable(s):
		return false
	case s.Storage == Static && u.asynchronous().written[s.Index]:
		return true // a handler that names a local variable has an instance of its own
	case !s.Volatile && !s.Atomic && u.isSequential():
		return u.interruptsStore() && u.Escapes(s)
	}
	return !u.closed && u.MayWrite(s) || u.asynchronous().writesThroughPointers && u.Escapes(s)
}

// findInterruptStore reports whether a handler with no parameters, or a function that one
// calls by name, makes a volatile or atomic store through a pointer.
func (u *Unseen) findInterruptStore() bool {
	work := slices.DeleteFunc(u.Handlers(), func(f *Function) bool { return len(f.Params) > 0 })
	seen := make([]bool, len(u.program.Functions))
	for i := 0; i < len(work); i++ {
		for _, n := range work[i].Nodes {
			if n.Kind == Store && (n.Volatile || n.Atomic) && n.Args[0].Kind == InRegister {
				return true
			}
			if callee := n.Callee(); callee != nil && !callee.Model && !seen[callee.Index] {
				seen[callee.Index], work = true, append(work, callee)
			}
		}
	}
	return false
}

// installerNames are the library's functions that arrange for a function to be called
// asynchronously.
var installerNames = []string{
	"signal", "sigaction", "sigset", "bsd_signal", "sysv_signal", "__sysv_signal", "ssignal",
	"pthread_create", "thrd_create", "clone", "timer_create", "mq_notify",
}

// InstallsHandlers reports whether the program may install a signal handler or start a thread.
func (u *Unseen) InstallsHandlers() bool {
	return slices.ContainsFunc(u.program.Functions, func(f *Function) bool {
		return (f.Model || f.IsExternal()) && slices.Contains(installerNames, f.Name) && (!u.runsThreads || !f.Model || !startsThread(f))
	})
}

// Handlers returns the user's functions that may start to run at any time. In a program
// that is not closed, those are all that unseen code may call. In a closed one, they are
// those of them for which the program has no other use, as when only a vector table names
// one; and, if it can install a signal handler or start a thread, all whose address is
// taken.
func (u *Unseen) Handlers() []*Function {
	p := u.program
	installs := u.InstallsHandlers()
	called := make([]bool, len(p.Functions))
	if u.closed {
		called = calledFromStart(p)
	}
	return slices.DeleteFunc(slices.Clone(p.Functions), func(f *Function) bool {
		return f.Model || !u.MayCall(f) || called[f.Index] && (!installs || !f.AddressTaken)
	})
}

// calledFromStart marks, by Index, the functions that the program seems to call: by
// name, as a callback that it gives to the library, or through a pointer that it can get at.
func calledFromStart(p *Program) []bool {
	called, mentioned := make([]bool, len(p.Functions)), make([]bool, len(p.Functions))
	scanned := make([]bool, len(p.Sites))
	callsPointers := false
	work := []Operand{{Kind: FuncAddress, Func: p.Start}}
	for len(work) > 0 {
		o := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case o.Kind == SiteAddress && !scanned[o.Site.Index]:
			scanned[o.Site.Index] = true
			for _, r := range o.Site.Relocs {
				work = append(work, r.Value)
			}
		case o.Kind == FuncAddress && !mentioned[o.Func.Index]:
			mentioned[o.Func.Index] = true
			for _, n := range o.Func.Nodes {
				callee := n.Callee()
				callsPointers = callsPointers || n.Kind == Call && callee == nil && !o.Func.Model
				for i, arg := range n.Args {
					if arg.Kind == FuncAddress && callee != nil && (i == 0 || callee.Model) {
						called[arg.Func.Index] = true
					}
					if arg.Kind == FuncAddress || arg.Kind == SiteAddress {
						work = append(work, arg)
					}
				}
			}
		}
	}
	if callsPointers {
		return mentioned
	}
	return called
}

// asynchronousCode returns the handlers, and the functions that they may call.
func (u *Unseen) asynchronousCode() []*Function {
	var code []*Function
	found := make([]bool, len(u.program.Functions))
	add := func(functions ...*Function) {
		for _, f := range functions {
			if !found[f.Index] {
				found[f.Index] = true
				code = append(code, f)
			}
		}
	}
	addCallbacks := sync.OnceFunc(func() { add(u.program.functionsWhere(u.LibraryMayCall)...) })
	add(u.Handlers()...)
	for i := 0; i < len(code); i++ {
		for _, n := range code[i].Nodes {
			if callee := n.Callee(); callee != nil {
				add(callee)
			} else if n.Kind == Call || n.IsOpaque() {
				addCallbacks()
			}
		}
	}
	return code
}

// functionsWhere returns the functions that pass a test, in order of Index.
func (p *Program) functionsWhere(passes func(*Function) bool) []*Function {
	return slices.DeleteFunc(slices.Clone(p.Functions), func(f *Function) bool { return !passes(f) })
}
