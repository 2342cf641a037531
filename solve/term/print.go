package term

import (
	"fmt"
	"strings"
)

// printLimit is the length past which String leaves out operands: written as a
// tree, a term can be exponentially long.
const printLimit = 2000

// String writes t in prefix form, as in (ult v1:8 10).
func (t *Term) String() string {
	var out strings.Builder
	t.print(&out)
	return out.String()
}

func (t *Term) print(out *strings.Builder) {
	switch {
	case out.Len() > printLimit:
		out.WriteString("...")
		return
	case t.op == OpConst && t.lo < 1<<16:
		fmt.Fprint(out, t.lo)
		return
	case t.op == OpConst:
		fmt.Fprintf(out, "%#x", t.lo)
		return
	case t.Name() != "":
		out.WriteString(t.Name())
		return
	case t.op == OpVar:
		fmt.Fprintf(out, "v%x:%d", t.lo, t.width)
		return
	case t.op == OpExtract:
		fmt.Fprintf(out, "(extract:%d@%d", t.width, t.low)
	case t.op == OpSelect:
		fmt.Fprintf(out, "(select:%d[%d]", t.width, t.rest.table.Len())
	case t.op.in(conversions):
		fmt.Fprintf(out, "(%s:%d", t.op, t.width)
	default:
		fmt.Fprintf(out, "(%s", t.op)
	}
	for i := range t.NumArgs() {
		out.WriteByte(' ')
		t.Arg(i).print(out)
	}
	out.WriteByte(')')
}
