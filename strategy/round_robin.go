package strategy

import "github.com/lutra/lutra/symbolic"

// RoundRobin lets each strategy in turn pick from the same states.
func RoundRobin(first symbolic.Strategy, others ...symbolic.Strategy) symbolic.Strategy {
	return roundRobin(append([]symbolic.Strategy{first}, others...))
}

type roundRobin []symbolic.Strategy

func (r roundRobin) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	t := &turns{}
	for _, s := range r {
		t.parts = append(t.parts, s.NewSearcher(x))
	}
	return t
}

type turns struct {
	parts
	next int
}

func (t *turns) Next() *symbolic.State {
	part := t.parts[t.next]
	t.next = (t.next + 1) % len(t.parts)
	return part.Next()
}
