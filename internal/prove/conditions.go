package prove

// This file guesses the conditions of which an invariant is made, and puts those that hold in words.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// condition is a comparison with a constant, or membership of a set of them.
type condition struct {
	relation  relation
	constants []uint64 // one, unless the relation is oneOf
	unsigned  bool
}

type relation uint8

const (
	oneOf relation = iota
	otherThan
	atLeast
	atMost
)

func (c condition) holds(bits *term.Term) *term.Term {
	k, lessOrEqual := term.Const(bits.Width(), c.constants[0]), term.OpSle
	if c.unsigned {
		lessOrEqual = term.OpUle
	}
	switch c.relation {
	case otherThan:
		return term.Not(term.Eq(bits, k))
	case atLeast:
		return term.Binary(lessOrEqual, k, bits)
	case atMost:
		return term.Binary(lessOrEqual, bits, k)
	}
	some := term.Bool(false)
	for _, member := range c.constants {
		some = term.Or(some, term.Eq(bits, term.Const(bits.Width(), member)))
	}
	return some
}

// guessConditions returns the candidates that hold of some constants which are written. It takes
// the others that may matter from the functions that compute what they write.
func guessConditions(at place, written []uint64, writers []*icfg.Function) []condition {
	const mostMembers, mostLimits = 32, 12
	members, limits := constantsIn(writers)
	members = distinct(slices.Concat(written, members), at.width)
	nearZero := []uint64{0, 1, term.Mask(at.width)}
	limits = distinct(slices.Concat(nearZero, written, limits), at.width)
	if len(writers) > 0 {
		limits = limits[:min(len(limits), mostLimits)] // each costs queries
	}
	all := []condition{{relation: otherThan, constants: []uint64{0}}}
	if 0 < len(members) && len(members) <= mostMembers {
		all = append(all, condition{relation: oneOf, constants: members})
		for _, k := range members {
			if k != 0 {
				all = append(all, condition{relation: otherThan, constants: []uint64{k}})
			}
		}
	}
	_, t := at.describe()
	unsigned := t != nil && t.Kind != icfg.Signed
	for _, k := range limits {
		all = append(all, condition{atLeast, []uint64{k}, unsigned}, condition{atMost, []uint64{k}, unsigned})
	}
	return slices.DeleteFunc(all, func(c condition) bool {
		isTrivial := c.holds(term.Var(at.width, 0)).IsConst()
		return isTrivial || slices.ContainsFunc(written, func(k uint64) bool { return semantics.IsFalse(c.holds(term.Const(at.width, k))) })
	})
}

// constantsIn returns the values that some functions choose among, and those that they may use as limits.
func constantsIn(functions []*icfg.Function) (members, limits []uint64) {
	for _, f := range functions {
		for _, n := range f.Nodes {
			for _, c := range n.Cases {
				const longestRun = 16
				for step := range min(c.High-c.Low, longestRun) + 1 {
					members = append(members, c.Low+step)
				}
			}
			for _, o := range n.Args {
				isLimit := n.Kind == icfg.Branch || n.Kind == icfg.Assign && (n.Op == term.OpAnd || n.Op == term.OpURem || n.Op == term.OpSRem)
				switch k := uint64(term.Signed(o.Width, o.Value)); {
				case o.Kind != icfg.Constant:
				case n.Kind == icfg.Move || n.Kind == icfg.Assign && n.Op == term.OpIte:
					members = append(members, k)
				case isLimit:
					limits = append(limits, k-1, k)
				}
			}
		}
	}
	return members, limits
}

// distinct truncates some constants, and keeps the first of each.
func distinct(constants []uint64, width uint8) []uint64 {
	var kept []uint64
	seen := map[uint64]bool{}
	for _, k := range constants {
		if k &= term.Mask(width); !seen[k] {
			seen[k], kept = true, append(kept, k)
		}
	}
	return kept
}

// describe returns what the source calls a place, and its type if that is known.
func (at place) describe() (string, *icfg.Type) {
	switch f := at.function; {
	case at.site == nil && at.parameter == 0:
		return "the result of " + f.Name, nil
	case at.site == nil:
		r := f.Regs[f.Params[at.parameter-1]]
		return fmt.Sprintf("the parameter %s of %s", r.Name, f.Name), r.Type
	}
	name, t, offset := at.site.Name, at.site.Type, at.offset
	for t != nil && (t.Kind == icfg.Array || t.Kind == icfg.Struct || t.Kind == icfg.Union) {
		if t.Kind == icfg.Array && t.Elem.Size > 0 {
			name, t, offset = fmt.Sprintf("%s[%d]", name, offset/t.Elem.Size), t.Elem, offset%t.Elem.Size
			continue
		}
		i := slices.IndexFunc(t.Fields, func(f icfg.Field) bool { return f.Type != nil && f.Offset <= offset && offset < f.Offset+f.Type.Size })
		if i < 0 {
			return "a part of " + name, nil
		}
		name, t, offset = strings.TrimSuffix(name+"."+t.Fields[i].Name, "."), t.Fields[i].Type, offset-t.Fields[i].Offset
	}
	return name, t
}

// describe says what some conditions leave of the values of a place.
func describe(at place, conditions []condition) string {
	name, t := at.describe()
	return describeConditions(name, t, at.width, conditions)
}

// spell writes a constant of a type, which may be nil.
func spell(t *icfg.Type, width uint8, k uint64) string {
	if t != nil && t.Size == 1 && k < utf8.RuneSelf && unicode.IsLetter(rune(k)) {
		return strconv.QuoteRune(rune(k))
	}
	if t != nil && t.Kind != icfg.Signed {
		return strconv.FormatUint(k, 10)
	}
	return strconv.FormatInt(term.Signed(width, k), 10)
}

func describeConditions(name string, t *icfg.Type, width uint8, conditions []condition) string {
	allows := func(k uint64) bool {
		return !slices.ContainsFunc(conditions, func(c condition) bool { return semantics.IsFalse(c.holds(term.Const(width, k))) })
	}
	var parts []string
	for _, c := range conditions {
		if c.relation == oneOf {
			for _, k := range slices.Sorted(slices.Values(c.constants)) {
				if allows(k) {
					parts = append(parts, spell(t, width, k))
				}
			}
			return name + " is always " + strings.Join(parts, " or ")
		}
	}
	for _, c := range conditions {
		switch k := c.constants[0]; {
		case c.relation == otherThan && isImplied(c, conditions, width):
		case c.relation == otherThan:
			parts = append(parts, "never "+spell(t, width, k))
		case isImplied(c, conditions, width):
		case c.relation == atLeast:
			parts = append(parts, "at least "+spell(t, width, k))
		default:
			parts = append(parts, "at most "+spell(t, width, k))
		}
	}
	return name + " is " + strings.Join(parts, " and ")
}

// isImplied reports whether a bound among some conditions makes c needless.
func isImplied(c condition, conditions []condition, width uint8) bool {
	return slices.ContainsFunc(conditions, func(d condition) bool {
		isBound := d.relation == atLeast || d.relation == atMost
		return isBound && (c.relation == otherThan || c.relation == d.relation) && semantics.IsFalse(d.holds(term.Const(width, c.constants[0])))
	})
}
