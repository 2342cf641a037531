package concolic

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic"
)

const (
	mostSpares, mostSpareBytes = 512, 4 << 20 // of each rank
	// A spare's rank is the logarithm of its step's count. Those below urgentRanks go before the
	// entries of the corpus that pass no new edge.
	ranks, urgentRanks = 8, 4
	candidates         = 8 // entries among which the nearest to a target is picked
)

// agenda says what to follow next in one round: first the entries of the corpus that take an edge
// which no followed entry does, then the spares, and the other entries in turn with the last of those.
//
// Spares are the results of flips. The corpus takes few of them, since a loop that checks its bytes
// needs several flips in a row before anything new is covered.
type agenda struct {
	followed map[*samples.Execution]bool
	// familiar are the entries whose edges have all been passed.
	familiar map[*samples.Execution]bool
	passed   map[int32]bool
	spares   [ranks][]lead // newest last
	picks    int
}

func newAgenda() *agenda {
	return &agenda{followed: map[*samples.Execution]bool{}, familiar: map[*samples.Execution]bool{}, passed: map[int32]bool{}}
}

func (a *agenda) addSpare(l lead, count int) {
	all := &a.spares[min(bits.Len(uint(count-1)), ranks-1)]
	if size := len(l.sample.Stdin) + len(l.sample.Values); len(*all) >= mostSpares || len(*all)*size > mostSpareBytes {
		*all = slices.Delete(*all, 0, len(*all)/2)
	}
	*all = append(*all, l)
}

// next returns an entry or a spare, or neither once the round is over.
func (a *agenda) next(x *symbolic.Search, sampler samples.Sampler) (run *samples.Execution, spare *lead, isNovel bool) {
	a.picks++
	rank := slices.IndexFunc(a.spares[:], func(all []lead) bool { return len(all) > 0 })
	run, isNovel = a.pickEntry(x, sampler)
	// Each kind gets one pick in four, whatever waits before it.
	spareFirst := isNovel && a.picks%4 == 0 || !isNovel && (rank < urgentRanks && a.picks%4 != 0 || a.picks%2 == 1)
	if rank >= 0 && (run == nil || spareFirst) {
		all := a.spares[rank]
		spare = new(all[len(all)-1])
		a.spares[rank] = slices.Delete(all, len(all)-1, len(all))
		return nil, spare, false
	}
	if run != nil {
		a.followed[run] = true
		for _, edge := range run.Edges {
			a.passed[edge] = true
		}
	}
	return run, nil, isNovel
}

// pickEntry returns, of a few that have not been followed, the nearest to a target: the newest that
// take a new edge, or else the rarest and the newest.
func (a *agenda) pickEntry(x *symbolic.Search, sampler samples.Sampler) (run *samples.Execution, isNovel bool) {
	var novel, others []*samples.Execution
	for _, run := range slices.Backward(sampler.Corpus()) {
		x.Charge(4)
		switch {
		case a.followed[run]:
		case a.isNovel(x, run):
			novel = append(novel, run)
		default:
			others = append(others, run)
		}
		if len(novel) == candidates {
			break
		}
	}
	if isNovel = novel != nil; isNovel {
		others = novel
	} else if len(others) > candidates {
		rarest, most := 0, 0.0
		for i, other := range others {
			if rarity := sampler.Rarity(other) / float64(other.Work+1); rarity > most {
				rarest, most = i, rarity
			}
		}
		others[0], others[rarest] = others[rarest], others[0]
		others = others[:1+a.picks/4%2*(candidates-1)]
	}
	nearest := 0
	for _, other := range others {
		if distance := sampler.Distance(other); run == nil || distance < nearest {
			run, nearest = other, distance
		}
	}
	return run, isNovel
}

func (a *agenda) isNovel(x *symbolic.Search, run *samples.Execution) bool {
	if a.familiar[run] {
		return false
	}
	x.Charge(2 * int64(len(run.Edges)))
	a.familiar[run] = !slices.ContainsFunc(run.Edges, func(edge int32) bool { return !a.passed[edge] })
	return !a.familiar[run]
}
