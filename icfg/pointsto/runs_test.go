package pointsto_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// auditor holds each step of concrete runs against an analysis.
type auditor struct {
	result  *pointsto.Result
	space   *memory.Space
	effects map[*icfg.Node]*pointsto.Effects
	checked int
	err     error
}

func (a *auditor) visit(s *symbolic.State) {
	n := s.Node()
	arg := func(i int) memory.Value {
		if o := n.Args[i]; o.Kind != icfg.InRegister {
			return a.space.Constant(o)
		}
		return s.Frame().Register(n.Args[i].Reg)
	}
	mod := func(e *pointsto.Effects) pointsto.Set { return e.Mod }
	ref := func(e *pointsto.Effects) pointsto.Set { return e.Ref }
	switch n.Kind {
	case icfg.Store:
		a.require(s, mod, arg(0), uint64(n.Args[1].Width/8))
	case icfg.Load:
		a.require(s, ref, arg(0), uint64(n.Func.Regs[n.Dst].Width/8))
	case icfg.Copy, icfg.Fill:
		if size := arg(2); size.IsPlain() {
			a.require(s, mod, arg(0), size.Bits())
			if n.Kind == icfg.Copy {
				a.require(s, ref, arg(1), size.Bits())
			}
		}
	case icfg.Free:
		if n.Site == nil {
			a.require(s, func(e *pointsto.Effects) pointsto.Set { return e.Freed }, arg(0), 1)
		}
	case icfg.Call:
		if o := arg(0).Object(); o != nil && o.Function() != nil && !slices.Contains(a.result.Callees(n), o.Function()) {
			a.err = fmt.Errorf("%s calls %s, which is not among its callees", n.Pos, o)
		}
	}
}

// require checks an access against the effects of its node and of the calls around it.
func (a *auditor) require(s *symbolic.State, set func(*pointsto.Effects) pointsto.Set, p memory.Value, size uint64) {
	o, offset := p.Object(), p.Bits()+uint64(s.Node().Offset)
	if !p.IsPlainPointer() || size == 0 || o.ReadOnly() || !o.Holds(offset, size) || !s.Heap().IsLive(o) {
		return
	}
	if s.Node().Kind == icfg.Free && (offset != 0 || o.Storage() != icfg.Heap) {
		return
	}
	a.checked++
	object := a.result.Object(o.Site(), o.Calls())
	if object == (pointsto.Object{}) {
		a.err = fmt.Errorf("%s uses %s, which the analysis does not know", s.Node().Pos, o)
	}
	depth := 0
	for n := range s.Stack {
		if a.effects[n] == nil {
			a.effects[n] = a.result.At(n)
		}
		for at := range set(a.effects[n]).Without(object, offset, size) {
			a.err = fmt.Errorf("%s uses byte %d of %s, but the set at %s is %q", s.Node().Pos, at, o, n.Pos, set(a.effects[n]))
		}
		depth++
		if depth == 4 {
			break
		}
	}
}

// audit runs p on random inputs, and returns the number of accesses that it checked.
func audit(t *testing.T, name string, p *icfg.Program, runs int) (checked int) {
	t.Helper()
	engine, random := symbolic.NewEngine(p, nil), rand.New(rand.NewPCG(1, 2))
	exact, err := pointsto.Analyze(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	collapsed, err := pointsto.AnalyzeCollapsed(t.Context(), p, 1+len(p.Nodes)%4)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range []*pointsto.Result{exact, collapsed} {
		a := &auditor{result: result, space: engine.Space(), effects: map[*icfg.Node]*pointsto.Effects{}}
		for range runs {
			// A run that is given up has still been checked as far as it got.
			_, _ = engine.Run(t.Context(), symbolic.RunOptions{Visit: a.visit, MaxInstructions: 30_000, Supply: func(in symbolic.Input) error {
				for i := range in.Bytes {
					in.Bytes[i] = byte(random.Uint32())
				}
				return nil
			}})
		}
		if a.err != nil {
			t.Errorf("%s (collapsed: %t): %v", name, result == collapsed, a.err)
		}
		checked += a.checked
	}
	return checked
}

func TestRunsOfRandomProgramsStayInTheSets(t *testing.T) {
	checked := 0
	for c := range difftest.Cases(t, difftest.Shape{}, 40) {
		program, err := c.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		checked += audit(t, fmt.Sprint("seed ", c.Seed), program.IR(), 16)
	}
	if t.Logf("%d accesses", checked); checked == 0 {
		t.Error("no access was checked")
	}
}

func TestRunsOfTheCorpusStayInTheSets(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/corpus/[cg]*-t*/*.c")
	if len(files) == 0 || testing.Short() {
		t.Skip("the corpus is absent, or tests are short")
	}
	checked := 0
	for i := 0; i < len(files); i += 12 {
		// What the front end cannot load is a matter for its own tests.
		if p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: files[i]}}}); err == nil && p.Start != nil {
			checked += audit(t, files[i], p, 1)
		}
	}
	if t.Logf("%d accesses", checked); checked == 0 {
		t.Error("no access was checked")
	}
}
