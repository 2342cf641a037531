package prune

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// coverer remembers the states that have gone on from a point. A later one that
// is an instance of one of them needs no exploring: any run of it to a target is a
// run of the earlier state too, which has taken at least one step since. So the
// shortest such run is never the one that is dropped.
type coverer struct {
	camera *camera
	prover *prover
	// masks lists, by shape, some choices of the cells that are symbolic.
	masks map[digest][]mask
	// seen is indexed by a shape, a mask, and the numbers in the other cells.
	seen            map[digest][]*sighting
	stored, covered *int64

	// Room to work in.
	text       []byte
	binding    binding
	olds, news []*term.Term
}

// mask holds indices of cells, ascending.
type mask []int32

// sighting is the symbolic part of a state that went on. Nil stands for a state
// with none.
type sighting struct {
	terms []*term.Term // of the cells of its mask
	// touched are the blank bytes that its terms or its path speak of.
	touched     []touchedByte
	constraints []*term.Term
	turns       turns
}

type touchedByte struct {
	blank    int
	offset   uint64
	variable *term.Term
}

// Limits on the effort for one state.
const (
	mostMasks     = 12
	mostSightings = 32
	largestTerm   = 4000
)

func newCoverer(x *symbolic.Search, p *prover) *coverer {
	c := &coverer{camera: newCamera(x), prover: p, binding: binding{}, stored: x.Counter("states_stored"), covered: x.Counter("states_covered")}
	c.forget()
	return c
}

func (c *coverer) forget() { c.masks, c.seen = map[digest][]mask{}, map[digest][]*sighting{} }

// covers reports whether s needs no exploring. If it does need it, s must go on.
func (c *coverer) covers(s *symbolic.State) bool {
	p, cost := c.camera.take(s)
	c.prover.spend(cost)
	if p == nil {
		return false
	}
	var own mask
	for i := range p.cells {
		if t := p.cells[i].term; t != nil {
			if t.Size() > largestTerm {
				return false
			}
			own = append(own, int32(i))
		}
	}
	key, now := c.key(p, own), turnsOf(c.prover.x, s)
	if c.anyCovers(c.seen[key], s, p, own, now) {
		return true
	}
	masks, listed := c.masks[p.shape], len(own) == 0
	for i, m := range masks {
		if slices.Equal(m, own) {
			listed = true
		} else if m.includes(own) && c.anyCovers(c.seen[c.key(p, m)], s, p, m, now) {
			masks[i], masks[i/2] = masks[i/2], m
			return true
		}
	}
	if !listed {
		c.masks[p.shape] = append(masks[:min(len(masks), mostMasks-1)], own)
	}
	all := c.seen[key]
	if len(all) == mostSightings {
		all = slices.Delete(all, mostSightings/2, mostSightings/2+1) // the oldest tend to be the most general
	}
	c.seen[key] = append(all, c.sight(s, p, own, now))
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

func (c *coverer) key(p *picture, m mask) digest {
	text := append(c.text[:0], p.shape[:]...)
	text = binary.AppendUvarint(text, uint64(len(m)))
	for _, i := range m {
		text = binary.AppendUvarint(text, uint64(i))
	}
	for i := range p.cells {
		if len(m) > 0 && m[0] == int32(i) {
			m = m[1:]
		} else {
			text = binary.AppendUvarint(text, p.cells[i].bits)
		}
	}
	c.text = text
	c.prover.spend(60 + int64(len(text)))
	return sha256.Sum256(text)
}

func (c *coverer) anyCovers(all []*sighting, s *symbolic.State, p *picture, m mask, now turns) bool {
	for _, old := range slices.Backward(all) {
		if old == nil || now.atLeast(old.turns) && c.isInstance(s, p, m, old) {
			*c.covered++
			return true
		}
	}
	return false
}

func (c *coverer) sight(s *symbolic.State, p *picture, m mask, now turns) *sighting {
	seen := sighting{turns: now}
	for _, i := range m {
		seen.terms = append(seen.terms, p.cells[i].term)
	}
	all := slices.Clone(seen.terms)
	var inCells map[uint64]bool
	for _, t := range seen.terms {
		if len(p.blanks) == 0 {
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
	if inCells != nil || s.Path().Len() > 0 {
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
	c.prover.spend(100 + 150*int64(len(all)+len(seen.constraints)))
	return &seen
}

// touchedBytes finds the blank bytes that are not free to be anything.
func (c *coverer) touchedBytes(s *symbolic.State, p *picture, inCells map[uint64]bool) (touched []touchedByte) {
	for i, b := range p.blanks {
		for offset := b.offset; offset < b.offset+b.size; offset++ {
			if v := s.Heap().Blank(b.object, offset); inCells[v.Value()] || s.Path().Mentions(v) {
				touched = append(touched, touchedByte{i, offset, v})
			}
		}
		c.prover.spend(15 * int64(b.size))
	}
	return touched
}
