package memory_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

func TestRunsCoverAnObjectInOrder(t *testing.T) {
	var heap memory.Heap
	mmu := memory.NewSpace(&icfg.Program{PointerSize: 8}).NewMMU(1)
	mmu.Bind(&heap)
	o := memory.NewObject(1, &icfg.Site{Storage: icfg.Heap}, memory.Number(300), nil)
	mmu.Allocate(o)
	mmu.Write(o, 2, 2, memory.Number(0x0201))
	mmu.Write(o, 200, 8, o.Start())
	before := mmu.Fork(&heap)

	var got []string
	heap.Runs(o, 300, func(r memory.Run) {
		got = append(got, fmt.Sprintf("%d %d %d %v %t", r.Kind, r.Offset, r.Size, r.Bytes, r.Value.Object() == o))
	})
	want := []string{
		"3 0 2 [] false", "0 2 2 [1 2] false", "3 4 60 [] false", "3 64 128 [] false",
		"3 192 8 [] false", "1 200 8 [] true", "3 208 48 [] false", "3 256 44 [] false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !memory.FromTerm(heap.Blank(o, 70)).Equal(mmu.Read(&heap, o, 70, 1)) {
		t.Error("a blank byte reads as another variable")
	}
	shared := heap.Shares(&before, o)
	if mmu.Write(o, 299, 1, memory.Number(0)); !shared || heap.Shares(&before, o) {
		t.Error("an object must be shared until it is written, and no longer")
	}
}
