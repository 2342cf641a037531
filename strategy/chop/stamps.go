package chop

import (
	"iter"
	"slices"
	"sort"
)

// stamps gives a time to some bytes of an object. The runs are disjoint and
// ascending, and are never changed in place.
type stamps []stamp

type stamp struct {
	span
	time int
}

// span is the bytes from low to below high.
type span struct{ low, high uint64 }

func (s span) size() uint64 { return s.high - s.low }

// from returns the index of the first run that ends after offset.
func (all stamps) from(offset uint64) int {
	return sort.Search(len(all), func(i int) bool { return all[i].high > offset })
}

// before yields the parts of s that have no stamp, or one earlier than time.
func (all stamps) before(time int, s span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for _, run := range all[all.from(s.low):] {
			if run.low >= s.high {
				break
			}
			if run.time < time {
				continue
			}
			if s.low < run.low && !yield(span{s.low, run.low}) {
				return
			}
			s.low = run.high
		}
		if s.low < s.high {
			yield(s)
		}
	}
}

// has reports whether one run covers s and has the given time.
func (all stamps) has(time int, s span) bool {
	i := all.from(s.low)
	return s.low >= s.high || i < len(all) && all[i].time == time && all[i].low <= s.low && s.high <= all[i].high
}

// with returns the stamps in which s has the given time.
func (all stamps) with(time int, s span) stamps {
	first := sort.Search(len(all), func(i int) bool { return all[i].high >= s.low })
	end := sort.Search(len(all), func(i int) bool { return all[i].low > s.high })
	var below, above stamps
	if first < end {
		if run := all[first]; run.time == time {
			s.low = min(s.low, run.low)
		} else if run.low < s.low {
			below = stamps{{span{run.low, s.low}, run.time}}
		}
		if run := all[end-1]; run.time == time {
			s.high = max(s.high, run.high)
		} else if run.high > s.high {
			above = stamps{{span{s.high, run.high}, run.time}}
		}
	}
	return slices.Concat(all[:first], below, stamps{{s, time}}, above, all[end:])
}
