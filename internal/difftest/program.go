package difftest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lutra/lutra"
)

// Program is a generated C program.
type Program struct {
	Seed    uint64
	Source  string   // one translation unit that needs no header
	Targets []Target // in order of line
	// Functions names all but main. Those that Quiet names too neither hold a
	// target nor call a function that does.
	Functions, Quiet []string
	Calls            []int // the lines that call one of Functions

	body      string // Source without its prelude
	variables []string
	support   Support
	loaded    *lutra.Program
}

// Target is a line to reach, or one on which to fault.
type Target struct {
	Line  int
	Fault bool
	// Inputs, which Answer sets, counts the inputs among 65,536 that hit the target.
	Inputs int

	id int
}

// Reachable reports whether any input hits the target.
func (t Target) Reachable() bool { return t.Inputs > 0 }

// Sample returns p with at most n of its targets. A search aimed at few targets
// drops, skips and prunes far more than one aimed at all of them.
func (p *Program) Sample(n int, random *rand.Rand) *Program {
	sample := *p
	sample.Targets = slices.Clone(p.Targets)
	random.Shuffle(len(sample.Targets), func(i, j int) {
		sample.Targets[i], sample.Targets[j] = sample.Targets[j], sample.Targets[i]
	})
	sample.Targets = sample.Targets[:min(n, len(p.Targets))]
	slices.SortFunc(sample.Targets, func(a, b Target) int { return a.Line - b.Line })
	return &sample
}

// Listing returns the source with its lines numbered.
func (p *Program) Listing() string {
	var b strings.Builder
	for i, line := range strings.Split(p.Source, "\n") {
		fmt.Fprintf(&b, "%4d  %s\n", i+1, line)
	}
	return b.String()
}

// types is shared by every program, so that a batch needs it once.
const types = `struct record { int a; unsigned char b; short c[2]; unsigned f : 3; int g : 5; };
struct node { int value; struct node *next; };
union parts { unsigned whole; unsigned char bytes[4]; short halves[2]; };
typedef int function(int, int, int *);
`

const enginePrelude = `#define MARK(n) { int mark = n; }
#define CHECK(n, safe)
#define NATIVELY(statement)
unsigned char __VERIFIER_nondet_uchar(void);
void __VERIFIER_assume(int), exit(int), abort(void), free(void *);
void *malloc(__SIZE_TYPE__), *memcpy(void *, const void *, __SIZE_TYPE__), *memset(void *, int, __SIZE_TYPE__);
` + types

// locate finds the targets and the calls in the finished source.
func (p *Program) locate() {
	for i, line := range strings.Split(p.Source, "\n") {
		line = strings.TrimLeft(line, "; ")
		var id int
		if _, err := fmt.Sscanf(line, "MARK(%d)", &id); err == nil {
			p.Targets = append(p.Targets, Target{Line: i + 1, id: id})
		} else if _, err := fmt.Sscanf(line, "CHECK(%d,", &id); err == nil {
			p.Targets = append(p.Targets, Target{Line: i + 1, Fault: true, id: id})
		} else if strings.HasSuffix(line, callComment) {
			p.Calls = append(p.Calls, i+1)
		}
	}
}

const callComment = "// call"
