package semantics_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// regionWriter writes a main that reads three inputs, and has no loop and no other call.
type regionWriter struct{ *rand.Rand }

func (w regionWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w regionWriter) variable() string {
	return w.pick("a", "b", "c", "narrow", "wide", "s.x", "t.y", "g[1]")
}

func (w regionWriter) place() string {
	if w.IntN(4) > 0 {
		return w.variable()
	}
	return w.pick("*p", "g[a & 1]", "p[c & 1]", "g[(signed char)b / 2]", "((char *)g)[c & 7]")
}

func (w regionWriter) expression(depth int) string {
	if depth == 0 {
		return w.pick(w.place(), w.variable(), "1", "3", "-1")
	}
	x, y := w.expression(depth-1), w.expression(w.IntN(depth))
	switch w.IntN(10) {
	case 0:
		return fmt.Sprintf("(%s ? %s : %s)", w.variable(), x, y)
	case 1:
		return fmt.Sprintf("(%s %s)", w.pick("-", "~", "!", "(short)", "(unsigned)", "(long)"), x)
	case 2:
		return fmt.Sprintf("(%s %s %s)", x, w.pick("/", "%", "<<", ">>"), w.variable())
	}
	return fmt.Sprintf("(%s %s %s)", x, w.pick("+", "-", "*", "&", "|", "^", "<", "<=", "==", "!=", "&&", "||"), y)
}

func (w regionWriter) block(depth int) string {
	var b strings.Builder
	for range 1 + w.IntN(3) {
		b.WriteString(w.statement(depth) + "\n")
	}
	return "{\n" + b.String() + "}"
}

func (w regionWriter) statement(depth int) string {
	switch choice := w.IntN(12); {
	case choice < 4 && depth > 0:
		return fmt.Sprintf("if (%s) %s else %s", w.expression(1), w.block(depth-1), w.block(depth-1))
	case choice == 4 && depth > 0:
		return fmt.Sprintf("switch (%s) {\ncase 0: %s\ncase 2 ... 3: %s break;\ncase -1: default: %s\n}", w.variable(), w.block(0), w.block(0), w.block(0))
	case choice == 5:
		return w.pick("p = g;", "p = &s.x;", "p = c ? &t.x : 0;", "{ int inner[2] = {a}; p = inner; b += *p; }", "s = t;", "t = (struct pair){b};")
	case choice == 6:
		return fmt.Sprintf("if (%s) %s", w.expression(1), w.pick("goto end;", "return 7;"))
	}
	return fmt.Sprintf("%s = %s;", w.place(), w.expression(2))
}

func (w regionWriter) program() string {
	return `int __VERIFIER_nondet_int(void), g[2] = {5, 6};
struct pair { int x, y; } s = {1, 2}, t = {3, 4};
int main(void) {
int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int(), c = __VERIFIER_nondet_int(), *p = a == 5 ? 0 : g;
signed char narrow = a;
long wide = b;
` + w.block(2) + w.block(2) + `
end:;
unsigned long sum = a + 3ul * b + 5ul * c + 7ul * narrow + 9ul * wide + 11ul * g[0] + 13ul * g[1] + 15ul * s.x + 17ul * s.y + 19ul * t.x + 21ul * t.y;
return sum % 251;
}`
}

// behaviour is what can be seen of one run of main.
type behaviour struct {
	nodes  []int32 // by Index, up to the one that ends the run
	faults []string
	status int
}

const faultStatus = 134

func (b *behaviour) notice(kind string, n *icfg.Node) {
	if fault := fmt.Sprint(kind, " at node ", n.Index); !slices.Contains(b.faults, fault) {
		b.faults = append(b.faults, fault)
	}
}

func interpreted(t *testing.T, program *lutra.Program, main *icfg.Function, inputs []uint32) behaviour {
	t.Helper()
	var seen behaviour
	witness := &lutra.Witness{}
	for _, input := range inputs {
		witness.Inputs = append(witness.Inputs, symbolic.Input{Bytes: binary.LittleEndian.AppendUint32(nil, input)})
	}
	outcome, err := lutra.Run(t.Context(), program, lutra.RunOptions{
		Witness: witness, Detect: []lutra.FaultKind{symbolic.SignedOverflow},
		OnFault: func(f lutra.Fault) { seen.notice(string(f.Kind), f.Node) },
		Visit: func(s *symbolic.State) {
			if n := s.Node(); n.Func == main {
				seen.nodes = append(seen.nodes, n.Index)
			}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	seen.status = outcome.Status
	return seen
}

type arrival struct {
	node  *icfg.Node
	guard *term.Term
}

func evaluated(t *testing.T, encoding semantics.Encoding[*flat], arrivals []arrival, inputs []uint32) behaviour {
	t.Helper()
	value := func(x *term.Term) uint64 {
		return term.Eval(x, func(v *term.Term) uint64 { return uint64(inputs[v.Value()]) })
	}
	var seen behaviour
	var fatal *icfg.Node
	for _, o := range encoding.Obligations {
		if fatal == nil && o.Subject.Node.Kind != icfg.Call && value(term.And(o.Guard.Term(), o.Cond)) != 0 {
			seen.notice(string(o.Kind), o.Subject.Node)
			if !o.Kind.IsOptional() {
				fatal = o.Subject.Node
			}
		}
	}
	for _, a := range arrivals {
		if value(a.guard) != 0 {
			seen.nodes = append(seen.nodes, a.node.Index)
		}
		if a.node == fatal {
			seen.status = faultStatus
			return seen
		}
	}
	taken := slices.DeleteFunc(slices.Clone(encoding.Exits), func(e semantics.Exit[*flat]) bool { return value(e.Memory.Term()) == 0 })
	if len(taken) != 1 {
		t.Fatalf("inputs %v take %d exits", inputs, len(taken))
	}
	seen.status = int(value(taken[0].Memory.result))
	return seen
}

func loadMain(t *testing.T, source string) (*lutra.Program, *icfg.Function) {
	t.Helper()
	program, err := lutra.Load(t.Context(), lutra.Source("region.c", source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return program, program.IR().FunctionsNamed("main")[0]
}

// For each input, the encoding gives the interpreter's path, faults and result.
func TestEncodingMatchesInterpreter(t *testing.T) {
	const programs, runs = 60, 12
	values := []uint32{0, 1, 1, 2, 2, 3, 5, 40, math.MaxUint32, math.MaxInt32, 1 << 31}
	endings := map[string]bool{}
	for seed := range uint64(programs) {
		w := regionWriter{rand.New(rand.NewPCG(seed, 0))}
		source := w.program()
		program, main := loadMain(t, source)
		var arrivals []arrival
		encoding := semantics.Encode(semantics.Region[*term.Term, *flat]{
			Nodes: cfg.Of(main).Order,
			Arrive: func(n *icfg.Node, states []*flat) (*flat, bool) {
				m := semantics.Join[*term.Term](states)
				arrivals = append(arrivals, arrival{n, m.Term()})
				return m, true
			},
		}, newFlat(program.IR()))
		for range runs {
			inputs := []uint32{values[w.IntN(len(values))], values[w.IntN(len(values))], values[w.IntN(len(values))]}
			got, want := evaluated(t, encoding, arrivals, inputs), interpreted(t, program, main, inputs)
			if got.status != want.status || !slices.Equal(got.nodes, want.nodes) || !slices.Equal(got.faults, want.faults) {
				t.Fatalf("seed %d, inputs %v:\nencoded     %+v\ninterpreted %+v\n%s", seed, inputs, got, want, source)
			}
			for _, fault := range want.faults {
				endings[strings.Fields(fault)[0]] = true
			}
			endings["return"] = endings["return"] || want.status != faultStatus
		}
	}
	for _, ending := range []string{"return", "division", "shift", "signed-overflow", "out-of-bounds", "null-dereference", "use-after-free"} {
		if !endings[ending] {
			t.Errorf("no run had a %s", ending)
		}
	}
}

func TestEdgesThatLeaveTheRegionAreExits(t *testing.T) {
	program, main := loadMain(t, `int __VERIFIER_nondet_int(void);
int main(void) {
  int n = __VERIFIER_nondet_int();
  while (n > 4) n -= 2;
  return n;
}`)
	graph := cfg.Of(main)
	encoding := semantics.Encode(semantics.Region[*term.Term, *flat]{Nodes: graph.Order}, newFlat(program.IR()))
	for input, wantsBackEdge := range map[uint64]bool{3: false, 9: true} {
		var backEdges []bool
		for _, exit := range encoding.Exits {
			if term.Eval(exit.Memory.Term(), func(*term.Term) uint64 { return input }) != 0 {
				backEdges = append(backEdges, exit.To != nil && graph.IsBackEdge(exit.From, exit.To))
			}
		}
		if !slices.Equal(backEdges, []bool{wantsBackEdge}) {
			t.Errorf("input %d: whether each exit taken is a back edge: got %v, want only %v", input, backEdges, wantsBackEdge)
		}
	}
}
