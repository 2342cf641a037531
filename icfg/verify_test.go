package icfg

import (
	"strings"
	"testing"
)

func TestVerify(t *testing.T) {
	if err := Verify(sample()); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(p *Program){
		"s.0 may be read before it is written": func(p *Program) { p.Functions[0].Params = nil },
		"do not suit add":                      func(p *Program) { p.Nodes[3].Args[1].Width = 32 },
		"differs from its register's":          func(p *Program) { p.Nodes[4].Args[0].Width = 16 },
		"wrong number of successors":           func(p *Program) { p.Nodes[1].Succs = nil },
		"wrong number of operands":             func(p *Program) { p.Nodes[1].Args = nil },
		"successor is not in the function":     func(p *Program) { p.Nodes[0].Succs[0] = p.Nodes[7] },
		"the entry has a predecessor":          func(p *Program) { p.Nodes[3].Succs[0] = p.Nodes[0] },
		"leads to a return site":               func(p *Program) { p.Nodes[5].Succs[0] = p.Nodes[7] },
		"cases overlap":                        func(p *Program) { p.Nodes[2].Cases[0].High = 2 },
		"a successor repeats":                  func(p *Program) { p.Nodes[2].Succs[0] = p.Nodes[4] },
		"Dst is no register":                   func(p *Program) { p.Nodes[1].Dst = 7 },
		"Dst is missing":                       func(p *Program) { p.Nodes[1].Dst = NoReg },
		"wider than its operand":               func(p *Program) { p.Nodes[7].Args[1].Value = 256 },
		"more sources than operands":           func(p *Program) { p.Nodes[1].Sources = make([]*Expr, 3) },
		"volatile or atomic":                   func(p *Program) { p.Nodes[3].Volatile = true },
		"inner array":                          func(p *Program) { p.Nodes[3].Array = &InnerArray{Index: 2} },
		"wrong Func, Index or ID":              func(p *Program) { p.Nodes[2].ID = 3 },
		"no static site":                       func(p *Program) { p.Sites = nil },
		"Init is longer":                       func(p *Program) { p.Sites[0].Size = 1 },
		"not as wide as a pointer":             func(p *Program) { p.PointerSize = 4 },
	} {
		p := sample()
		spoil(p)
		if err := Verify(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
