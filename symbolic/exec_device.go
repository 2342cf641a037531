package symbolic

import (
	"slices"

	"github.com/lutra/lutra/memory"
)

// isNumber performs [icfg.IsNumber]. It forks only on a conditional pointer that may be a number.
func (m *machine) isNumber(s *State, v memory.Value) bool {
	if slices.ContainsFunc(v.Alternatives(), func(a memory.Alternative) bool { return a.Value.IsNumber() }) {
		var ok bool
		if v, ok = m.single(s, v); !ok {
			return false
		}
	}
	holds := v.IsNumber()
	if s.exposed && v.IsPlain() {
		_, isRebuilt := m.mmu.PointerTo(v.Bits()) // the supposed address of an object may lie in a device
		holds = !isRebuilt
	}
	return m.give(s, truth(holds), 8)
}
