package cfront

import (
	"encoding/binary"
	"strconv"

	"github.com/lutra/lutra/cfront/internal/syntax"
)

// run is next for each number of a run. Those that go to one array of integers make
// one item.
func (w *initWalk) run(path []cursor, init *syntax.Init) []cursor {
	for done := 0; done < len(init.Run); {
		top := &path[len(path)-1]
		t := top.place.t
		if t.kind != arrayType || !t.elem.isInteger() || !t.elem.fitsRegister() || t.elem.isBool() || !top.settle() {
			path = w.next(path, &syntax.Init{X: runValue(init, done)})
			done++
			continue
		}
		count := int64(len(init.Run) - done)
		if !t.incomplete {
			count = min(count, t.length-top.index)
		}
		bytes := make([]byte, 0, count*t.elem.size+8)
		for _, n := range init.Run[done:][:count] {
			bytes = binary.LittleEndian.AppendUint64(bytes, uint64(n))[:len(bytes)+int(t.elem.size)]
		}
		w.add(item{place: top.place.part(arrayOf(t.elem, count), top.index*t.elem.size), bytes: bytes})
		top.index, done = top.index+count, done+int(count)
	}
	return path
}

// runValue returns the expression that a number of a run stands for.
func runValue(init *syntax.Init, i int) syntax.Expr {
	at, n := syntax.Span{First: init.Pos, Last: init.Pos}, int(init.Run[i])
	if n < 0 {
		return &syntax.Unary{Span: at, Op: "-", X: &syntax.Number{Span: at, Text: strconv.Itoa(-n)}}
	}
	return &syntax.Number{Span: at, Text: strconv.Itoa(n)}
}
