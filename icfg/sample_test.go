package icfg

import "github.com/lutra/lutra/solve/term"

// sample returns a valid program in which main calls count, which loops.
func sample() *Program {
	text := &Site{Name: "text", Size: 4, ReadOnly: true, Init: []byte("a\"\n")}
	reg := func(r Reg, width uint8) Operand { return Operand{Kind: InRegister, Reg: r, Width: width} }
	count := &Function{
		Name: "count", Varargs: NoReg, Params: []Reg{0},
		Regs: []Register{{Name: "s", Width: 64}, {Width: 8}},
		Nodes: []*Node{
			{Kind: Nop, Dst: NoReg},
			{Kind: Load, Dst: 1, Args: []Operand{reg(0, 64)}, Offset: 1},
			{Kind: Switch, Dst: NoReg, Args: []Operand{reg(1, 8)}, Cases: []Case{{0, 0, 1}, {2, 9, 1}}},
			{Kind: Assign, Op: term.OpAdd, Dst: 0, Args: []Operand{reg(0, 64), {Width: 64, Value: 1}}},
			{Kind: Return, Dst: NoReg, Args: []Operand{reg(1, 8)}},
		},
	}
	main := &Function{
		Name: "main", Varargs: NoReg, Regs: []Register{{Width: 8}},
		Nodes: []*Node{
			{Kind: Call, Dst: NoReg, Args: []Operand{{Kind: FuncAddress, Func: count, Width: 64}, {Kind: SiteAddress, Site: text, Width: 64}}},
			{Kind: ReturnSite, Dst: 0},
			{Kind: Branch, Op: term.OpEq, Dst: NoReg, Args: []Operand{reg(0, 8), {Width: 8, Value: 255}}},
			{Kind: Intrinsic, Primitive: Fail, Dst: NoReg},
			{Kind: Return, Dst: NoReg},
		},
	}
	for f, succs := range map[*Function][][]int{count: {{1}, {2}, {3, 4}, {1}, {}}, main: {{1}, {2}, {3, 4}, {}, {}}} {
		f.Pos = Pos{File: "a.c", Line: 1}
		for i, n := range f.Nodes {
			n.Pos = Pos{File: "a.c", Line: int32(i + 2)}
			for _, s := range succs[i] {
				n.Succs = append(n.Succs, f.Nodes[s])
			}
		}
	}
	p := &Program{PointerSize: 8, Functions: []*Function{count, main}, Sites: []*Site{text}, Start: main}
	p.Number()
	return p
}
