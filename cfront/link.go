package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/premise"
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/cfront/internal/threads"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/libc"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/internal/semantics"
)

// linker builds a program from the user's definitions and all that they need.
type linker struct {
	*translator
	basic     *basicTypes
	program   *icfg.Program
	externals map[string]*symbol
	models    map[string]bool // the files that have been loaded
	modelled  []*symbol       // what they declare
	literals  map[literalKey]*icfg.Site

	functionSymbols map[*icfg.Function]*symbol
	siteSymbols     map[*icfg.Site]*symbol
	linkedSites     map[*icfg.Site]bool
	queue           []*symbol
	holdsAbsent     map[*icfg.Site]bool // its initial value has a weak name that nothing defines

	warnedOfFlags map[string]bool // by message
	casts         map[icfg.PointerCast]bool

	predicates     map[assumedPredicate]*symbol
	isForCBMC      bool // some function calls one of its built-ins
	opensWriteSets bool // some contract limits what may be written

	working      icfg.Pos // roughly, for errors that have no better place
	current      *unit    // whose code is being read
	depth, steps int      // see descend and poll
}

func newLinker(t *translator) *linker {
	return &linker{
		translator:      t,
		basic:           newBasicTypes(t.machine),
		program:         &icfg.Program{PointerSize: int(t.machine.PointerSize), Triple: t.machine.Triple()},
		warnedOfFlags:   map[string]bool{},
		casts:           map[icfg.PointerCast]bool{},
		externals:       map[string]*symbol{},
		models:          map[string]bool{},
		literals:        map[literalKey]*icfg.Site{},
		functionSymbols: map[*icfg.Function]*symbol{},
		siteSymbols:     map[*icfg.Site]*symbol{},
		linkedSites:     map[*icfg.Site]bool{},
		predicates:      map[assumedPredicate]*symbol{},
		holdsAbsent:     map[*icfg.Site]bool{},
	}
}

func (l *linker) link(units []*unit) *icfg.Program {
	var declared []*symbol
	units = l.neededUnits(units)
	requireOneMain(units)
	for i, u := range stubsFirst(units) {
		u.order = i
		declared = append(declared, l.admit(u)...)
	}
	keepAliasedDefinitions(declared)
	l.linkFileLocals(units, declared)
	l.bindContracts(declared)
	for _, s := range declared {
		if s.strength > modelled && !s.isAlias() && !isSystemHeader(s.definition.pos().File) {
			l.require(l.addressOf(s))
		}
	}
	l.drain()
	l.buildStart(declared)
	l.drain()
	l.checkWriteSets()
	l.makeVolatilePlain()
	l.warnOfIdleStubs(units)
	l.noteAbsentInitialisers()
	premise.NoteMagnitudes(l.program)
	if l.config.CheckConversions {
		l.program.Checked = []string{string(semantics.Conversion)}
	}
	threads.Prepare(l.program)
	l.program.Number()
	l.listRenamed(units)
	l.listDeclared(units, declared)
	l.listFiles(units)
	return l.program
}

func (l *linker) admit(u *unit) []*symbol {
	l.working, l.current = icfg.Pos{File: u.name, Line: 1}, u
	u.linker = l
	u.types = newTypeTable(u, l.basic.forUnit(u.options.Machine))
	u.symbols, u.staticLocals, u.standIns = map[string]*symbol{}, map[*syntax.Decl]*symbol{}, map[string]*icfg.Site{}
	l.warnOfFlags(u)
	l.warnOfContracts(u)
	for _, w := range u.warnings {
		l.warn(icfg.Pos{File: w.File, Line: w.Line}, w.Message)
	}
	for _, pos := range u.syntax.Assembly {
		l.warn(u.position(pos), "assembly at file scope is ignored")
	}
	u.types.define()
	return l.declare(u)
}

// resolve follows aliases, and loads the model of s if it has no definition.
func (l *linker) resolve(s *symbol) *symbol {
	for hops := 0; s.isAlias(); hops++ {
		if s = s.alias; hops > mostDepth {
			failAt(s.first.pos(), "%s is an alias of itself", s.name)
		}
	}
	if s.searched || s.internal {
		return s
	}
	s.searched = true
	if s.strength <= modelled && l.goesWithoutModel(s) {
		s.definition, s.strength = nil, weak
	}
	if s.strength < modelled {
		l.loadModel(s.name)
	}
	return s
}

// goesWithoutModel reports whether s has no body unless the program defines it.
func (l *linker) goesWithoutModel(s *symbol) bool {
	isForeign := l.machine.Family != machine.X86 && !isEmbedded(s.first.pos().File)
	return slices.Contains(l.config.External, s.name) || slices.Contains(l.config.Overridden, s.name) ||
		isForeign && libc.NeedsOwnHeaders(s.name, l.machine.Bare)
}

func (l *linker) loadModel(symbol string) {
	name, text, ok := libc.Source(symbol)
	if !ok || l.models[name] {
		return
	}
	l.models[name] = true
	u, err := l.modelUnit(name, text)
	if err != nil {
		panic(bailout{err})
	}
	working, current := l.working, l.current
	l.modelled = append(l.modelled, l.admit(u)...)
	l.working, l.current = working, current
}

// library returns the function with an external name, or nil if it has no definition.
func (l *linker) library(name string) *symbol {
	if l.externals[name] == nil {
		l.loadModel(name)
	}
	if s := l.externals[name]; s != nil {
		return l.resolve(s)
	}
	return nil
}

// addressOf returns the address of s. That does not yet make s part of the
// program, since the code that asks may be dropped: see require.
func (l *linker) addressOf(s *symbol) icfg.Operand {
	s = l.resolve(s)
	width := l.basic.size.width()
	d := s.definition
	if d == nil {
		if s.isWeak && !libc.Exports(s.name) {
			return constant(width, 0)
		}
		d = &s.first
	}
	if s.function == nil && s.site == nil {
		pos := d.pos()
		model := d.unit.model || s.definition != nil && isEmbedded(pos.File) || l.isNondeterministic(s)
		if d.isFunction() {
			s.function = &icfg.Function{Name: s.name, Pos: pos, Varargs: icfg.NoReg, Model: model, Internal: s.isPrivate()}
			s.function.Hidden, s.function.Weak = s.isHidden(), s.isReplaceable()
			l.functionSymbols[s.function] = s
		} else {
			s.site = &icfg.Site{Name: s.name, Pos: pos, Model: model, Internal: s.isPrivate(), Inherited: model && libc.IsInherited(s.name)}
			s.site.Hidden, s.site.Weak = s.isHidden(), s.isReplaceable()
			l.siteSymbols[s.site] = s
		}
	}
	if s.function != nil {
		return icfg.Operand{Kind: icfg.FuncAddress, Width: width, Func: s.function}
	}
	return l.siteAddress(s.site)
}

func (l *linker) siteAddress(site *icfg.Site) icfg.Operand {
	return icfg.Operand{Kind: icfg.SiteAddress, Width: l.basic.size.width(), Site: site}
}

// require makes what an operand names part of the program.
func (l *linker) require(o icfg.Operand) {
	switch o.Kind {
	case icfg.FuncAddress:
		if s := l.functionSymbols[o.Func]; !s.linked {
			s.linked = true
			l.program.Functions = append(l.program.Functions, o.Func)
			l.queue = append(l.queue, s)
		}
	case icfg.SiteAddress:
		l.requireSite(o.Site)
	}
}

func (l *linker) requireSite(site *icfg.Site) {
	if site == nil || l.linkedSites[site] {
		return
	}
	l.linkedSites[site] = true
	l.program.Sites = append(l.program.Sites, site)
	if s := l.siteSymbols[site]; s != nil {
		l.queue = append(l.queue, s)
		return
	}
	l.requireRelocs(site)
}

func (l *linker) requireRelocs(site *icfg.Site) {
	for _, r := range site.Relocs {
		l.require(r.Value)
	}
}

func (l *linker) requireBody(f *icfg.Function) {
	l.requireSite(f.VarargsSite)
	for _, n := range f.Nodes {
		l.requireSite(n.Site)
		for _, arg := range n.Args {
			l.require(arg)
		}
	}
}

// drain lowers everything that has been required.
func (l *linker) drain() {
	for i := 0; i < len(l.queue); i++ {
		if err := l.ctx.Err(); err != nil {
			panic(bailout{err})
		}
		if s := l.queue[i]; s.function != nil {
			l.lowerFunction(s)
			l.requireBody(s.function)
		} else {
			l.fill(s, nil)
			l.requireRelocs(s.site)
		}
	}
	l.queue = l.queue[:0]
}

func (l *linker) warn(pos icfg.Pos, message string) {
	if text := pos.String() + ": " + message; !slices.Contains(l.program.Warnings, text) && len(l.program.Warnings) < 100 {
		l.program.Warnings = append(l.program.Warnings, text)
	}
}

// noteInlined records that n stands for a call of a function.
func (l *linker) noteInlined(name string, n *icfg.Node) {
	if l.program.Inlined == nil {
		l.program.Inlined = map[string][]*icfg.Node{}
	}
	l.program.Inlined[name] = append(l.program.Inlined[name], n)
}

// listRenamed lets a function with an assembler name be found by the name that the source calls it by.
func (l *linker) listRenamed(units []*unit) {
	for _, u := range units {
		for _, d := range u.syntax.Decls {
			s := u.symbols[d.Name]
			switch {
			case s == nil || s.name == d.Name || !s.first.isFunction():
			case !s.linked || s.function == nil:
				l.program.Declared = append(l.program.Declared, d.Name)
			case !slices.Contains(l.program.Inlined[d.Name], s.function.Entry()):
				l.noteInlined(d.Name, s.function.Entry())
			}
		}
	}
}

func (l *linker) listDeclared(units []*unit, declared []*symbol) {
	for _, u := range units {
		for _, name := range u.syntax.Dropped {
			if s := l.externals[name]; (s == nil || !s.linked) && l.program.Inlined[name] == nil {
				l.program.Declared = append(l.program.Declared, name)
			}
		}
	}
	for _, s := range declared {
		if !s.linked && s.alias == nil && s.first.isFunction() && l.program.Inlined[s.name] == nil {
			l.program.Declared = append(l.program.Declared, s.name)
		}
	}
	slices.Sort(l.program.Declared)
	l.program.Declared = slices.Compact(l.program.Declared)
}

func (l *linker) listFiles(units []*unit) {
	listed := map[string]bool{}
	list := func(name string) {
		if !listed[name] && !isEmbedded(name) {
			listed[name] = true
			l.program.Files = append(l.program.Files, icfg.File{Name: name, Text: l.files.text(name)})
		}
	}
	for _, u := range units {
		list(u.name)
	}
	last := ""
	for _, n := range l.program.Nodes {
		if n.Pos.File != last && !n.Func.Model && !n.Func.IsExternal() {
			last = n.Pos.File
			list(last)
		}
	}
}
