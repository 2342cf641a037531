package memory_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// TestFingerprintsFollowContents makes random changes, and requires that two heaps have one
// fingerprint just if they hold the same, however they came to.
func TestFingerprintsFollowContents(t *testing.T) {
	m := memory.NewSpace(&icfg.Program{PointerSize: 8}).NewMMU(1)
	site := &icfg.Site{Storage: icfg.Heap}
	var objects []*memory.Object
	for i := range uint64(2) {
		objects = append(objects, memory.NewObject(memory.Derive(0, 0, i), site, memory.Number(1<<16), nil))
	}
	offsets := []uint64{0, 64, 40_000}
	values := []memory.Value{{}, memory.Number(7), objects[0].Start(), memory.FromTerm(memory.Variable(memory.FromInput, 1, 64))}

	var heap, earlier memory.Heap
	var print memory.Fingerprint
	prints, contents := map[string]memory.Fingerprint{}, map[memory.Fingerprint]string{}
	m.Bind(&heap)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		switch o := objects[random.IntN(len(objects))]; {
		case !heap.IsLive(o):
			m.Zero(o)
		case random.IntN(6) == 0:
			m.Free(o)
		default:
			m.Write(o, offsets[random.IntN(len(offsets))], 8, values[random.IntN(len(values))])
		}
		if random.IntN(2) == 0 {
			continue
		}
		now := m.Fork(&heap)
		print, earlier = print.Plus(now.FingerprintSince(&earlier, func(*memory.Object) bool { return true })), now
		text := ""
		for _, o := range objects {
			text += "|"
			for _, offset := range offsets {
				if heap.IsLive(o) {
					text += fmt.Sprint(m.Read(&heap, o, offset, 8), " ")
				}
			}
		}
		if other, ok := prints[text]; ok && other != print {
			t.Fatalf("%s has two fingerprints", text)
		}
		if other, ok := contents[print]; ok && other != text {
			t.Fatalf("%s and %s have one fingerprint", text, other)
		}
		prints[text], contents[print] = print, text
	}
}
