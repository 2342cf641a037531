package cfront

import "github.com/lutra/lutra/cfront/internal/syntax"

// The attributes that change a type: mode, vector_size and aligned.

// reshaped applies the attributes that make another type of the base of source.
func (tt *typeTable) reshaped(q qualified, source *syntax.Type) qualified {
	if mode := source.Attributes.Text("mode"); mode != "" && len(source.Derived) == 0 && q.t.kind != pointerType {
		q.t = tt.withMode(q.t, mode)
	}
	if a := source.Attributes.Find("vector_size"); a != nil && a.Arg != nil {
		size := tt.powerOfTwo(a.Arg, "the size of a vector")
		if q.t.size == 0 || size < q.t.size {
			tt.unit.failAt(a.Pos, "a vector cannot have this size")
		}
		q.t = &ctype{kind: foreignType, name: vectorName, size: size, align: size, elem: q.t}
	}
	return q
}

const vectorName = "a vector"

// withMode applies gcc's mode attribute.
func (tt *typeTable) withMode(t *ctype, mode string) *ctype {
	switch mode {
	case "QI", "byte":
		return tt.sized(1, t.signed)
	case "HI":
		return tt.sized(2, t.signed)
	case "SI":
		return tt.sized(4, t.signed)
	case "DI":
		return tt.sized(8, t.signed)
	case "TI":
		return tt.sized(16, t.signed)
	case "word", "pointer", "unwind_word":
		return tt.sized(tt.pointerSize, t.signed)
	case "SF":
		return tt.float
	case "DF":
		return tt.double
	case "XF":
		return tt.longDouble
	case "TF":
		return exoticType("_Float128", 16)
	case "SC", "DC", "XC", "TC":
		return tt.complexOf(tt.withMode(t, mode[:1]+"F"))
	}
	return &ctype{kind: foreignType, name: "a value of an unusual machine mode", size: t.size, align: t.align}
}

// requestedAlignment returns the greatest that attributes ask for, or 0.
func (tt *typeTable) requestedAlignment(list syntax.Attributes) (align int64) {
	for _, a := range list {
		switch name, isType := a.Arg.(*syntax.TypeOperand); {
		case a.Name != "aligned":
		case a.Arg == nil:
			align = max(align, tt.unit.options.Machine.MaxAlign())
		case isType:
			align = max(align, tt.ofName(&name.Type).alignment())
		default:
			align = max(align, tt.powerOfTwo(a.Arg, "an alignment"))
		}
	}
	return align
}

// powerOfTwo evaluates a constant that must be one, or 0.
func (tt *typeTable) powerOfTwo(e syntax.Expr, what string) int64 {
	const most = 1 << 28
	n, ok := tt.unit.integerConstant(e)
	if !ok || n&(n-1) != 0 || n > most {
		tt.unit.failAt(e.Extent().First, "%s is not a constant power of two", what)
	}
	return int64(n)
}
