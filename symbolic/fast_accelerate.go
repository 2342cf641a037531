package symbolic

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Loop acceleration, for translations: a loop that only counts, as a delay loop does,
// is replaced by its closed form. If one iteration adds a constant to each live
// register, so do all that take the same path, and the branches on that path say how
// many those are. The state that results is exactly the one that execution would reach.

const (
	trialLength = 2048 // nodes that are tried out in search of such a loop
	longestWait = 256  // quanta between attempts that fail
)

// accelerationBackoff spaces out the attempts of a machine.
type accelerationBackoff struct{ wait, waited int }

// accelerateIfDue is called when s has run a whole quantum without a fork.
func (m *machine) accelerateIfDue(s *State) {
	l := &m.backoff
	l.waited++
	if l.waited <= l.wait || s.traced || s.entered {
		return
	}
	l.waited, l.wait = 0, min(2*l.wait+1, longestWait)
	if m.accelerate(s) {
		l.wait = 0
	}
}

// progression is value + k*step in iteration k of a loop, modulo its width.
type progression struct{ value, step uint64 }

// trial runs a function on progressions, and changes no state.
type trial struct {
	m       *machine
	frame   *Frame
	at      *icfg.Node
	written map[int32]progression // by slot
	// last is the last iteration that surely takes the path of iteration 0.
	last uint64
}

func (m *machine) accelerate(s *State) bool {
	visits := map[*icfg.Node]int{}
	t := m.newTrial(s)
	for range trialLength {
		from := t.at
		if !t.step() {
			return false
		}
		if t.at.Index <= from.Index {
			visits[t.at]++
		}
	}
	// An outer loop is visited less, and accelerating it saves more.
	heads := slices.SortedFunc(maps.Keys(visits), func(a, b *icfg.Node) int {
		return cmp.Or(cmp.Compare(visits[a], visits[b]), cmp.Compare(a.ID, b.ID))
	})
	for _, head := range heads[:min(len(heads), 4)] {
		for period := 1; period <= 4 && 3*period < visits[head]; period++ {
			if m.accelerateAt(s, head, period) {
				return true
			}
		}
	}
	return false
}

func (m *machine) newTrial(s *State) *trial {
	return &trial{m: m, frame: s.top, at: s.top.at, written: map[int32]progression{}, last: math.MaxInt64}
}

// accelerateAt counts as one iteration so many visits of a head.
func (m *machine) accelerateAt(s *State, head *icfg.Node, period int) bool {
	t := m.newTrial(s)
	if !t.runTo(head, 1+period) {
		return false
	}
	before := maps.Clone(t.written)
	if !t.runTo(head, period) {
		return false
	}
	l := s.top.layout
	start, masks := maps.Clone(t.written), map[int32]uint64{}
	for _, r := range l.Live.In(head) {
		slot, mask := l.Slots[r], term.Mask(head.Func.Regs[r].Width)
		if old, ok := before[slot]; ok {
			start[slot] = progression{start[slot].value, (start[slot].value - old.value) & mask}
		}
		masks[slot] = mask
	}
	t.written = maps.Clone(start)
	const worthwhile = 64
	if !t.runTo(head, period) || t.last < worthwhile || len(t.written) != len(start) {
		return false
	}
	for slot, mask := range masks {
		if p := start[slot]; t.written[slot] != (progression{(p.value + p.step) & mask, p.step}) {
			return false
		}
	}
	for slot, p := range start {
		if p.step != 0 {
			p.value = (p.value + (t.last+1)*p.step) & masks[slot]
		}
		s.top.slots[slot] = memory.Number(p.value)
	}
	s.moveTo(head)
	return t.last < math.MaxInt64 // a loop that never ends is not worth trying again soon
}

func (t *trial) runTo(head *icfg.Node, visits int) bool {
	for range trialLength {
		if !t.step() {
			return false
		}
		if t.at == head {
			visits--
			if visits == 0 {
				return true
			}
		}
	}
	return false
}

func (t *trial) read(o icfg.Operand) (progression, bool) {
	if o.Kind != icfg.InRegister {
		return progression{value: o.Value}, o.Kind == icfg.Constant
	}
	slot := t.frame.layout.Slots[o.Reg]
	if p, ok := t.written[slot]; ok {
		return p, true
	}
	v := t.frame.slots[slot]
	return progression{value: v.Bits()}, v.IsPlain()
}

// step executes a node that touches plain registers alone, and that no one watches.
func (t *trial) step() bool {
	n := t.at
	in := t.m.instruction(n).Unfused()
	t.m.effort += 4
	if in.Traps != 0 || len(n.Args) > 3 || n.Kind == icfg.Assign && (in.Fast == bytecode.OpSlow || in.Fast == bytecode.OpChecked) {
		return false
	}
	var args [3]progression
	for i, o := range n.Args {
		var ok bool
		if args[i], ok = t.read(o); !ok {
			return false
		}
	}
	way := uint64(0)
	switch {
	case in.Fast == bytecode.OpNop:
	case n.Kind == icfg.Move:
		t.written[t.frame.layout.Slots[n.Dst]] = args[0]
	case n.Kind == icfg.Assign:
		result, ok := t.compute(n.Op, args, n.Args[0].Width, n.Func.Regs[n.Dst].Width)
		if !ok {
			return false
		}
		t.written[t.frame.layout.Slots[n.Dst]] = result
	case n.Kind == icfg.Branch:
		holds, ok := t.compute(n.Op, args, n.Args[0].Width, 1)
		if !ok {
			return false
		}
		way = 1 - holds.value
	default:
		return false
	}
	t.at = n.Succs[way]
	return true
}

func (t *trial) compute(op term.Op, args [3]progression, width, resultWidth uint8) (progression, bool) {
	a, b, mask := args[0], args[1], term.Mask(resultWidth)
	if op == term.OpIte {
		t.keepOrder(term.OpEq, a, progression{}, width)
		if a.value == 0 {
			return args[2], true
		}
		return b, true
	}
	if (semantics.IsShift(op) || semantics.IsDivision(op)) && (b.step != 0 || !semantics.IsSafe(op, width, b.value)) {
		return a, false
	}
	result := progression{value: term.Apply(op, width, resultWidth, a.value, b.value)}
	half, step := term.Mask(width)/2, term.Signed(width, a.step)
	switch {
	case a.step == 0 && b.step == 0:
	case op == term.OpAdd || op == term.OpSub || op == term.OpNeg || op == term.OpTrunc:
		result.step = term.Apply(op, width, resultWidth, a.step, b.step)
	case op == term.OpMul && (a.step == 0 || b.step == 0):
		result.step = (a.step*b.value + b.step*a.value) & mask
	case op == term.OpShl:
		result.step = a.step << b.value & mask
	case op == term.OpZExt:
		t.keepWithin(a, width, 0, term.Mask(width))
		result.step = uint64(step) & mask
	case op == term.OpSExt:
		t.keepWithin(a, width, half+1, half)
		result.step = uint64(step) & mask
	case op == term.OpAnd && b.step == 0 && b.value < a.step&-a.step:
		// The bits that it keeps never change.
	case (op == term.OpURem || op == term.OpSRem) && b.value <= half && step%int64(b.value) == 0:
		// The remainder repeats for as long as the dividend keeps its sign.
		sign := a.value &^ half
		t.keepWithin(a, width, sign, sign|half)
	case semantics.IsIntegerComparison(op):
		t.keepOrder(op, a, b, width)
	default:
		return a, false
	}
	return result, true
}

// keepWithin admits the iterations before p leaves a wrapped interval that holds it.
func (t *trial) keepWithin(p progression, width uint8, low, high uint64) {
	mask := term.Mask(width)
	switch step := term.Signed(width, p.step); {
	case step > 0:
		t.last = min(t.last, (high-p.value)&mask/uint64(step))
	case step < 0:
		t.last = min(t.last, (p.value-low)&mask/uint64(-step))
	}
}

// keepOrder admits the iterations before a and b meet, part or pass each other.
func (t *trial) keepOrder(op term.Op, a, b progression, width uint8) {
	mask := term.Mask(width)
	gap := progression{(a.value - b.value) & mask, (a.step - b.step) & mask}
	if gap.value == 0 {
		t.keepWithin(gap, width, 0, 0)
	} else {
		t.keepWithin(gap, width, 1, mask)
	}
	if op == term.OpEq || op == term.OpNe {
		return
	}
	var lowest uint64
	if op == term.OpSlt || op == term.OpSle {
		lowest = mask/2 + 1
	}
	for _, p := range [...]progression{a, b} {
		// A large step could carry the gap round, and hide a crossing.
		if step := term.Signed(width, p.step); step >= int64(mask/4) || step <= -int64(mask/4) {
			t.last = 0
		}
		t.keepWithin(p, width, lowest, (lowest-1)&mask)
	}
}
