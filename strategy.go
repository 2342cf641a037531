package lutra

import (
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/symbolic"
)

// ParseStrategy returns the strategy that an expression names, as the command's
// --strategy takes it. With S for an expression and N for a positive number:
//
//	auto                   nil, for the default portfolio; it cannot be a part
//	dfs, bfs, random-state, random-path, covnew, klee, sage, sdse, intra-sdse
//	random-finish          klee, with a third step that finishes subtrees for pruning
//	fuzz, concolic         by concrete inputs; they find witnesses, and prove nothing
//	induction              by model checking the whole program, for loops with no bound
//	prove                  by reasoning from the function of a target and its callers; it finds no witness
//	ccbse(S)               backward search; ccbse alone is ccbse(random-path)
//	mix(S,S), mix(S,S,N)   forward and backward, the second with N times the time
//	                       of the first; mix alone is mix(klee,random-path)
//	round-robin(S,...)
//	weighted(S,N,S,N,...)  each with its share of the work
//	batch(S,N)             stay with each pick for N units of work
func ParseStrategy(expression string) (symbolic.Strategy, error) {
	return setup.Strategy(expression)
}
