package memory

import (
	"slices"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Choose returns a where guard holds, and b where it does not.
func (m *MMU) Choose(guard *term.Term, a, b Value, width uint8) Value {
	switch {
	case guard.IsConst() && guard.Value() == 0:
		return b
	case guard.IsConst() || a.Equal(b):
		return a
	}
	if a.isFragment() {
		a = m.under(guard, func() Value { return FromTerm(m.Term(a, width)) })
	}
	if b.isFragment() {
		b = m.under(term.Not(guard), func() Value { return FromTerm(m.Term(b, width)) })
	}
	if a.Alternatives() == nil && b.Alternatives() == nil && a.Object().Is(b.Object()) {
		return chooseOffset(guard, a, b, width)
	}
	first, second := cases(a), slices.Clone(cases(b))
	merged := make([]Alternative, 0, len(first)+len(second))
	for _, x := range first {
		i := slices.IndexFunc(second, func(y Alternative) bool { return x.Value.Object().Is(y.Value.Object()) })
		if i < 0 {
			merged = append(merged, Alternative{term.And(guard, x.Guard), x.Value})
			continue
		}
		merged = append(merged, Alternative{term.Ite(guard, x.Guard, second[i].Guard), chooseOffset(guard, x.Value, second[i].Value, width)})
		second = slices.Delete(second, i, i+1)
	}
	for _, y := range second {
		merged = append(merged, Alternative{term.And(term.Not(guard), y.Guard), y.Value})
	}
	return OneOf(merged)
}

func chooseOffset(guard *term.Term, a, b Value, width uint8) Value {
	return Pointer(a.Object(), FromTerm(term.Ite(guard, a.Term(width), b.Term(width))))
}

// OneOf returns the value that has the given alternatives, which must be as
// [Value.Alternatives] describes. It takes over the slice.
func OneOf(alternatives []Alternative) Value {
	if len(alternatives) > 1 {
		last := alternatives[len(alternatives)-1].Value
		alternatives = slices.DeleteFunc(alternatives, func(a Alternative) bool { return semantics.IsFalse(a.Guard) })
		if len(alternatives) == 0 { // the value is itself under a guard that cannot hold
			return last
		}
	}
	if len(alternatives) == 1 {
		return alternatives[0].Value
	}
	return Value{ref: &ref{more: &compound{alternatives: alternatives}}}
}

// cases returns the alternatives of any value.
func cases(v Value) []Alternative {
	if all := v.Alternatives(); all != nil {
		return all
	}
	return []Alternative{{term.Bool(true), v}}
}

// distribute applies f to each alternative of v, and joins the results.
func (m *MMU) distribute(v Value, width uint8, f func(Value) Value) Value {
	var result Value
	for i, a := range v.Alternatives() {
		r := m.under(a.Guard, func() Value { return f(a.Value) })
		if i == 0 {
			result = r
		} else {
			result = m.Choose(a.Guard, r, result, width)
		}
	}
	return result
}

// under computes a value that matters only where guard holds, and so exposes
// addresses only there.
func (m *MMU) under(guard *term.Term, compute func() Value) Value {
	before := m.TakeExposure()
	v := compute()
	if m.exposure != nil {
		m.exposure = term.And(guard, m.exposure)
	}
	m.expose(before)
	return v
}

// expose notes that an address is used where guard, unless it is nil, holds.
func (m *MMU) expose(guard *term.Term) {
	if m.exposure == nil {
		m.exposure = guard
	} else if guard != nil {
		m.exposure = term.Or(m.exposure, guard)
	}
}

// TakeExposure returns the condition under which a result, since it was last
// called, depended on where objects lie. It returns nil if none did.
func (m *MMU) TakeExposure() *term.Term {
	e := m.exposure
	m.exposure = nil
	return e
}
