package memory

import (
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra/solve/term"
)

// arrayRun makes random accesses at symbolic offsets, and the same ones to byte slices at the values
// that those have. A variable that it makes has the value that is part of its id. Any other has a hash of its id.
type arrayRun struct {
	*rand.Rand
	m       *MMU
	heap    *Heap
	objects []*Object
	// bytes has each byte, or else the variable of a byte that was never written.
	bytes [][]*term.Term
}

func valueOf(v *term.Term) uint64 {
	if OriginOf(v) == FromInput {
		return v.Value() >> 16
	}
	return Derive(v.Value(), 0, 0)
}

func (r *arrayRun) symbolic(width uint8, value uint64) *term.Term {
	return term.Var(width, value<<16|r.Uint64N(1<<9)<<7|uint64(width))
}

// span returns an offset at which size bytes fit in an object. Its values are few, so that accesses meet.
func (r *arrayRun) span(object int, size uint64) (Span, uint64) {
	room := uint64(len(r.bytes[object])) - size
	offset := min(r.Uint64N(24)+[]uint64{0, 52, 500}[r.IntN(3)], room)
	if r.IntN(4) == 0 {
		return Span{Low: offset, Count: 1}, offset
	}
	stride := []uint64{1, 1, 2, 4, 8, 12}[r.IntN(6)]
	before, after := r.Uint64N(offset/stride+1), r.Uint64N((room-offset)/stride+1)
	at := Span{Low: offset - before*stride, Stride: stride, Count: before + after + 1, Index: r.symbolic(64, before)}
	at.Offset = term.Binary(term.OpAdd, term.Binary(term.OpMul, at.Index, term.Const(64, stride)), term.Const(64, at.Low))
	return at, offset
}

func (r *arrayRun) length() (Length, uint64) {
	unit, count := uint64(1)<<r.IntN(3), r.Uint64N(20)
	n := unit * count
	if n > 0 && r.IntN(4) == 0 {
		return Length{term.Const(64, n), n, n}, n
	}
	return Length{term.Binary(term.OpMul, r.symbolic(64, count), term.Const(64, unit)), r.Uint64N(n + 1), n + 1 + r.Uint64N(300)}, n
}

func (r *arrayRun) write() (done bool) {
	i, j, size := r.IntN(len(r.objects)), r.IntN(len(r.objects)), uint64(1)<<r.IntN(4)
	v := FromTerm(r.symbolic(uint8(8*size), r.Uint64N(1<<40)))
	length, n := r.length()
	set := func(offset, size uint64, v Value, period uint64) {
		for k := range size {
			r.bytes[i][offset+k] = term.Const(8, term.Eval(r.m.Term(v, 64), valueOf)>>(8*(k%period)))
		}
	}
	if size == 8 && r.m.LayersPointers && r.IntN(2) == 0 {
		v = Pointer(r.objects[j], v)
	}
	switch r.IntN(5) {
	case 0:
		_, offset := r.span(i, size)
		r.m.Write(r.objects[i], offset, size, v)
		set(offset, size, v, size)
	case 1:
		n, v = r.Uint64N(200), Number(r.Uint64N(3))
		_, offset := r.span(i, n)
		r.m.Fill(r.objects[i], offset, n, v)
		set(offset, n, v, 1)
	case 2:
		at, offset := r.span(i, size)
		set(offset, size, v, size)
		return r.m.WriteArray(r.objects[i], at, size, v)
	case 3:
		at, offset := r.span(i, n)
		v = FromTerm(r.symbolic(8, r.Uint64N(256)))
		set(offset, n, v, 1)
		return r.m.FillArray(r.objects[i], at, length, v)
	default:
		at, offset := r.span(i, n)
		from, source := r.span(j, n)
		copy(r.bytes[i][offset:offset+n], r.bytes[j][source:])
		return r.m.CopyArray(r.objects[i], at, r.objects[j], from, length)
	}
	return true
}

func TestArraysAgreeWithByteSlices(t *testing.T) {
	checked := 0
	for seed := range uint64(400) {
		r := arrayRun{Rand: rand.New(rand.NewPCG(seed, 0))}
		r.m, r.heap = newMMU()
		r.m.NotesBlanks, r.m.LayersPointers = true, seed%2 == 0
		for i, size := range []uint64{600, 1500, 700} {
			o, bytes := NewObject(uint64(i+1), heapSite, Number(size), nil), make([]*term.Term, size)
			r.m.reset(o, []background{undefined, undefined, zeros}[i])
			for k := range bytes {
				if bytes[k] = term.Const(8, 0); i < 2 {
					bytes[k] = r.heap.Blank(o, uint64(k))
				}
			}
			r.objects, r.bytes = append(r.objects, o), append(r.bytes, bytes)
		}
		// Each read must give what the model finally says of the bytes that were never written.
		got := map[*term.Term]*term.Term{}
		for step := 0; step < 10 && r.write(); step++ {
			for range 3 {
				i, size := r.IntN(len(r.objects)), uint64(1)<<r.IntN(4)
				at, offset := r.span(i, size)
				var v Value
				var ok bool
				if at.Count == 1 {
					v = r.m.Read(r.heap, r.objects[i], offset, size)
				} else if v, ok = r.m.ReadArray(r.objects[i], at, size); !ok {
					continue
				}
				for k := range size {
					got[term.Extract(r.m.Term(v, uint8(8*size)), uint8(8*k), 8)] = r.bytes[i][offset+k]
				}
			}
		}
		blanks := r.heap.BlankValues(func(t *term.Term) uint64 { return term.Eval(t, valueOf) })
		for read, want := range got {
			value, ok := blanks[want.Value()]
			if !ok || want.IsConst() {
				value = term.Eval(want, valueOf)
			}
			if checked++; term.Eval(read, valueOf) != value {
				t.Fatalf("seed %d: a byte is %d, want %d: %v", seed, term.Eval(read, valueOf), value, read)
			}
		}
	}
	if checked < 10_000 {
		t.Errorf("only %d bytes were checked", checked)
	}
}

func TestAnArrayCostsWhatWasWritten(t *testing.T) {
	m, h := newMMU()
	o, index := NewObject(1, heapSite, Number(1<<40), nil), term.Var(64, 1)
	anywhere := Span{Stride: 1, Count: 1 << 40, Index: index, Offset: index}
	m.Zero(o)
	m.Fill(o, 1<<30, 1<<12, Number(7))
	before := m.Fork(h)
	if !m.WriteArray(o, anywhere, 1, Number(9)) {
		t.Fatal("the write was refused")
	}
	anywhere.Index = term.Var(64, 2)
	anywhere.Offset = anywhere.Index
	if v, ok := m.ReadArray(o, anywhere, 1); !ok || v.Term(8).Size() > 20 || m.Work > 1000 {
		t.Errorf("read %v (%v) with work %d", v, ok, m.Work)
	}
	if v := m.Read(&before, o, 1<<30, 1); v != Number(7) {
		t.Errorf("the heap of a fork has %v", v)
	}
	m.Write(o, 64, 8, o.Start())
	if _, ok := m.ReadArray(o, anywhere, 1); ok || m.WriteArray(o, anywhere, 1, Number(0)) {
		t.Error("a pointer was split into bytes")
	}
}
