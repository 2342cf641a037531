package slice_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/icfg/slice"
)

const prelude = "#include <setjmp.h>\n#include <stdio.h>\n#include <stdlib.h>\nint x, y, z, *p;\n#line 1\n"

// subject is a call of f, ready to be sliced.
type subject struct {
	*slice.Slicer
	program *icfg.Program
	result  *pointsto.Result
	effects *pointsto.Effects
}

func prepare(t *testing.T, source string, countsByNode bool) subject {
	t.Helper()
	text := prelude + source + "\nint main(int argc, char **argv) { return f(argc); }"
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(text)}}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := pointsto.Analyze(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	f := p.FunctionsNamed("f")[0]
	effects := result.Function(f)
	return subject{slice.NewSlicer(icfg.NewGraph(p, result), f, effects, func(*icfg.Function) bool { return countsByNode }), p, result, effects}
}

func (s subject) variable(name string) pointsto.Object {
	i := slices.IndexFunc(s.program.Sites, func(site *icfg.Site) bool { return site.Name == name && !site.Model })
	return s.result.Object(s.program.Sites[i], nil)
}

func (s subject) of(name string) *slice.Slice {
	if name == "result" {
		return s.Backward(slice.Criterion{Result: true})
	}
	return s.Backward(slice.Criterion{Memory: s.effects.Mod.Within(s.variable(name), 0, 4)})
}

// Each line that should have a kept node, other than a return, ends in "//".
func TestKeptLines(t *testing.T) {
	for _, c := range []struct{ name, of, source string }{
		{"control dependence", "y", `int f(int k) {
			if (k % 2)
				z++;
			if (k > 0) //
				x++;
			else
				y++; //
			return 0; }`},
		{"through memory and registers", "y", `int f(int k) {
			int unused = k * 3;
			int a = k + 1; //
			x = a; //
			z = unused;
			y = x; //
			return 0; }`},
		{"into callees", "y", `void set(int *to, int v) {
			*to = v; } //
			void other(void) { z = 1; }
			int f(int k) {
			other();
			set(&y, k); //
			set(&x, k);
			return 0; }`},
		{"a loop that is needed and one that is not", "y", `int f(int k) {
			for (int i = 0; i < k; i++)
				x += i;
			for (int i = 0; i < k; i++) //
				y += i; //
			return 0; }`},
		{"an early return", "y", `int f(int k) {
			if (k) //
				return 1;
			z = 1;
			y = 1; //
			return 0; }`},
		{"an exit is dropped", "y", `int f(int k) {
			if (k)
				abort();
			y = 1; //
			return 0; }`},
		{"the result", "result", `int f(int k) {
			y = k;
			x = k; //
			int r = x + 1; //
			return r; }`},
		{"a free is a change of life", "y", `int f(int k) {
			p = malloc(4); //
			*p = k; //
			if (k > 9) //
				free(p); //
			y = *p; //
			return 0; }`},
		{"a refusal is kept", "y", `int f(int k) {
			x = 1;
			if (k) //
				printf("%1$d", 1); //
			y = 1; //
			return 0; }`},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := prepare(t, c.source, true)
			part := s.of(c.of)
			var got, want []int32
			for _, n := range s.program.Nodes {
				if !n.Func.Model && part.Covers(n.Func) && part.Keeps(n) && n.Kind != icfg.Return {
					got = append(got, n.Pos.Line)
				}
			}
			for i, line := range strings.Split(c.source, "\n") {
				if strings.HasSuffix(line, "//") {
					want = append(want, int32(i+1))
				}
			}
			slices.Sort(got)
			if !slices.Equal(slices.Compact(got), want) {
				t.Errorf("kept lines %v, want %v", slices.Compact(got), want)
			}
			if part.GivesResult() != (c.of == "result") || part.Size() >= s.Size() {
				t.Errorf("gives the result: %t; keeps %d nodes of %d", part.GivesResult(), part.Size(), s.Size())
			}
		})
	}
}

func TestGivesMoreThanItsCriterion(t *testing.T) {
	s := prepare(t, "int f(int k) { x = k; y = x; z = 1; return 0; }", true)
	part := s.of("y")
	for name, want := range map[string]bool{"x": true, "y": true, "z": false} {
		if got := part.Gives(s.variable(name), 0, 4); got != want {
			t.Errorf("gives %s: %t", name, got)
		}
	}
}

func TestSharedCountsArePassed(t *testing.T) {
	const source = "void other(void) { z++; }\nint f(int k) { if (k) other(); p = malloc(4); return 0; }"
	for _, countsByNode := range []bool{false, true} {
		s := prepare(t, source, countsByNode)
		part := s.of("p")
		passes := slices.ContainsFunc(s.program.FunctionsNamed("f")[0].Nodes, part.Passes)
		if passes == countsByNode {
			t.Errorf("counting by node: %t, passes a call: %t", countsByNode, passes)
		}
	}
}

func TestWhatCannotBeSliced(t *testing.T) {
	for _, source := range []string{
		"void missing(void); int f(int k) { missing(); return 0; }",
		"jmp_buf env; int f(int k) { if (k) longjmp(env, 1); return 0; }",
	} {
		if prepare(t, source, true).Slicer != nil {
			t.Errorf("there is a slicer for %s", source)
		}
	}
}
