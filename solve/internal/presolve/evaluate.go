package presolve

import (
	"context"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

const pollWork = 1 << 14 // between two looks at the context

func (t *DAG) compute(in *instruction) uint64 {
	a, b := t.values[in.a], t.values[in.b]
	switch in.op {
	case term.OpZExt:
		return a
	case term.OpAdd:
		return (a + b) & term.Mask(in.width)
	case term.OpMul:
		return a * b & term.Mask(in.width)
	case term.OpExtract:
		return a >> in.term.Value() & term.Mask(in.width)
	case term.OpConcat:
		return a<<in.inWidth | b
	case term.OpIte:
		if a != 0 {
			return b
		}
		return t.values[in.c]
	case term.OpSelect:
		return t.element(in, a)
	}
	return term.Apply(in.op, in.inWidth, in.width, a, b)
}

func (t *DAG) element(in *instruction, index uint64) uint64 {
	switch table := in.term.Table(); {
	case index >= uint64(table.Len()):
		return 0
	case table.IsConst():
		return table.Values()[index]
	}
	return t.values[t.elements[int(in.c)+int(index)]]
}

// evaluate recomputes the slots after first, and stamps those that change.
func (t *DAG) evaluate(first Slot, step int32) {
	t.Work += 1 + int64(len(t.code)-int(first))/slotsPerWork
	for s := int(first) + 1; s < len(t.code); s++ {
		if in := &t.code[s]; !in.op.IsLeaf() {
			if v := t.compute(in); v != t.values[s] {
				t.values[s], in.changed = v, step
			}
		}
	}
}

// violated returns the last goal that the values miss, or nil.
func (t *DAG) violated() *Goal {
	t.Work += int64(len(t.Goals)) / slotsPerWork
	for i := len(t.Goals) - 1; i >= 0; i-- {
		if g := &t.Goals[i]; !g.Set.Contains(t.values[g.Slot]) {
			return g
		}
	}
	return nil
}

// Initial returns the value that Vars[i] has in the path's model.
func (t *DAG) Initial(i int) uint64 { return t.initial[i] }

// Try gives each of Vars, by index, a value, and reports whether every goal is met.
func (t *DAG) Try(value func(i int) uint64) bool {
	for i, s := range t.Vars {
		t.values[s] = value(i) & term.Mask(t.code[s].width)
	}
	t.evaluate(0, 0)
	return t.violated() == nil
}

// Restore gives the variables their initial values.
func (t *DAG) Restore() { t.Try(t.Initial) }

// Partition appends the values of the only variable to yes or no, by the truth
// value that they give cond. It tries those in domain, and returns false if ctx ends.
func (t *DAG) Partition(ctx context.Context, cond Slot, domain valueset.Set, yes, no *[]valueset.Range) bool {
	v, poll := t.Vars[0], t.Work+pollWork
	for r := range domain.Ranges() {
		for value := r.Lo; value-r.Lo <= r.Hi-r.Lo; value++ {
			if t.Work > poll {
				poll = t.Work + pollWork
				if ctx.Err() != nil {
					return false
				}
			}
			t.values[v] = value
			t.evaluate(v, 0)
			side := no
			if t.values[cond] != 0 {
				side = yes
			}
			if last := len(*side) - 1; last >= 0 && (*side)[last].Hi+1 == value {
				(*side)[last].Hi = value
			} else {
				*side = append(*side, valueset.Range{Lo: value, Hi: value})
			}
		}
	}
	return true
}
