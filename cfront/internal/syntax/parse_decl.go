package syntax

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// function is one whose body is being read.
type function struct {
	outer  *function // the one that it is nested in
	decl   *Decl
	body   *Body
	depth  int32 // of the scope of its parameters
	level  int   // how many functions lie around it
	labels map[string]*Label
	used   []*Label // in the order of their first uses
	name   *Decl    // __func__, once it is used
}

func (p *parser) translationUnit() {
	isSystem := make([]bool, len(p.unit.files))
	for i, name := range p.unit.files {
		isSystem[i] = p.IsSystemHeader(name)
	}
	for p.Kind != cpp.End {
		p.startItem()
		first := p.at
		switch p.current() {
		case ";":
			p.next()
		case "asm":
			p.unit.Assembly = append(p.unit.Assembly, p.asm().Pos)
		default:
			p.item.decls = slices.DeleteFunc(p.declaration(FileScope).Decls, func(d *Decl) bool { return d.Class == Typedef })
		}
		p.item.kept = slices.ContainsFunc(p.item.decls, isNeeded) ||
			slices.ContainsFunc(p.tokens[first:p.at], func(t cpp.Token) bool { return !isSystem[t.File] && t.Kind != cpp.Pragma })
	}
	p.collect(p.unit)
}

// declaration reads a declaration or the definition of a function.
func (p *parser) declaration(scope Scope) *Declaration {
	if p.current() == "_Static_assert" {
		n := &Declaration{At: At{p.here()}}
		p.assertion()
		return n
	}
	s := p.specifiers()
	n := &Declaration{At: At{s.Base.Pos}}
	for more := !p.is(";"); more; more = p.accept(",") {
		from := p.declarator(&s, named)
		d := &Decl{
			Name: from.word.name, Pos: from.pos, Class: s.class, Scope: scope, Type: from.Type,
			Inline: s.inline, Constexpr: s.constexpr, ThreadLocal: s.threadLocal, Visibility: p.visibility(),
		}
		if d.Class == Auto && scope == FileScope {
			d.Class = Plain
		}
		if s.register && scope == FileScope {
			d.Class = Extern // it names a register of the machine, whose value is not known
		}
		if d.Constexpr && scope == FileScope {
			d.Class = Static
		}
		n.Decls = append(n.Decls, d)
		p.functionContract(d)
		if len(n.Decls) == 1 && d.Class != Typedef && d.Parameters() != nil && (p.is("{") || p.startsDeclaration(p.token, p.at)) {
			p.functionDefinition(from.word, d)
			return n
		}
		p.restOfDeclarator(from.word, d)
	}
	n.End = p.expectAt(";")
	return n
}

// restOfDeclarator reads what follows the declarator of d, and declares d.
func (p *parser) restOfDeclarator(name *word, d *Decl) {
	if p.current() == "asm" {
		p.next()
		p.expect("(")
		d.AsmName = strings.TrimPrefix(p.stringText(), "*")
		p.expect(")")
		d.Type.Attributes = p.attributes(d.Type.Attributes)
	}
	isInferred := d.Type.Base.Kind == Inferred
	if !isInferred {
		p.declare(name, d)
	}
	if d.Class == Typedef {
		p.define(d)
	} else if p.accept("=") {
		init := p.initialiser()
		d.Init = &init
	}
	if isInferred {
		if d.Init == nil || d.Init.X == nil || len(d.Type.Derived) > 0 {
			p.fail("the type of %s cannot be inferred", d.Name)
		}
		p.declare(name, d)
	}
}

func (p *parser) assertion() {
	a := &Assertion{Pos: p.here()}
	p.next()
	p.expect("(")
	a.Holds = p.conditional()
	if p.accept(",") {
		a.Message = p.stringText()
	}
	p.expect(")")
	p.expect(";")
	p.define(a)
}

func (p *parser) functionDefinition(name *word, d *Decl) {
	d.Body = &Body{}
	p.declare(name, d)
	p.openScope()
	f := &function{outer: p.function, decl: d, body: d.Body, depth: p.scopeDepth()}
	if f.outer != nil {
		f.level = f.outer.level + 1
	}
	parameters := d.Parameters()
	p.bindParameters(parameters)
	for !p.is("{") {
		p.oldStyleDeclaration(parameters)
	}
	p.function = f
	d.Body.Block = p.blockInScope()
	for _, l := range f.used {
		if !l.defined {
			failAt(p.unit.Position(l.firstUse), "the label %s is not defined", l.Name)
		}
	}
	for _, w := range p.item.mentions {
		d.Body.Uses = append(d.Body.Uses, w.name)
	}
	p.function = f.outer
	p.closeScope()
}

// bindParameters brings what a list of parameters declares into the scope that has just been opened.
func (p *parser) bindParameters(parameters *Derivation) {
	for _, b := range parameters.declared {
		if b.decl != nil && b.declDepth == p.scopeDepth() {
			p.bind(b.word, b.decl)
		}
		if b.tag != nil && b.tagDepth == p.scopeDepth() {
			p.bindTag(b.word, b.tag)
		}
	}
}

// oldStyleDeclaration reads a declaration of parameters before a function's body.
func (p *parser) oldStyleDeclaration(f *Derivation) {
	if f.Prototyped || !p.startsDeclaration(p.token, p.at) {
		p.unexpected("';' or '{'")
	}
	s := p.specifiers()
	for more := !p.is(";"); more; more = p.accept(",") {
		from := p.declarator(&s, named)
		if !slices.Contains(f.Params, from.word.decl) {
			p.fail("%s is not a parameter", from.word.name)
		}
		from.word.decl.Type = from.Type
	}
	p.expect(";")
}

// functionName declares __func__, which is empty outside a function.
func (p *parser) functionName(pos Pos) *Decl {
	f := p.function
	if f == nil {
		f = &function{decl: &Decl{}}
	}
	if f.name == nil {
		t := Type{Base: &Specifiers{Pos: pos, Kind: Char, Qualifiers: Const}, Derived: []Derivation{{Kind: Array}}}
		text := &String{Span{pos, pos}, []string{`"` + f.decl.Name + `"`}}
		f.name = &Decl{Name: "__func__", Pos: pos, Class: Static, Scope: BlockScope, Type: t, Init: &Init{Pos: pos, X: text}}
	}
	return f.name
}
