package memory

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

var heapSite = &icfg.Site{Storage: icfg.Heap}

func newMMU() (*MMU, *Heap) {
	m, h := NewSpace(&icfg.Program{PointerSize: 8}).NewMMU(4), new(Heap)
	m.Bind(h)
	return m, h
}

// evaluate gives each variable the value of its own id.
func evaluate(m *MMU, v Value, size uint64) uint64 {
	return term.Eval(m.Term(v, uint8(8*size)), (*term.Term).Value)
}

func TestHeapsAgreeWithByteArrays(t *testing.T) {
	const length = 700
	rapid.Check(t, func(t *rapid.T) {
		m, first := newMMU()
		o := NewObject(7, heapSite, Number(length), nil)
		m.Zero(o)
		heaps, arrays := []*Heap{first}, [][]byte{make([]byte, length)}
		offset := func(size uint64) uint64 {
			return min(rapid.Uint64Range(0, 80).Draw(t, "offset")+uint64(rapid.SampledFrom([]int{0, 0, 560}).Draw(t, "far")), length-size)
		}
		for bound, steps := 0, 60; steps > 0; steps-- {
			size := rapid.SampledFrom([]uint64{1, 2, 4, 8}).Draw(t, "size")
			bits := rapid.Uint64().Draw(t, "bits")
			v := rapid.SampledFrom([]Value{Number(bits & term.Mask(uint8(8*size))), FromTerm(term.Var(uint8(8*size), bits))}).Draw(t, "value")
			if size == 8 && bits%2 == 0 {
				v = Pointer(o, Number(bits))
			}
			switch array, at := arrays[bound], offset(size); rapid.IntRange(0, 6).Draw(t, "action") {
			case 0:
				forked := m.Fork(heaps[bound])
				heaps, arrays = append(heaps, &forked), append(arrays, slices.Clone(array))
			case 1:
				bound = rapid.IntRange(0, len(heaps)-1).Draw(t, "heap")
				m.Bind(heaps[bound])
			case 2:
				n := rapid.Uint64Range(0, 100).Draw(t, "length")
				to, from := offset(n), offset(n)
				m.Copy(o, to, heaps[bound], o, from, n)
				copy(array[to:to+n], array[from:])
			case 3:
				n := rapid.Uint64Range(0, 100).Draw(t, "length")
				to := offset(n)
				m.Fill(o, to, n, Number(bits&0xff))
				copy(array[to:], slices.Repeat([]byte{byte(bits)}, int(n)))
			default:
				if !m.Store(o.Start(), at, size, v) {
					m.Write(o, at, size, v)
				}
				for i := range size {
					array[at+i] = byte(evaluate(m, v, size) >> (8 * i))
				}
			}
			for range 8 {
				at := offset(size)
				got, ok := m.Load(o.Start(), at, size)
				if !ok {
					got = m.Read(heaps[bound], o, at, size)
				}
				for i := range size {
					if b := byte(evaluate(m, got, size) >> (8 * i)); b != arrays[bound][at+i] {
						t.Fatalf("byte %d is %d, want %d", at+i, b, arrays[bound][at+i])
					}
				}
			}
		}
	})
}

func TestBytesOverPartOfACellLeaveTheRest(t *testing.T) {
	o := NewObject(7, heapSite, Number(64), nil)
	for _, v := range []Value{Pointer(o, Number(0)), FromTerm(term.Unary(term.OpZExt, 64, term.Var(8, 9)))} {
		m, h := newMMU()
		m.Zero(o)
		m.Write(o, 0, 8, v)
		m.WriteBytes(o, 5, []byte{0xc0})
		if got, want := evaluate(m, m.Read(h, o, 0, 8), 8), evaluate(m, v, 8)&^(0xff<<40)|0xc0<<40; got != want {
			t.Errorf("%s: got %#x, want %#x", v, got, want)
		}
	}
}

func TestPointerSurvivesCopyByBytes(t *testing.T) {
	m, h := newMMU()
	o := NewObject(7, heapSite, Number(128), nil)
	m.Allocate(o)
	p := Pointer(o, Number(5))
	m.Write(o, 0, 8, p)
	for i := range uint64(8) {
		m.Write(o, 60+i, 1, m.Read(h, o, i, 1))
	}
	if got := m.Read(h, o, 60, 8); !got.Equal(p) || m.TakeExposure() != nil {
		t.Errorf("got %s, want %s with no address exposed", got, p)
	}
}

func TestLivenessFollowsEachHeap(t *testing.T) {
	m, h := newMMU()
	var objects []*Object
	for i := range uint64(200) {
		objects = append(objects, NewObject(Derive(0, 0, i), heapSite, Number(8), nil))
		m.Zero(objects[i])
	}
	before := m.Fork(h)
	for i, o := range objects {
		if _, ok := m.Load(o.Start(), 0, 8); ok && i%3 != 0 {
			m.Free(o)
		}
	}
	for i, o := range objects {
		if _, ok := m.Load(o.Start(), 0, 8); ok != (i%3 == 0) || !before.IsLive(o) {
			t.Fatalf("object %d: readable %v, live in the fork %v", i, ok, before.IsLive(o))
		}
	}
}

func TestOnlyAddressesAreExposed(t *testing.T) {
	m, _ := newMMU()
	p, q := NewObject(7, heapSite, Number(32), nil).Start(), NewObject(8, heapSite, Number(32), nil).Start()
	m.Allocate(p.Object())
	m.Allocate(q.Object())
	dead := NewObject(9, heapSite, Number(32), nil).Start()
	for name, c := range map[string]struct {
		compute func()
		exposes bool
	}{
		"alignment":      {func() { m.Binary(term.OpAnd, p, Number(7), 64) }, false},
		"page alignment": {func() { m.Binary(term.OpAnd, p, Number(4095), 64) }, true},
		"equality":       {func() { m.Compare(term.OpEq, p, q, 64) }, false},
		"dangling":       {func() { m.Compare(term.OpEq, p, dead, 64) }, true},
		"past the end":   {func() { m.Compare(term.OpEq, p.WithBits(32), q, 64) }, true},
		"null":           {func() { m.Compare(term.OpUlt, Number(0), q, 64) }, false},
		"order":          {func() { m.Compare(term.OpUlt, p, q, 64) }, true},
		"wrapping":       {func() { m.Compare(term.OpUlt, p.WithBits(1<<63), p, 64) }, true},
		"distance":       {func() { m.Binary(term.OpSub, p, q, 64) }, true},
	} {
		if c.compute(); (m.TakeExposure() != nil) != c.exposes {
			t.Errorf("%s: exposure is not %v", name, c.exposes)
		}
	}
}
