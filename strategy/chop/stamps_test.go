package chop

import (
	"testing"

	"pgregory.net/rapid"
)

func TestStampsAgreeWithAnArray(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 12
		draw := func() (int, span) {
			low := rapid.Uint64Range(0, size-1).Draw(t, "low")
			return rapid.IntRange(1, 3).Draw(t, "time"), span{low, rapid.Uint64Range(low+1, size).Draw(t, "high")}
		}
		var all stamps
		var times [size]int
		for range 8 {
			time, s := draw()
			all = all.with(time, s)
			for i := s.low; i < s.high; i++ {
				times[i] = time
			}
			time, s = draw()
			var got, want [size]bool
			for part := range all.before(time, s) {
				for i := part.low; i < part.high; i++ {
					got[i] = true
				}
			}
			has := true
			for i := s.low; i < s.high; i++ {
				want[i], has = times[i] < time, has && times[i] == time
			}
			if got != want || all.has(time, s) != has {
				t.Fatalf("%v stands for %v, but is wrong about %v at time %d", all, times, s, time)
			}
		}
	})
}
