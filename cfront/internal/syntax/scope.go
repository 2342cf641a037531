package syntax

// word is a name, with all that it means at the current token.
type word struct {
	name    string
	keyword string // its usual spelling, if it is one
	meaning

	external *Decl // the last declaration with linkage, even if that is out of scope
	implicit *Decl
	isMember bool   // of some struct or union
	entity   entity // of the name at file scope
	usedBy   *item  // the last whose expressions mention external
}

// meaning is what a name stands for in each name space, and the depth of the
// scope that says so.
type meaning struct {
	decl                *Decl
	tag                 *Tag
	label               *Label // from __label__
	declDepth, tagDepth int32
}

// binding is the meaning that a word has in some scope.
type binding struct {
	word *word
	meaning
}

// scopes keeps the current meaning in each word, and the hidden ones on a stack.
type scopes struct {
	words  map[string]*word
	hidden []binding
	starts []int // in hidden, of each scope but the file's
}

// predeclaredDepth is that of the types that a compiler declares, which a program
// may declare anew.
const predeclaredDepth = -1

func (s *scopes) wordFor(name string) *word {
	w := s.words[name]
	if w == nil {
		w = &word{name: name, keyword: keyword(name)}
		if base := predeclaredType(name); base != nil {
			w.decl, w.declDepth = &Decl{Name: name, Class: Typedef, Type: Type{Base: base}}, predeclaredDepth
		}
		s.words[name] = w
	}
	return w
}

func (s *scopes) scopeDepth() int32 { return int32(len(s.starts)) }

func (s *scopes) openScope() { s.starts = append(s.starts, len(s.hidden)) }

func (s *scopes) closeScope() {
	start := s.starts[len(s.starts)-1]
	for i := len(s.hidden) - 1; i >= start; i-- {
		s.hidden[i].word.meaning = s.hidden[i].meaning
	}
	s.hidden, s.starts = s.hidden[:start], s.starts[:len(s.starts)-1]
}

// declared returns what the innermost scope declares.
func (s *scopes) declared() []binding {
	hidden := s.hidden[s.starts[len(s.starts)-1]:]
	list := make([]binding, len(hidden))
	for i, b := range hidden {
		list[i] = binding{b.word, b.word.meaning}
	}
	return list
}

// save is called before the meaning of w changes in the current scope.
func (s *scopes) save(w *word) {
	if len(s.starts) > 0 {
		s.hidden = append(s.hidden, binding{w, w.meaning})
	}
}

func (s *scopes) bind(w *word, d *Decl) {
	s.save(w)
	w.decl, w.declDepth = d, s.scopeDepth()
}

func (s *scopes) bindTag(w *word, t *Tag) {
	s.save(w)
	w.tag, w.tagDepth = t, s.scopeDepth()
}

func (w *word) isType() bool { return w != nil && w.decl != nil && w.decl.Class == Typedef }

// HasLinkage reports whether d declares a function or variable that lies outside
// any function.
func (d *Decl) HasLinkage() bool {
	switch {
	case d.Class == Typedef || d.Class == Enumerator || d.Scope == ParameterScope:
		return false
	case d.Scope == FileScope || d.Class == Extern:
		return true
	}
	return d.Class != Auto && d.Body == nil && d.SeemsFunction
}

// declare enters d in the current scope.
func (p *parser) declare(w *word, d *Decl) {
	d.SeemsFunction = d.Scope != ParameterScope && d.seemsFunction()
	if old := w.decl; old != nil && w.declDepth == p.scopeDepth() {
		isForward := old.Class == Auto && old.Parameters() != nil && d.Body != nil
		if isForward {
			old.Body = d.Body
		} else if (old.Class != Typedef || d.Class != Typedef) && (!old.HasLinkage() || !d.HasLinkage()) {
			failAt(p.unit.Position(d.Pos), "%s is declared twice; the other declaration is at %s", d.Name, p.unit.Position(old.Pos))
		}
	}
	if d.HasLinkage() {
		d.Prev, w.external = w.external, d
		p.use(&w.entity)
	}
	if p.scopeDepth() == 0 {
		p.provide(&w.entity)
	}
	p.bind(w, d)
}

// resolve returns the declaration that a word of an expression or a type names.
func (p *parser) resolve(w *word) *Decl {
	d := w.decl
	if w.declDepth == 0 {
		p.use(&w.entity)
	}
	if d.HasLinkage() {
		p.mention(w)
	}
	for f := p.function; f != nil && f.outer != nil && w.declDepth < f.depth && d.Class != Typedef && d.Class != Enumerator; f = f.outer {
		f.body.Captures, d.AddressTaken = append(f.body.Captures, d), true
	}
	return d
}

// implicitDeclaration is for a function that is called with none in scope.
func (p *parser) implicitDeclaration(w *word, pos Pos) *Decl {
	p.use(&w.entity)
	p.mention(w)
	if w.implicit == nil {
		t := Type{Base: &Specifiers{Pos: pos}, Derived: []Derivation{{Kind: Function}}}
		w.implicit = &Decl{Name: w.name, Pos: pos, Class: Extern, Implicit: true, SeemsFunction: true, Type: t}
	}
	for f := p.function; f != nil && f.outer != nil; f = f.outer {
		f.body.Captures = append(f.body.Captures, w.implicit)
	}
	return w.implicit
}
