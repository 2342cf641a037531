package interpolate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// describe writes f over the names of the source. A universal variable is ?1, ?2...
func (v *vocabulary) describe(f *formula) string {
	d := describer{vocabulary: v}
	var parts []string
	for _, a := range f.atoms {
		parts = append(parts, d.atom(a))
	}
	slices.Sort(parts)
	for _, o := range f.constants {
		parts = append(parts, fmt.Sprintf("unchanged(%s)", o))
	}
	if f.bounded {
		parts = append(parts, "within the loop bound")
	}
	if len(parts) == 0 {
		return "true"
	}
	return strings.Join(parts, " && ")
}

type describer struct {
	*vocabulary
	met []uint64 // the universal variables
}

func (d *describer) atom(a atom) string {
	if t := a.subject(); t != nil && a.width == 1 {
		if a.set.Contains(0) {
			t = term.Not(t)
		}
		return d.term(t)
	}
	form := d.sum(a)
	number := func(v uint64) string { return strconv.FormatInt(term.Signed(a.width, v), 10) }
	if t := a.subject(); a.isSimple() && !isUniversal(t) && d.locations[t.Value()].aspect == asBase {
		number = func(id uint64) string {
			if o := d.objects[id]; o != nil {
				return "&" + o.String()
			}
			return "0"
		}
	}
	if v, ok := a.set.Complement(a.width).Only(); ok {
		return form + " != " + number(v)
	}
	lowest := uint64(1) << (a.width - 1)
	var choices []string
	for _, s := range a.set.Plus(lowest, a.width) {
		switch low, high := number(s.Low-lowest), number(s.High-lowest); {
		case s.Low == s.High:
			choices = append(choices, form+" == "+low)
		case s.Low == 0:
			choices = append(choices, form+" <= "+high)
		case s.High == term.Mask(a.width):
			choices = append(choices, form+" >= "+low)
		default:
			choices = append(choices, low+" <= "+form+" <= "+high)
		}
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return "(" + strings.Join(choices, " || ") + ")"
}

func (d *describer) sum(a atom) string {
	type part struct {
		name   string
		factor int64
	}
	var parts []part
	for _, s := range a.summands {
		parts = append(parts, part{d.term(s.Term), term.Signed(a.width, s.Factor)})
	}
	slices.SortFunc(parts, func(p, q part) int { return strings.Compare(p.name, q.name) })
	var text strings.Builder
	for _, p := range parts {
		sign, size := " + ", uint64(p.factor)
		if p.factor < 0 {
			sign, size = " - ", -size
		}
		text.WriteString(sign)
		if size != 1 {
			fmt.Fprintf(&text, "%d*", size)
		}
		text.WriteString(p.name)
	}
	return strings.TrimPrefix(strings.TrimPrefix(text.String(), " + "), " ")
}

func symbolOf(op term.Op) string {
	return map[term.Op]string{
		term.OpAdd: "+", term.OpSub: "-", term.OpMul: "*", term.OpSDiv: "/", term.OpSRem: "%",
		term.OpAnd: "&", term.OpOr: "|", term.OpXor: "^", term.OpShl: "<<", term.OpAShr: ">>",
		term.OpEq: "==", term.OpNe: "!=", term.OpSlt: "<", term.OpSle: "<=", term.OpUlt: "<u", term.OpUle: "<=u",
	}[op]
}

func (d *describer) term(t *term.Term) string {
	switch {
	case t.IsConst():
		return strconv.FormatInt(term.Signed(max(t.Width(), 2), t.Value()), 10)
	case t.Op() == term.OpVar:
		return d.variable(t)
	}
	args := make([]string, t.NumArgs())
	for i := range args {
		args[i] = d.term(t.Arg(i))
	}
	switch symbol := symbolOf(t.Op()); {
	case symbol != "":
		return "(" + args[0] + " " + symbol + " " + args[1] + ")"
	case t.Op() == term.OpSelect:
		elements := make([]string, t.Table().Len())
		for i := range elements {
			elements[i] = d.term(t.Table().At(i))
		}
		return "{" + strings.Join(elements, ", ") + "}[" + args[0] + "]"
	case t.Op() == term.OpIte:
		return "(" + args[0] + " ? " + args[1] + " : " + args[2] + ")"
	}
	return t.Op().String() + "(" + strings.Join(args, ", ") + ")"
}

func (d *describer) variable(v *term.Term) string {
	if isUniversal(v) {
		if !slices.Contains(d.met, v.Value()) {
			d.met = append(d.met, v.Value())
		}
		return "?" + strconv.Itoa(slices.Index(d.met, v.Value())+1)
	}
	l := d.locations[v.Value()]
	var name string
	switch {
	case l.aspect == asLive || l.aspect == asSize:
		name = l.Object.String()
	case l.Object != nil && l.Object.Site() != nil:
		name = l.Object.String() + member(l.Object.Site().Type, int64(l.Offset), int64(l.width/8))
	case l.Object != nil:
		name = l.Object.String() + member(nil, int64(l.Offset), int64(l.width/8))
	case l.function.Regs[l.Reg].Name != "":
		name = l.function.Regs[l.Reg].Name
	default:
		name = fmt.Sprintf("$r%d", l.Reg)
	}
	if l.aspect == asNumber {
		return name
	}
	return [...]string{asOffset: "offset", asBase: "base", asLive: "live", asSize: "size"}[l.aspect] + "(" + name + ")"
}

// member returns the subscripts and field names that select some bytes of a value.
func member(t *icfg.Type, offset, size int64) string {
	switch {
	case t == nil:
	case t.Kind == icfg.Array && t.Elem.Size > 0:
		return fmt.Sprintf("[%d]", offset/t.Elem.Size) + member(t.Elem, offset%t.Elem.Size, size)
	case t.Kind == icfg.Struct || t.Kind == icfg.Union:
		for _, f := range t.Fields {
			if offset >= f.Offset && offset+size <= f.Offset+f.Type.Size {
				return "." + f.Name + member(f.Type, offset-f.Offset, size)
			}
		}
	case offset == 0 && size == t.Size:
		return ""
	}
	return fmt.Sprintf("{%d..%d}", offset, offset+size-1)
}
