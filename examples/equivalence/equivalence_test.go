// Package equivalence tests that two C functions agree on every input.
package equivalence

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/symcall"
	"github.com/lutra/lutra/symbolic/symtest"
)

// The arguments: any four bytes, and any size up to four.
var (
	text = symcall.Symbolic("text", 4)
	size = term.Named(64, "size")
)

func callOf(t *testing.T, function string) symcall.Call {
	program, err := lutra.Load(t.Context(), lutra.Files("testdata/utf8.c"))
	if err != nil {
		t.Fatal(err)
	}
	call := symcall.Of(program, function, text, symcall.Term(size))
	call.Assume = term.Binary(term.OpUle, size, term.Const(64, 4))
	return call
}

func TestStrictValidatorIsRight(t *testing.T) {
	symtest.Equivalent(t, callOf(t, "by_decoding"), callOf(t, "strict"))
}

func TestLaxValidatorTakesASurrogate(t *testing.T) {
	comparison, err := symcall.Compare(t.Context(), callOf(t, "by_decoding"), callOf(t, "lax"))
	if err != nil {
		t.Fatal(err)
	}
	t.Log(comparison)
	if bytes := comparison.Example.Bytes(text.Bytes); comparison.Verdict != symcall.Differ || bytes[0] != 0xed || bytes[1] < 0xa0 {
		t.Errorf("got %s", comparison)
	}
}
