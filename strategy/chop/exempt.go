package chop

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
)

// accessesToExempt is how often a node is intercepted before it is worth asking
// whether it has to be.
const accessesToExempt = 64

// exemptions spare the hot loads and stores that have nothing to do with any skipped
// call. An intercepted access takes some twenty times as long as another.
type exemptions struct {
	everActive []*site
	accesses   []uint8 // by Node.ID
	exempt     []*icfg.Node
}

// reviewExemptions starts afresh, since another call is about to be skipped.
func (c *chopper) reviewExemptions(at *site) {
	c.everActive = append(c.everActive, at)
	for _, n := range c.exempt {
		c.x.Exempt(n, false)
		c.accesses[n.ID] = 0
	}
	c.exempt = nil
}

func (c *chopper) countAccess(n *icfg.Node) {
	if c.accesses == nil {
		c.accesses = make([]uint8, len(c.x.Engine().Program().Nodes))
	}
	count := &c.accesses[n.ID]
	if *count == accessesToExempt || n.Kind != icfg.Load && n.Kind != icfg.Store {
		return
	}
	*count++
	if *count == accessesToExempt && !c.concernsSkipped(n) {
		c.x.Exempt(n, true)
		c.exempt = append(c.exempt, n)
	}
}

// concernsSkipped reports whether an access may depend on a skipped call, overwrite
// its effects, or be one of them.
func (c *chopper) concernsSkipped(n *icfg.Node) bool {
	var from *site
	var own *pointsto.Effects
	for _, at := range c.everActive {
		if from == nil || from.source != at.source {
			from, own = at, at.source.At(n)
		}
		bytes := own.Ref
		if n.Kind == icfg.Store {
			bytes = own.Mod
		}
		if own.Unknown || bytes.Intersects(at.effects.Mod) || bytes.Intersects(at.effects.Freed) ||
			n.Kind == icfg.Store && slices.Contains(at.effects.Functions, n.Func) {
			return true
		}
	}
	return false
}
