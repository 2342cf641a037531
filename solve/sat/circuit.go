package sat

// Lit is a signal of the circuit: an input or a gate, or the negation of one.
type Lit uint32

// The constant signals.
const (
	False Lit = 0
	True  Lit = 1
)

// Not returns the negation of l.
func (l Lit) Not() Lit { return l ^ 1 }

// IsConst reports whether l is True or False.
func (l Lit) IsConst() bool { return l <= True }

// node indexes the circuit. A gate's operands have lower indices than it has,
// and node 0 is the constant.
type node uint32

func (l Lit) node() node    { return node(l >> 1) }
func (l Lit) sign() Lit     { return l & 1 }
func (l Lit) positive() Lit { return l &^ 1 }
func (n node) lit() Lit     { return Lit(n << 1) }

// edge names one operand of one gate, as gate<<2 | operand. Zero ends a list.
type edge uint32

// gate is what propagation reads of a node, in half a cache line.
type gate struct {
	in     [3]Lit  // operands; the unused ones are False
	next   [3]edge // for each operand, its next reader in the cone
	fanout edge    // this node's first reader in the cone
	kind   kind
}

// Size returns the number of inputs and gates in the circuit.
func (s *Solver) Size() int { return len(s.gates) - 1 }

// Input adds a free variable. The search tries false first, and older inputs
// before newer ones.
func (s *Solver) Input() Lit { return s.addNode(gate{kind: kindInput}).lit() }

// And returns the conjunction of a and b.
func (s *Solver) And(a, b Lit) Lit {
	if a > b {
		a, b = b, a
	}
	switch a {
	case False, b.Not():
		return False
	case True, b:
		return b
	}
	// Only the newer operand can be built from the older.
	if g := &s.gates[b.node()]; g.kind == kindAnd {
		switch {
		case g.in[0] == a.Not() || g.in[1] == a.Not():
			if b.sign() == 0 {
				return False
			}
			return a
		case b.sign() == 0 && (g.in[0] == a || g.in[1] == a):
			return b
		}
	}
	return s.intern(kindAnd, a, b, False)
}

// Or returns the disjunction of a and b.
func (s *Solver) Or(a, b Lit) Lit { return s.And(a.Not(), b.Not()).Not() }

// Xor returns the exclusive or of a and b.
func (s *Solver) Xor(a, b Lit) Lit {
	sign := (a ^ b).sign()
	a, b = min(a, b).positive(), max(a, b).positive()
	switch a {
	case False:
		return b ^ sign
	case b:
		return sign
	}
	if g := &s.gates[b.node()]; g.kind == kindXor {
		switch a {
		case g.in[0]:
			return g.in[1] ^ sign
		case g.in[1]:
			return g.in[0] ^ sign
		}
	}
	return s.intern(kindXor, a, b, False) ^ sign
}

// Parity returns the exclusive or of a, b and c: a full adder's sum.
func (s *Solver) Parity(a, b, c Lit) Lit {
	sign := (a ^ b ^ c).sign()
	a, b, c = sort3(a.positive(), b.positive(), c.positive())
	switch {
	case a == False:
		return s.Xor(b, c) ^ sign
	case a == b:
		return c ^ sign
	case b == c:
		return a ^ sign
	}
	return s.intern(kindParity, a, b, c) ^ sign
}

// Majority returns the value that at least two of a, b and c have: a full
// adder's carry.
func (s *Solver) Majority(a, b, c Lit) Lit {
	a, b, c = sort3(a, b, c)
	switch {
	case a == b || b == c:
		return b
	case a == b.Not():
		return c
	case b == c.Not():
		return a
	case a == False:
		return s.And(b, c)
	case a == True:
		return s.Or(b, c)
	}
	sign := a.sign()
	return s.intern(kindMajority, a^sign, b^sign, c^sign) ^ sign
}

// Ite returns then if cond is true, and otherwise els.
func (s *Solver) Ite(cond, then, els Lit) Lit {
	if cond.sign() != 0 {
		cond, then, els = cond.Not(), els, then
	}
	switch {
	case cond == False || then == els:
		return els
	case then == True || then == cond:
		return s.Or(cond, els)
	case then == False || then == cond.Not():
		return s.And(cond.Not(), els)
	case els == False || els == cond:
		return s.And(cond, then)
	case els == True || els == cond.Not():
		return s.Or(cond.Not(), then)
	case then == els.Not():
		return s.Xor(cond, els)
	}
	sign := then.sign()
	return s.intern(kindIte, cond, then^sign, els^sign) ^ sign
}

func sort3(a, b, c Lit) (low, middle, high Lit) {
	low, high = min(a, b, c), max(a, b, c)
	return low, a ^ b ^ c ^ low ^ high, high
}

// slot is an entry of the open-addressed table of gates. It repeats the hash
// so that neither a miss nor growth reads the gates.
type slot struct {
	hash uint32
	node node
}

// intern returns the one gate of this kind over these operands.
func (s *Solver) intern(k kind, a, b, c Lit) Lit {
	mixed := (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15
	hash := uint32((mixed ^ mixed>>32 ^ uint64(c)<<3 ^ uint64(k)) * 0xd6e8feb86659fd93 >> 32)
	in := [3]Lit{a, b, c}
	mask := uint32(len(s.slots) - 1)
	i := hash & mask
	for ; s.slots[i].node != 0; i = (i + 1) & mask {
		if found := s.slots[i]; found.hash == hash {
			if g := &s.gates[found.node]; g.in == in && g.kind == k {
				s.work += workLookup
				return found.node.lit()
			}
		}
	}
	n := s.addNode(gate{in: in, kind: k})
	s.slots[i] = slot{hash, n}
	if 2*len(s.gates) > len(s.slots) {
		s.growSlots()
	}
	return n.lit()
}

func (s *Solver) growSlots() {
	old := s.slots
	s.slots = make([]slot, 2*len(old))
	mask := uint32(len(s.slots) - 1)
	for _, entry := range old {
		if entry.node == 0 {
			continue
		}
		i := entry.hash & mask
		for s.slots[i].node != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = entry
	}
}

func (s *Solver) addNode(g gate) node {
	s.work += workNewNode
	s.gates = append(doubled(s.gates), g)
	s.states = append(doubled(s.states), state{})
	s.scores = append(doubled(s.scores), score{})
	s.values = append(doubled(s.values), outside, outside)
	s.watchOf = append(doubled(s.watchOf), 0, 0)
	return node(len(s.gates) - 1)
}

// doubled makes room in a full slice. Left to itself, append grows a large
// slice by a quarter, and so copies it five times over.
func doubled[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, max(2*len(s), 256)), s...)
}
