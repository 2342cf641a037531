package covering

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// Table remembers the states that have gone on from a point. A later one that
// is an instance of one of them needs no exploring: any run of it to a target is a
// run of the earlier state too, which has taken at least one step since. So the
// shortest such run is never the one that is dropped.
type Table struct {
	canonicaliser *canon.Canonicaliser
	prover        *budget.Prover
	// masks lists, by shape, some choices of the cells that are symbolic.
	masks map[canon.Digest][]mask
	// visited is indexed by a shape, a mask, and the numbers in the other cells.
	visited         map[canon.Digest][]*visitedEntry
	stored, covered *int64

	// Room to work in.
	text       []byte
	binding    canon.Binding
	olds, news []*term.Term
}

// mask holds indices of cells, ascending.
type mask []int32

// visitedEntry is the symbolic part of a state that went on. Nil stands for a state
// with none.
type visitedEntry struct {
	terms []*term.Term // of the cells of its mask
	// touched are the blank bytes that its terms or its path speak of.
	touched     []touchedByte
	constraints []*term.Term
	iterations  canon.Iterations
}

type touchedByte struct {
	blank    int
	offset   uint64
	variable *term.Term
}

// Limits on the effort for one state.
const (
	mostMasks   = 12
	mostEntries = 32
)

// NewTable returns an empty table for the states of x.
func NewTable(x *symbolic.Search, p *budget.Prover) *Table {
	c := &Table{canonicaliser: canon.NewCanonicaliser(x), prover: p, binding: canon.Binding{}, stored: x.Counter("states_stored"), covered: x.Counter("states_covered")}
	c.Forget()
	return c
}

// Forget empties the table.
func (c *Table) Forget() {
	c.masks, c.visited = map[canon.Digest][]mask{}, map[canon.Digest][]*visitedEntry{}
}

// Covers reports whether s needs no exploring. If it does need it, s must go on.
func (c *Table) Covers(s *symbolic.State) bool {
	p, cost := c.canonicaliser.Canonicalise(s)
	c.prover.Spend(cost)
	if p == nil {
		return false
	}
	var own mask
	for i := range p.Cells {
		if t := p.Cells[i].Term; t != nil {
			if t.Size() > budget.LargestTerm {
				return false
			}
			own = append(own, int32(i))
		}
	}
	key, now := c.key(p, own), canon.IterationsOf(c.prover.X, s)
	if c.anyCovers(c.visited[key], s, p, own, now) {
		return true
	}
	masks, listed := c.masks[p.Shape], len(own) == 0
	for i, m := range masks {
		if slices.Equal(m, own) {
			listed = true
		} else if m.includes(own) && c.anyCovers(c.visited[c.key(p, m)], s, p, m, now) {
			masks[i], masks[i/2] = masks[i/2], m
			return true
		}
	}
	if !listed {
		c.masks[p.Shape] = append(masks[:min(len(masks), mostMasks-1)], own)
	}
	all := c.visited[key]
	if len(all) == mostEntries {
		all = slices.Delete(all, mostEntries/2, mostEntries/2+1) // the oldest tend to be the most general
	}
	c.visited[key] = append(all, c.newEntry(s, p, own, now))
	*c.stored++
	return false
}

func (m mask) includes(other mask) bool {
	for _, i := range m {
		if len(other) > 0 && other[0] == i {
			other = other[1:]
		}
	}
	return len(other) == 0
}

func (c *Table) key(p *canon.State, m mask) canon.Digest {
	text := append(c.text[:0], p.Shape[:]...)
	text = binary.AppendUvarint(text, uint64(len(m)))
	for _, i := range m {
		text = binary.AppendUvarint(text, uint64(i))
	}
	for i := range p.Cells {
		if len(m) > 0 && m[0] == int32(i) {
			m = m[1:]
		} else {
			text = binary.AppendUvarint(text, p.Cells[i].Bits)
		}
	}
	c.text = text
	c.prover.Spend(keyCost + int64(len(text)))
	return sha256.Sum256(text)
}

func (c *Table) anyCovers(all []*visitedEntry, s *symbolic.State, p *canon.State, m mask, now canon.Iterations) bool {
	for _, old := range slices.Backward(all) {
		if old == nil || now.AtLeast(old.iterations) && c.isInstance(s, p, m, old) {
			*c.covered++
			return true
		}
	}
	return false
}

func (c *Table) newEntry(s *symbolic.State, p *canon.State, m mask, now canon.Iterations) *visitedEntry {
	seen := visitedEntry{iterations: now}
	for _, i := range m {
		seen.terms = append(seen.terms, p.Cells[i].Term)
	}
	all := slices.Clone(seen.terms)
	var inCells map[uint64]bool
	for _, t := range seen.terms {
		if len(p.Blanks) == 0 {
			break
		}
		for _, v := range term.Vars(t) {
			if memory.OriginOf(v) != memory.FromInput {
				if inCells == nil {
					inCells = map[uint64]bool{}
				}
				inCells[v.Value()] = true
			}
		}
	}
	if inCells != nil || c.mayMentionBlanks(s, p) {
		seen.touched = c.touchedBytes(s, p, inCells)
		for _, b := range seen.touched {
			all = append(all, b.variable)
		}
	}
	if len(all) == 0 && now == nil {
		return nil
	}
	all = slices.DeleteFunc(all, func(t *term.Term) bool { return t.SoleVar() != nil && !s.Path().Mentions(t.SoleVar()) })
	if len(all) > 0 {
		seen.constraints = s.Path().Related(all...)
	}
	c.prover.Spend(entryCost + storedTermCost*int64(len(all)+len(seen.constraints)))
	return &seen
}

// mayMentionBlanks is false only if the path of s speaks of no blank byte. Where those are many, as in
// a buffer that is yet to be filled, it is quicker to see that the path speaks of inputs alone.
func (c *Table) mayMentionBlanks(s *symbolic.State, p *canon.State) bool {
	var blanks uint64
	for _, b := range p.Blanks {
		blanks += b.Size
	}
	cost := relatedCost * int64(s.Path().Len())
	if blanks <= uint64(cost/blankByteCost) {
		return blanks > 0
	}
	c.prover.Spend(cost)
	return slices.ContainsFunc(s.Path().Vars(), func(v *term.Term) bool { return memory.OriginOf(v) != memory.FromInput })
}

// touchedBytes finds the blank bytes that are not free to be anything.
func (c *Table) touchedBytes(s *symbolic.State, p *canon.State, inCells map[uint64]bool) (touched []touchedByte) {
	for i, b := range p.Blanks {
		for offset := b.Offset; offset < b.Offset+b.Size; offset++ {
			if v := s.Heap().Blank(b.Object, offset); inCells[v.Value()] || s.Path().Mentions(v) {
				touched = append(touched, touchedByte{i, offset, v})
			}
		}
		c.prover.Spend(blankByteCost * int64(b.Size))
	}
	return touched
}
