package check

import (
	"testing"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

func TestOutcomesWithOneHashAreAllFollowed(t *testing.T) {
	e := &explorer{followed: promisingClasses}
	e.follow(&class{arrivals: map[uint64][]*arrival{}}, []outcome{
		{decisions: 7, location: 1, box: []term.Interval{point(8, 1)}},
		{decisions: 7, location: system.Start},
		{decisions: 7, location: 1, box: []term.Interval{point(8, 2)}},
	}, nil)
	if len(e.queue) != 2 || e.queue[0].box[0].Lo != 1 || e.queue[1].box[0].Lo != 2 {
		t.Errorf("the queue is %v", e.queue)
	}
}
