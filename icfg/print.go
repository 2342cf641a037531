package icfg

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
)

var kindNames = [...]string{
	"nop", "move", "assign", "undefined", "load", "store", "copy", "fill", "alloc", "free", "branch", "switch",
	"call", "result", "return", "intrinsic", "external", "unsupported",
}

func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return fmt.Sprintf("kind(%d)", uint8(k))
}

// String returns the site as it is printed in an operand, such as "@table.3".
func (s *Site) String() string {
	name := s.Name
	if name == "" {
		name = [...]string{Static: "static", Stack: "stack", Heap: "heap"}[s.Storage]
	}
	return fmt.Sprintf("@%s.%d", name, s.Index)
}

// regName returns the name under which r is printed: "r4" for a temporary, and
// "count.4" for a variable.
func (f *Function) regName(r Reg) string {
	if r >= 0 && int(r) < len(f.Regs) && f.Regs[r].Name != "" {
		return fmt.Sprintf("%s.%d", f.Regs[r].Name, r)
	}
	return fmt.Sprintf("r%d", r)
}

// format prints o, which is an operand in f. A constant prints as signed.
func (o Operand) format(f *Function) string {
	switch o.Kind {
	case InRegister:
		return f.regName(o.Reg)
	case SiteAddress:
		return o.Site.String() + displacement(o.signed())
	case FuncAddress:
		return o.Func.Name
	}
	return strconv.FormatInt(o.signed(), 10)
}

func (o Operand) signed() int64 {
	unused := (64 - o.Width) % 64
	return int64(o.Value<<unused) >> unused
}

func displacement(offset int64) string {
	if offset == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", offset)
}

// String returns n as the comments of the kinds show it. A register that is
// written is followed by its width, as in "r1:32 = add r0, 1".
func (n *Node) String() string {
	if n.Dst == NoReg {
		return n.operation()
	}
	return fmt.Sprintf("%s:%d = %s", n.Func.regName(n.Dst), n.Func.Regs[n.Dst].Width, n.operation())
}

func (n *Node) operation() string {
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = arg.format(n.Func)
	}
	all := strings.Join(args, ", ")
	switch n.Kind {
	case Move:
		return all
	case Assign:
		return n.Op.String() + " " + all
	case Load:
		return fmt.Sprintf("load [%s%s]", args[0], displacement(n.Offset))
	case Store:
		return fmt.Sprintf("store [%s%s], %s:%d", args[0], displacement(n.Offset), args[1], n.Args[1].Width)
	case Alloc:
		return fmt.Sprintf("alloc %s, %s", n.Site, all)
	case Branch:
		return fmt.Sprintf("if %s %s goto %d else %d", n.Op, all, n.Succs[0].Index, n.Succs[1].Index)
	case Switch:
		cases := make([]string, len(n.Cases))
		for i, c := range n.Cases {
			cases[i] = fmt.Sprintf("%s: %d", c.values(), n.Succs[c.Succ].Index)
		}
		return fmt.Sprintf("switch %s [%s] default %d", all, strings.Join(cases, ", "), n.Succs[0].Index)
	case Call:
		return fmt.Sprintf("call %s(%s)", args[0], strings.Join(args[1:], ", "))
	case Intrinsic:
		if n.Fault != nil {
			all += ", " + n.Fault.Cause
		}
		return fmt.Sprintf("%s(%s)", n.Primitive, all)
	case Unsupported:
		all = strconv.Quote(n.Text) + " " + all
	}
	return strings.TrimSpace(n.Kind.String() + " " + all)
}

func (c Case) values() string {
	if c.Low == c.High {
		return strconv.FormatUint(c.Low, 10)
	}
	return fmt.Sprintf("%d..%d", c.Low, c.High)
}

// String returns the listing of f: its signature, and a line for each node.
func (f *Function) String() string {
	var b strings.Builder
	params := make([]string, 0, len(f.Params)+1)
	for _, r := range f.Params {
		params = append(params, fmt.Sprintf("%s:%d", f.regName(r), f.Regs[r].Width))
	}
	if f.Varargs != NoReg {
		params = append(params, "..."+f.regName(f.Varargs))
	}
	fmt.Fprintf(&b, "func %s(%s) ; %s\n", f.Name, strings.Join(params, ", "), f.Pos)
	for _, n := range f.Nodes {
		text := n.String()
		// Falling through to the next node goes without saying.
		if n.Kind != Branch && n.Kind != Switch && (len(n.Succs) != 1 || n.Succs[0].Index != n.Index+1) {
			for _, s := range n.Succs {
				text += fmt.Sprintf(", goto %d", s.Index)
			}
		}
		fmt.Fprintf(&b, "%5d  %-48s ; %s\n", n.Index, text, n.Pos)
	}
	return b.String()
}

// UserFunctions returns the functions that are not Lutra's own.
func (p *Program) UserFunctions() []*Function {
	var user []*Function
	for _, f := range p.Functions {
		if !f.Model {
			user = append(user, f)
		}
	}
	return user
}

// Print writes the listings of functions, after those of the static objects that
// they name.
func Print(w io.Writer, functions []*Function) error {
	out := bufio.NewWriter(w)
	printed := map[*Site]bool{}
	for _, f := range functions {
		for _, n := range f.Nodes {
			for _, arg := range n.Args {
				if arg.Kind == SiteAddress && !printed[arg.Site] {
					printed[arg.Site] = true
					printStatic(out, arg.Site)
				}
			}
		}
	}
	for i, f := range functions {
		if i > 0 || len(printed) > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprint(out, f)
	}
	return out.Flush()
}

func printStatic(out io.Writer, s *Site) {
	const mostBytes = 64
	kind := "var"
	switch {
	case s.Undefined:
		kind = "extern"
	case s.ReadOnly:
		kind = "const"
	}
	fmt.Fprintf(out, "%s %s [%d]", kind, s, s.Size)
	if len(s.Init) > 0 {
		fmt.Fprintf(out, " = %+q", s.Init[:min(len(s.Init), mostBytes)])
	}
	if len(s.Init) > mostBytes {
		fmt.Fprint(out, "...")
	}
	for _, r := range s.Relocs {
		fmt.Fprintf(out, " [%d]=%s", r.Offset, r.Value.format(nil))
	}
	fmt.Fprintln(out)
}
