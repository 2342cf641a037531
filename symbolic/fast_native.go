package symbolic

import (
	"bytes"
	"math"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// The models that scan strings are written to fork little, and take some twenty nodes for each
// byte. A concrete run computes their results directly, if every byte that the model would read
// is plain and within bounds. Otherwise the model runs, and finds any fault. A search always runs it.
// Likewise, a concrete run reads the standard input into a buffer that has room for all that is asked.

// callNatively returns the result of the call n, or false if the model must run.
func (m *machine) callNatively(s *State, n *icfg.Node, native bytecode.Native) (memory.Value, bool) {
	arg := func(i int) memory.Value { return m.operand(s.top, n.Args[i]) }
	last := arg(len(n.Args) - 1)
	switch {
	case m.replay == nil || s.intercepted || s.threads != nil && s.threads.history != nil:
	case native == bytecode.Strlen:
		return m.stringLength(arg(1), math.MaxUint64)
	case !last.IsPlain():
	case native == bytecode.Strnlen:
		return m.stringLength(arg(1), last.Bits())
	case native == bytecode.Strncmp:
		return m.compareBytes(arg(1), arg(2), last.Bits(), true)
	case native == bytecode.Memcmp && (m.isPlainUpTo(arg(1), last.Bits()) && m.isPlainUpTo(arg(2), last.Bits()) || m.mayOmitHarmless(n)):
		return m.compareBytes(arg(1), arg(2), last.Bits(), false)
	case native == bytecode.StdinBytes && arg(2).IsPlain() && m.mmu.CanWrite(arg(1), last.Bits()) && m.mayReadStdin(n):
		return memory.Number(m.readStdin(s, arg(1), arg(2).Bits(), last.Bits())), true
	}
	return memory.Value{}, false
}

// readStdin returns how many bytes it has read. In a concrete run each is plain.
func (m *machine) readStdin(s *State, to memory.Value, offset, most uint64) (count uint64) {
	const workPerByte = 2
	var buffer [64]byte
	for more := true; more && count < most; {
		part := buffer[:0]
		for more && uint64(len(part)) < min(most-count, uint64(len(buffer))) {
			var b memory.Value
			if b, more, _ = m.stdinByte(s, offset+count+uint64(len(part))); more {
				part = append(part, byte(b.Bits()))
			}
		}
		m.mmu.WriteBytes(to.Object(), to.Bits()+count, part)
		count += uint64(len(part))
	}
	m.effort += slowCost + workPerByte*int64(count)
	return count
}

// isPlainUpTo reports whether the last of size bytes at p is plain, and all are within bounds.
func (m *machine) isPlainUpTo(p memory.Value, size uint64) bool {
	return m.mmu.CanRead(p, size) && len(m.mmu.PlainBytes(p.WithBits(p.Bits()+size-1))) > 0
}

// nextBytes returns some of the bytes from p+done to p+limit, and counts the work of reading them.
func (m *machine) nextBytes(p memory.Value, done, limit uint64) []byte {
	m.effort += slowCost / 2
	some := m.mmu.PlainBytes(p.WithBits(p.Bits() + done))
	return some[:min(uint64(len(some)), limit-done)]
}

func (m *machine) stringLength(p memory.Value, limit uint64) (memory.Value, bool) {
	var length uint64
	for length < limit {
		some := m.nextBytes(p, length, limit)
		if i := bytes.IndexByte(some, 0); i >= 0 || len(some) == 0 {
			return memory.Number(length + uint64(i)), i >= 0
		}
		length += uint64(len(some))
	}
	return memory.Number(length), true
}

// compareBytes returns, as an int, the difference of the first bytes that differ.
func (m *machine) compareBytes(p, q memory.Value, limit uint64, areStrings bool) (memory.Value, bool) {
	for done := uint64(0); done < limit; {
		left, right := m.nextBytes(p, done, limit), m.nextBytes(q, done, limit)
		left = left[:min(len(left), len(right))]
		if len(left) == 0 {
			return memory.Value{}, false
		}
		for i, a := range left {
			if b := right[i]; a != b || a == 0 && areStrings {
				return memory.Number(uint64(uint32(a) - uint32(b))), true
			}
		}
		done += uint64(len(left))
	}
	return memory.Number(0), true
}
