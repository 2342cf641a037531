package replay

// This file makes the calls fail natively that a witness assumes to. A witness names a failure by
// its line, which a native run does not know. So a run in the engine first tells which call of
// which library function it is, and what that returns. The linker then sends the program's calls
// of that function through a counter.

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Failure is a call of a library function that fails, or comes short.
type Failure struct {
	// Site is that of the witness's assumption.
	Site     string
	Function string
	// Call counts the program's calls of the function, from 1.
	Call          int
	Result, Errno int64
	// Stream is the parameter that takes a stream, or negative.
	Stream int
}

// baseName drops what glibc's headers may add to the name of a function.
func baseName(name string) string { return strings.TrimSuffix(name, "64") }

func symbolsOf(function string) []string {
	return []string{function, function + "64", "__isoc99_" + function, "__isoc23_" + function}
}

// FailureLog finds the failures of a run in the engine.
type FailureLog struct {
	// Failures are those whose calls have returned a number, as a failed call does.
	Failures []Failure

	calls map[string]int
	// pending is the failure of the call that the user's frame with the ID caller is making.
	pending *Failure
	caller  uint64
}

// Watch sets the log up for a run of p.
func (l *FailureLog) Watch(p *icfg.Program, m *symbolic.Monitor) {
	l.calls = map[string]int{}
	m.WatchFailures(func(s *symbolic.State, a symbolic.Assumption, fails bool) {
		if fails && l.pending == nil {
			l.begin(s, a)
		}
	})
	for _, n := range p.Nodes {
		switch f := n.Func; {
		case f.Model && n == f.Entry() && !f.Internal:
			m.Watch(n, func(s *symbolic.State) {
				if caller := s.Frame().Caller(); caller != nil && !caller.Node().Func.Model {
					l.calls[baseName(f.Name)]++
				}
			})
		case !f.Model && n.Kind == icfg.Call && (n.Callee() == nil || n.Callee().Model):
			m.Watch(n.Succs[0], func(s *symbolic.State) { l.end(m, s) })
		}
		if n.Func.Model && n.Kind == icfg.Store && n.Args[0].Kind == icfg.SiteAddress && n.Args[0].Site.Name == "__lutra_errno" {
			m.Watch(n, func(s *symbolic.State) {
				if l.pending != nil {
					l.pending.Errno = int64(m.Number(m.Operand(s.Frame(), n.Args[1]), n.Args[1].Width))
				}
			})
		}
	}
}

func (l *FailureLog) begin(s *symbolic.State, a symbolic.Assumption) {
	frame := s.Frame()
	for frame.Caller() != nil && frame.Caller().Node().Func.Model {
		frame = frame.Caller()
	}
	if frame.Caller() == nil {
		return
	}
	f := frame.Node().Func
	stream := slices.IndexFunc(f.Params, func(r icfg.Reg) bool {
		t := f.Regs[r].Type
		return t != nil && t.Kind == icfg.Pointer && t.Elem.Tag == "_IO_FILE"
	})
	name := baseName(f.Name)
	l.pending, l.caller = &Failure{Site: a.Site, Function: name, Call: l.calls[name], Stream: stream}, frame.Caller().ID()
}

// end is told that s has come back from a call of the library.
func (l *FailureLog) end(m *symbolic.Monitor, s *symbolic.State) {
	if l.pending == nil || s.Frame().ID() != l.caller {
		return
	}
	failure, n := *l.pending, s.Node()
	l.pending, failure.Result = nil, -1
	if n.Dst != icfg.NoReg {
		result, width := s.Frame().Register(n.Dst), n.Func.Regs[n.Dst].Width
		if !result.IsNumber() {
			return
		}
		failure.Result = term.Signed(width, m.Number(result, width))
	}
	l.Failures = append(l.Failures, failure)
}

// transfers take a count as their third argument, and come short by doing a part of it.
var transfers = []string{"read", "write", "pread", "pwrite", "recv", "send", "recvfrom", "sendto", "fread", "fwrite", "fread_unlocked", "fwrite_unlocked"}

// standardStreams gives the stream of the functions that take none.
var standardStreams = map[string]string{
	"getchar": "stdin", "getchar_unlocked": "stdin", "scanf": "stdin", "vscanf": "stdin",
	"putchar": "stdout", "putchar_unlocked": "stdout", "puts": "stdout", "printf": "stdout", "vprintf": "stdout",
}

// The counter is in assembly, so that it hands on any arguments and leaves no frame.
const failuresHead = `#include <errno.h>
#include <stdio.h>
#ifdef __x86_64__
#define HERE "(%rip)"
#else
#define HERE ""
#endif
#define PARAMETERS long a0, long a1, long a2, long a3, long a4, long a5

`

func writeFailure(b *strings.Builder, i int, f Failure) {
	fmt.Fprintf(b, "long long lutra_failure_%d(PARAMETERS) {\n  long long result = %d;\n", i, f.Result)
	if f.Result > 0 && slices.Contains(transfers, f.Function) {
		fmt.Fprintf(b, "  extern long __real_%[1]s(PARAMETERS);\n  result = __real_%[1]s(a0, a1, %[2]d, a3, a4, a5);\n", f.Function, f.Result)
	}
	stream := standardStreams[f.Function]
	if f.Stream >= 0 {
		stream = fmt.Sprintf("((FILE *)a%d)", f.Stream)
	}
	if stream != "" {
		fmt.Fprintf(b, "#ifdef _IO_ERR_SEEN\n  %s->_flags |= _IO_ERR_SEEN;\n#endif\n", stream)
	}
	if f.Errno != 0 {
		fmt.Fprintf(b, "  errno = %d;\n", f.Errno)
	}
	b.WriteString("  return result;\n}\n")
}

// writeFailures writes the code that injects some failures into dir, and returns what the linker must be given.
func writeFailures(dir string, failures []Failure) (args []string, err error) {
	if len(failures) == 0 {
		return nil, nil
	}
	var b strings.Builder
	var functions []string
	b.WriteString(failuresHead)
	for i, f := range failures {
		if writeFailure(&b, i, f); !slices.Contains(functions, f.Function) {
			functions = append(functions, f.Function)
		}
	}
	for _, function := range functions {
		fmt.Fprintf(&b, "int lutra_calls_%s;\n", function)
		for _, symbol := range symbolsOf(function) {
			fmt.Fprintf(&b, `__asm__(".pushsection .text\n.globl __wrap_%[1]s\n.weak __real_%[1]s\n__wrap_%[1]s:\n"
  "cmpl $0, lutra_is_running" HERE "\nje __real_%[1]s\nincl lutra_calls_%[2]s" HERE "\n"
`, symbol, function)
			for i, f := range failures {
				if f.Function == function {
					fmt.Fprintf(&b, `  "cmpl $%d, lutra_calls_%s" HERE "\nje lutra_failure_%d\n"`+"\n", f.Call, function, i)
				}
			}
			fmt.Fprintf(&b, `  "jmp __real_%s\n.popsection");`+"\n", symbol)
			args = append(args, "-Wl,--wrap="+symbol)
		}
	}
	const name = "lutra-failures.c"
	return append(args, name), os.WriteFile(filepath.Join(dir, name), []byte(b.String()), 0o644)
}
