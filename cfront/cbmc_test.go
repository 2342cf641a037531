package cfront_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestCBMC(t *testing.T) {
	for name, args := range map[string][]string{
		"plain": nil, "auto": {"--strategy", "auto"}, "prune": {"--prune"}, "merge": {"--merge-paths"}, "skip": {"--skip", "auto", "--slice"},
	} {
		t.Run(name, func(t *testing.T) { symtest.Options{Args: args}.Run(t, "testdata/cbmc/*.c") })
	}
}

const withContracts = `int f(int n) __CPROVER_requires(n > 0) __CPROVER_ensures(1) {
  while (n) __CPROVER_loop_invariant(n >= 0) n--;
  return n;
}
int declared(void) __CPROVER_ensures(1), plain(void);`

func TestIgnoredContractsAreNamed(t *testing.T) {
	const (
		functions = "a.c:1: the contracts of functions in this file are ignored without Contracts.Enforce or " +
			"Contracts.Replace: __CPROVER_requires, __CPROVER_ensures"
		loops = "a.c:2: the contracts of loops in this file are ignored without Contracts.Loops: __CPROVER_loop_invariant"
	)
	for _, c := range []struct {
		contracts cfront.Contracts
		want      []string
	}{
		{cfront.Contracts{}, []string{functions, loops}},
		{cfront.Contracts{Enforce: "f"}, []string{loops}},
		{cfront.Contracts{Loops: true}, []string{functions}},
		{cfront.Contracts{Replace: []string{"declared"}, Loops: true}, nil},
	} {
		config := sources(withContracts)
		config.Contracts = c.contracts
		if got := load(t, config).Warnings; !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %q, want %q", c.contracts, got, c.want)
		}
	}
}

func TestContractsThatCannotApply(t *testing.T) {
	for want, contracts := range map[string]cfront.Contracts{
		"no file has a contract for a function plain":        {Replace: []string{"plain"}},
		"a.c:5: the contract of declared cannot be enforced": {Enforce: "declared"},
		"cannot both be enforced and replace":                {Enforce: "f", Replace: []string{"f"}},
	} {
		config := sources(withContracts)
		config.Contracts = contracts
		if _, err := cfront.Load(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
