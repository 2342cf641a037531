package domain

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve/term"
)

// At three bits, the closure of the samples can be listed.
func TestAffineRelationsAreTheAffineClosureOfTheirSamples(t *testing.T) {
	const width, columns = 3, 3
	type vector [columns]uint64
	rapid.Check(t, func(t *rapid.T) {
		samples := rapid.SliceOfN(rapid.SliceOfN(rapid.Uint64Range(0, 7), columns, columns), 1, 4).Draw(t, "samples")
		l, closure := NewAffine(width, samples[0]), map[vector]bool{vector(samples[0]): true}
		for _, sample := range samples {
			if grew := l.Include(sample); grew == closure[vector(sample)] {
				t.Fatalf("including %v: grew is %t", sample, grew)
			}
			for range 7 {
				for v := range closure {
					for i := range v {
						v[i] = (v[i] + sample[i] - samples[0][i]) & 7
					}
					closure[v] = true
				}
			}
		}
		var count uint64
		terms := l.Terms(func(width uint8) *term.Term {
			count++
			return term.Var(width, count-1)
		})
		claims := l.Claims([]*term.Term{term.Var(width, 0), term.Var(width, 1), term.Var(width, 2)})
		generated := map[vector]bool{}
		for n := range uint64(1 << (width * columns)) {
			point := vector{n & 7, n >> 3 & 7, n >> 6}
			eval := func(x *term.Term) uint64 { return term.Eval(x, func(v *term.Term) uint64 { return point[v.Value()] }) }
			generated[vector{eval(terms[0]), eval(terms[1]), eval(terms[2])}] = true
			if claimed := eval(claims[0])&eval(claims[1])&eval(claims[2]) != 0; claimed != closure[point] {
				t.Fatalf("the claims say %t of %v", claimed, point)
			}
		}
		for v := range closure {
			if !generated[v] || len(generated) != len(closure) {
				t.Fatalf("the terms %v give %d vectors, and %v: %t; want %d", terms, len(generated), v, generated[v], len(closure))
			}
		}
	})
}
