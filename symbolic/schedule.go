package symbolic

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// Turn is a part of a run in which one thread runs. A schedule lists the turns from the start of the
// second thread on, or from an earlier wait at a condition variable. Its JSON form is a stored format.
type Turn struct {
	// Thread counts the threads as they start, from 0 for that of main.
	Thread int `json:"thread"`
	// Steps counts what the thread does before it stops: its accesses to memory that others may
	// reach, its calls of the library and their waits, and the iterations of its loops.
	Steps int `json:"steps"`
	// Syncs counts those of the steps at which a native run can be made to switch.
	Syncs int `json:"syncs"`
	// Wake, if set, says why the wait with which the turn begins has ended, though nothing ended it.
	Wake Wake `json:"wake,omitempty"`

	// The rest serves only to print the turn: why and where the thread stops. The last turn has none.
	Stop Stop   `json:"stop,omitempty"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Wake says why a wait ends by itself.
type Wake string

// The ways in which a wait ends by itself.
const (
	WakesSpuriously Wake = "spurious"
	WakesOnTimeout  Wake = "timeout"
)

// Stop says why a turn ends.
type Stop string

// The reasons for which a turn ends.
const (
	Preempted Stop = "preempted" // the thread could have gone on
	Waits     Stop = "waits"
	Ends      Stop = "ends"
)

// String describes the turn, as in "thread 1 is preempted at a.c:7".
func (t Turn) String() string {
	text := fmt.Sprintf("thread %d ", t.Thread)
	switch t.Wake {
	case WakesSpuriously:
		text += "wakes spuriously, and "
	case WakesOnTimeout:
		text += "times out, and "
	}
	place := ""
	if t.File != "" {
		place = fmt.Sprintf(" at %s:%d", t.File, t.Line)
	}
	switch t.Stop {
	case Preempted:
		return text + "is preempted" + place
	case Waits:
		return text + "waits" + place
	case Ends:
		return text + "runs to its end"
	}
	return text + "runs on"
}

func (w Wake) result() semantics.Awaited {
	switch w {
	case WakesSpuriously:
		return semantics.Woken
	case WakesOnTimeout:
		return semantics.TimedOut
	}
	return semantics.Ready
}

// isAllowedBy reports whether a wait may end so.
func (w Wake) isAllowedBy(sync semantics.Sync) bool {
	return w == WakesSpuriously && sync.Has(semantics.MayWake) || w == WakesOnTimeout && sync.Has(semantics.MayTimeOut)
}

func validateSchedule(schedule []Turn) error {
	for i, t := range schedule {
		if t.Thread < 0 || t.Steps < 0 || t.Syncs < 0 {
			return fmt.Errorf("turn %d of the schedule has a negative number", i+1)
		}
		if t.Wake != "" && t.Wake.result() == semantics.Ready {
			return fmt.Errorf("turn %d of the schedule has the wake %q; write %q or %q", i+1, t.Wake, WakesSpuriously, WakesOnTimeout)
		}
	}
	return nil
}

// pastTurn is an entry of an immutable list, newest first.
type pastTurn struct {
	thread, steps, syncs int32
	wake                 Wake
	stop                 Stop
	at                   *icfg.Node
	previous             *pastTurn
}

// schedule returns the turns so far, and nil if no second thread has started.
func (ts *threads) schedule() (turns []Turn) {
	if ts == nil {
		return nil
	}
	for past := &ts.turn; past != nil; past = past.previous {
		t := Turn{Thread: int(past.thread), Steps: int(past.steps), Syncs: int(past.syncs), Wake: past.wake, Stop: past.stop}
		if past.at != nil && !isLibrary(past.at.Func) {
			t.File, t.Line = past.at.Pos.File, int(past.at.Pos.Line)
		}
		turns = append(turns, t)
	}
	slices.Reverse(turns)
	return turns
}
