package setup

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/spelling"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/concolic"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/strategy/induction"
	"github.com/lutra/lutra/strategy/prove"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// Strategy returns the strategy that an expression names, and nil for "auto".
// lutra.ParseStrategy documents the grammar.
func Strategy(expression string) (symbolic.Strategy, error) {
	if strings.TrimSpace(expression) == "auto" {
		return nil, nil
	}
	s, err := parseStrategy(expression, 0)
	if err != nil {
		return nil, fmt.Errorf("strategy %.200q: %w", expression, err)
	}
	return s, nil
}

// strategyForm is a name with its arguments.
type strategyForm struct {
	name, usage string
	// takes reports whether a list of arguments suits, given as one letter each: S or N.
	takes func(kinds string) bool
	build func(parts []symbolic.Strategy, numbers []float64) symbolic.Strategy
}

func strategyForms() []strategyForm {
	plain := func(name string, create func() symbolic.Strategy) strategyForm {
		return strategyForm{name, name, func(kinds string) bool { return kinds == "" },
			func([]symbolic.Strategy, []float64) symbolic.Strategy { return create() }}
	}
	repeats := func(unit string) func(string) bool {
		return func(kinds string) bool { return kinds != "" && kinds == strings.Repeat(unit, len(kinds)/len(unit)) }
	}
	return []strategyForm{
		plain("dfs", forward.DFS), plain("bfs", forward.BFS), plain("random-state", forward.RandomState),
		plain("random-path", forward.RandomPath), plain("covnew", forward.CovNew), plain("klee", forward.KLEE),
		plain("sage", forward.SAGE), plain("sdse", sdse.New), plain("intra-sdse", sdse.Intra),
		plain("random-finish", prune.Random), plain("fuzz", fuzz.New), plain("concolic", concolic.New),
		plain("induction", induction.New), plain("prove", prove.New),
		{"ccbse", "ccbse(S)", func(kinds string) bool { return kinds == "" || kinds == "S" },
			func(parts []symbolic.Strategy, _ []float64) symbolic.Strategy {
				return ccbse.New(append(parts, forward.RandomPath())[0])
			}},
		{"mix", "mix(S,S[,RATIO])", func(kinds string) bool { return kinds == "" || kinds == "SS" || kinds == "SSN" },
			func(parts []symbolic.Strategy, numbers []float64) symbolic.Strategy {
				parts = append(parts, forward.KLEE(), forward.RandomPath())
				return ccbse.With(ccbse.Options{Forward: parts[0], Backward: parts[1], Ratio: append(numbers, 1)[0]})
			}},
		{"round-robin", "round-robin(S,...)", repeats("S"),
			func(parts []symbolic.Strategy, _ []float64) symbolic.Strategy {
				return strategy.RoundRobin(parts[0], parts[1:]...)
			}},
		{"weighted", "weighted(S,WEIGHT,...)", repeats("SN"),
			func(parts []symbolic.Strategy, numbers []float64) symbolic.Strategy {
				var shares []strategy.Share
				for i, part := range parts {
					shares = append(shares, strategy.Share{Strategy: part, Weight: numbers[i]})
				}
				return strategy.Weighted(shares[0], shares[1:]...)
			}},
		{"batch", "batch(S,WORK)", func(kinds string) bool { return kinds == "SN" },
			func(parts []symbolic.Strategy, numbers []float64) symbolic.Strategy {
				return strategy.Batch(parts[0], int64(min(numbers[0], 1<<62)))
			}},
	}
}

func parseStrategy(text string, depth int) (symbolic.Strategy, error) {
	const deepest = 16
	if depth > deepest {
		return nil, fmt.Errorf("nested more than %d deep", deepest)
	}
	name, arguments, err := splitCall(text)
	if err != nil {
		return nil, err
	}
	form, err := strategyNamed(name)
	if err != nil {
		return nil, err
	}
	var kinds strings.Builder
	var parts []symbolic.Strategy
	var numbers []float64
	for _, argument := range arguments {
		if n, err := strconv.ParseFloat(argument, 64); err == nil {
			if !(n > 0) || math.IsInf(n, 0) {
				return nil, fmt.Errorf("%s is not a positive number", argument)
			}
			kinds.WriteByte('N')
			numbers = append(numbers, n)
			continue
		}
		part, err := parseStrategy(argument, depth+1)
		if err != nil {
			return nil, err
		}
		kinds.WriteByte('S')
		parts = append(parts, part)
	}
	if !form.takes(kinds.String()) {
		return nil, fmt.Errorf("wrong arguments for %s; write it as %s", name, form.usage)
	}
	return form.build(parts, numbers), nil
}

func strategyNamed(name string) (strategyForm, error) {
	if name == "auto" {
		return strategyForm{}, errors.New("auto must stand alone")
	}
	valid, hint, nearest := []string{"auto"}, "", len(name)/3+2
	for _, form := range strategyForms() {
		if form.name == name {
			return form, nil
		}
		valid = append(valid, form.usage)
		if d := spelling.Distance(strings.ToLower(name), form.name); d < nearest && form.name[0] == strings.ToLower(name + " ")[0] {
			hint, nearest = " (did you mean "+form.name+"?)", d
		}
	}
	if name == "" {
		return strategyForm{}, fmt.Errorf("a name is missing; choose from %s", strings.Join(valid, ", "))
	}
	return strategyForm{}, fmt.Errorf("unknown name %.50q%s; choose from %s", name, hint, strings.Join(valid, ", "))
}

// splitCall takes apart "name" or "name(a,b)", and trims the pieces.
func splitCall(text string) (name string, arguments []string, err error) {
	name, rest, isCall := strings.Cut(text, "(")
	if name = strings.TrimSpace(name); !isCall {
		return name, nil, nil
	}
	open, start := 1, 0
	for i, r := range rest {
		switch r {
		case '(':
			open++
		case ')':
			open--
		}
		if open == 0 || open == 1 && r == ',' {
			arguments, start = append(arguments, strings.TrimSpace(rest[start:i])), i+1
		}
		if open == 0 {
			if extra := strings.TrimSpace(rest[start:]); extra != "" {
				return "", nil, fmt.Errorf("unexpected %.50q after the arguments of %s", extra, name)
			}
			return name, arguments, nil
		}
	}
	return "", nil, fmt.Errorf("the bracket after %s is not closed", name)
}
