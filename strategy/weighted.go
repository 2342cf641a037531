package strategy

import (
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// Share is one strategy of a [Weighted] mix.
type Share struct {
	Strategy symbolic.Strategy
	// Weight is its part of the work, relative to the others'. One that is not
	// positive counts as 1.
	Weight float64
}

// Weighted lets several strategies pick from the same states, and divides
// [symbolic.Search.Work] among them by weight. Unlike in [RoundRobin], one whose
// picks are costly gets fewer.
func Weighted(first Share, others ...Share) symbolic.Strategy {
	shares := append([]Share{first}, others...)
	for i, share := range shares {
		if !(share.Weight > 0) {
			shares[i].Weight = 1
		}
	}
	return weighted(shares)
}

type weighted []Share

func (w weighted) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	m := &mix{search: x, shares: w, clocks: make([]float64, len(w))}
	for _, share := range w {
		m.parts = append(m.parts, share.Strategy.NewSearcher(x))
	}
	return m
}

type mix struct {
	parts
	search *symbolic.Search
	shares []Share
	clocks []float64 // work over weight
	last   int       // the part that picked last
	since  int64     // the Work at that pick
}

func (m *mix) Next() *symbolic.State {
	now := m.search.Work()
	m.clocks[m.last] += float64(now-m.since) / m.shares[m.last].Weight
	m.last, m.since = slices.Index(m.clocks, slices.Min(m.clocks)), now
	return m.parts[m.last].Next()
}
