package checker

// Ghost state is plain memory of the program, so every technique knows how to deal with it. A Map
// is an association list whose keys are pointers. It has no entry for a zero, so that a state
// which has given back all that it took equals the state before.

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Var is a ghost variable of the run. It holds a number of 64 bits, at first zero.
type Var struct{ address icfg.Operand }

// NewVar returns a new variable.
func (p *Pass) NewVar() Var { return Var{p.newStatic()} }

// Get adds to c a read of v.
func (v Var) Get(c *Code) icfg.Operand {
	c.readsState()
	return c.load(v.locate(c), 0, numberWidth)
}

// Set adds to c a write of v. A narrower value is extended with zeros.
func (v Var) Set(c *Code, x icfg.Operand) {
	c.writesState()
	c.store(v.locate(c), 0, c.resize(x, numberWidth))
}

// NewThreadVar is like [Pass.NewVar] for a variable of which each thread has its own, which starts at zero.
func (p *Pass) NewThreadVar() Var {
	v := p.NewVar()
	v.address.Site.ThreadLocal = p.Program.MayStartThread()
	return v
}

func (v Var) locate(c *Code) icfg.Operand {
	if !v.address.Site.ThreadLocal {
		return v.address
	}
	return c.define(v.address.Width, icfg.Node{Kind: icfg.Intrinsic, Primitive: icfg.ThreadLocal, Args: []icfg.Operand{v.address}})
}

// Map gives each address a ghost variable like a [Var]. A key is a pointer, as to a member; see
// [Code.Object] for a whole object. It may also be a number, such as a descriptor. A key does not keep
// its object from leaking, and no later object takes over its entry. A look-up takes time in proportion
// to the entries that are not zero.
type Map struct{ list icfg.Operand }

// NewMap returns a new map.
func (p *Pass) NewMap() Map {
	if p.editor.lists == nil {
		p.editor.lists = p.newLists()
	}
	return Map{p.newStatic()}
}

// Get adds to c a read of the variable of a key.
func (m Map) Get(c *Code, key icfg.Operand) icfg.Operand {
	c.readsState()
	return c.call(c.pass.editor.lists.get, numberWidth, m.list, c.address(key))
}

// Set adds to c a write of the variable of a key.
func (m Map) Set(c *Code, key, x icfg.Operand) {
	c.writesState()
	c.call(c.pass.editor.lists.set, 0, m.list, c.address(key), c.resize(x, numberWidth))
}

func (c *Code) readsState() {
	premise := icfg.Operand{Width: 32, Value: uint64(semantics.OnLibraryState)}
	c.add(icfg.Node{Kind: icfg.Intrinsic, Primitive: icfg.Premise, Args: []icfg.Operand{premise}})
}

// writesState keeps state out of the library, whose contracts a proof takes in place of its code.
// Those do allow for whatever a callback does.
func (c *Code) writesState() {
	if n := c.at; n.Func.Model && (n.Kind != icfg.Call || n.Callee() != nil) {
		failAt(n, "state cannot be set inside the C library; match the calls of %s", n.Func.Name)
	}
}

// wordSize is the room for a number or a pointer.
const wordSize = numberWidth / 8

func (p *Pass) newSite(storage icfg.Storage) *icfg.Site {
	site := &icfg.Site{Storage: storage, Align: wordSize, Model: true, Ghost: true, Internal: true}
	p.editor.sites = append(p.editor.sites, site)
	return site
}

func (p *Pass) newStatic() icfg.Operand {
	site := p.newSite(icfg.Static)
	site.Size = wordSize
	return icfg.Operand{Kind: icfg.SiteAddress, Width: p.editor.pointerWidth, Site: site}
}

// The layout of an entry. A list is the address of a pointer to its first entry, so an entry is
// also the list of those after it.
const (
	nextOffset = iota * wordSize
	keyOffset
	valueOffset
	entrySize
)

// lists are the functions that all maps share.
type lists struct{ get, set *icfg.Function }

func (p *Pass) newLists() *lists {
	word := p.editor.pointerWidth
	// find gives the list that starts with a key's entry, or else the empty one at the end.
	find := p.newFunction("__lutra_ghost_find", []uint8{word, word}, func(c *Code, params []icfg.Operand) []icfg.Operand {
		list, key := params[0], params[1]
		goesOn := c.variable(icfg.Operand{Width: truthWidth, Value: 1})
		loop := c.guard(goesOn, true)
		entry := loop.load(list, nextOffset, word)
		loop.move(goesOn, icfg.Operand{Width: truthWidth})
		c = loop.If(entry)
		other := c.load(entry, keyOffset, word)
		matches := c.Op(term.OpAnd, c.SameObject(other, key), c.Op(term.OpEq, c.Offset(other), c.Offset(key)))
		c = c.If(c.Op(term.OpEq, matches, Const(0)))
		c.move(list, entry)
		c.move(goesOn, icfg.Operand{Width: truthWidth, Value: 1})
		return []icfg.Operand{list}
	})
	get := p.newFunction("__lutra_ghost_get", []uint8{word, word}, func(c *Code, params []icfg.Operand) []icfg.Operand {
		entry, value := c.load(c.call(find, word, params...), nextOffset, word), c.variable(Const(0))
		c = c.If(entry)
		c.move(value, c.load(entry, valueOffset, numberWidth))
		return []icfg.Operand{value}
	})
	set := p.newFunction("__lutra_ghost_set", []uint8{word, word, numberWidth}, func(c *Code, params []icfg.Operand) []icfg.Operand {
		list, key, value := c.call(find, word, params[:2]...), params[1], params[2]
		old := c.load(list, nextOffset, word)
		remove := c.If(old)
		remove.store(list, nextOffset, remove.load(old, nextOffset, word))
		remove.add(icfg.Node{Kind: icfg.Free, Args: []icfg.Operand{old}})
		c = c.If(value)
		entry := c.define(word, icfg.Node{Kind: icfg.Alloc, Site: p.newSite(icfg.Heap), Args: []icfg.Operand{{Width: word, Value: entrySize}}})
		c.store(entry, nextOffset, c.load(list, nextOffset, word))
		c.store(entry, keyOffset, key)
		c.store(entry, valueOffset, value)
		c.store(list, nextOffset, entry)
		return nil
	})
	return &lists{get, set}
}

// newFunction adds a function to the library. body gives its result, if it has one.
func (p *Pass) newFunction(name string, widths []uint8, body func(c *Code, params []icfg.Operand) []icfg.Operand) *icfg.Function {
	f := &icfg.Function{Name: name, Pos: icfg.Pos{File: "<checker>", Line: 1}, Varargs: icfg.NoReg, Model: true, Internal: true}
	var params []icfg.Operand
	for _, width := range widths {
		param := newRegister(f, width)
		params, f.Params = append(params, param), append(f.Params, param.Reg)
	}
	leave := &icfg.Node{Kind: icfg.Return, Func: f, Pos: f.Pos, Dst: icfg.NoReg}
	code := &Code{pass: p, at: leave}
	leave.Args = body(code, params)
	f.Nodes, p.editor.before[leave] = []*icfg.Node{leave}, []*Code{code}
	p.editor.functions = append(p.editor.functions, f)
	return f
}
