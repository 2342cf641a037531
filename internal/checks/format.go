package checks

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// format finds a call of printf, scanf or their kin whose arguments are too few for its format, or
// of another class or size than that says. The format must be a constant. Spare arguments, and a
// difference in sign alone, do no harm.
func format(pass *checker.Pass) {
	flow, sizes := newDataflow(), sizesOf(pass.Program)
	for n := range pass.Nodes() {
		conversions := conversionsOf(flow, n, n.Callee())
		if len(conversions) == 0 {
			continue
		}
		_, scans := semantics.ContractOf(n.Callee()).Format()
		for _, c := range conversions {
			var given *icfg.Type
			detail := fmt.Sprintf("%q has no argument", c.text)
			if c.index < len(n.Signature.Params) {
				given, detail = n.Signature.Params[c.index], fmt.Sprintf("%q does not suit the type of argument %d", c.text, c.index+1)
			}
			if given != nil && (scans && sizes.scans(c, given) || !scans && sizes.prints(c, given)) {
				continue
			}
			code := pass.Before(n)
			code.Report(always, detail)
			// The model would report the same defect as a bad access, which ends the run.
			if !scans && (given == nil || c.letter == 's' && !c.limited && given.Kind != icfg.Pointer) {
				code.Assume(never)
			}
			break
		}
	}
}

// conversionsOf returns those of a call of f, if that takes a format and the call gives it a constant.
func conversionsOf(flow *dataflow, call *icfg.Node, f *icfg.Function) []conversion {
	contract := semantics.ContractOf(f)
	if contract == nil || call.Signature == nil {
		return nil
	}
	position, scans := contract.Format()
	if position == 0 || position >= len(call.Args) {
		return nil
	}
	o := call.Args[position]
	if def := flow.definition(call.Func, o); def != nil && def.Kind == icfg.Move {
		o = def.Args[0]
	}
	if o.Kind != icfg.SiteAddress || !o.Site.ReadOnly || o.Site.Weak || o.Value > uint64(len(o.Site.Init)) {
		return nil
	}
	text, _, _ := bytes.Cut(o.Site.Init[o.Value:], []byte{0})
	return parseFormat(string(text), scans, position)
}

// sizes are those of the types that differ between machines, in bytes.
type sizes struct {
	long int64
	// longDoubleIsDouble holds on 32-bit ARM.
	longDoubleIsDouble bool
}

const (
	intSize    = 4
	wideSize   = 4
	floatSize  = 4
	doubleSize = 8
)

func sizesOf(p *icfg.Program) sizes {
	return sizes{long: int64(p.PointerSize), longDoubleIsDouble: strings.HasPrefix(p.Triple, "arm")}
}

func (s sizes) integer(length string) int64 {
	switch length {
	case "":
		return intSize
	case "hh":
		return 1
	case "h":
		return 2
	case "l", "z", "Z", "t":
		return s.long
	}
	return 8
}

func (s sizes) isFloat(t *icfg.Type, length string, plain int64) bool {
	switch {
	case t.Kind != icfg.Float:
		return false
	case length == "":
		return t.Size == plain
	case length == "l" || s.longDoubleIsDouble:
		return t.Size == doubleSize
	}
	return t.Size > doubleSize
}

func (c conversion) isFloating() bool { return strings.IndexByte("eEfFgGaA", c.letter) >= 0 }

func (c conversion) characterSize() int64 {
	if c.length == "l" || c.letter == 'S' || c.letter == 'C' {
		return wideSize
	}
	return 1
}

// prints reports whether printf may be given a type for c.
func (s sizes) prints(c conversion, t *icfg.Type) bool {
	switch {
	case c.isFloating():
		return s.isFloat(t, c.length, doubleSize)
	case c.letter == 'p':
		return t.Kind == icfg.Pointer
	case c.letter == 's' || c.letter == 'S':
		return pointsTo(t, integerOf(c.characterSize()))
	case c.letter == 'n':
		return pointsTo(t, integerOf(s.integer(c.length)))
	case c.letter == 'c' || c.letter == 'C':
		return integerOf(intSize)(t)
	}
	return integerOf(max(s.integer(c.length), intSize))(t)
}

// scans reports whether scanf may be given a type for c.
func (s sizes) scans(c conversion, t *icfg.Type) bool {
	switch {
	case c.allocates || c.letter == 'p':
		return pointsTo(t, func(t *icfg.Type) bool { return t.Kind == icfg.Pointer })
	case c.isFloating():
		return pointsTo(t, func(t *icfg.Type) bool { return s.isFloat(t, c.length, floatSize) })
	case strings.IndexByte("cCsS[", c.letter) >= 0:
		return pointsTo(t, integerOf(c.characterSize()))
	}
	return pointsTo(t, integerOf(s.integer(c.length)))
}

func integerOf(size int64) func(*icfg.Type) bool {
	return func(t *icfg.Type) bool { return isInteger(t) && t.Size == size }
}

// pointsTo reports whether t is a pointer that may lead to a scalar which suits. One to void or to a
// struct may lead to anything.
func pointsTo(t *icfg.Type, suits func(*icfg.Type) bool) bool {
	if t.Kind != icfg.Pointer {
		return false
	}
	for t = t.Elem; t.Kind == icfg.Array; {
		t = t.Elem
	}
	return t.Kind == icfg.Opaque || t.Kind == icfg.Struct || t.Kind == icfg.Union || suits(t)
}
