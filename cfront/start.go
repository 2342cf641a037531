package cfront

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// buildStart writes what the C run time does around main, or else around a libFuzzer harness.
func (l *linker) buildStart(declared []*symbol) {
	l.buildRegistration(byPriority(declared, "destructor"))
	constructors := append(byPriority(l.modelled, "constructor"), byPriority(declared, "constructor")...)
	l.program.Constructors = l.functionsOf(constructors)
	main := l.defined("main")
	entry := cmp.Or(main, l.defined(fuzzTargetName))
	if entry == nil {
		return
	}
	f := runtimeBuilder(entry.definition.unit, "__lutra_start")
	word := f.size.width()
	if register := l.program.RegisterDestructors; register != nil {
		f.emitCall(icfg.Operand{Kind: icfg.FuncAddress, Width: word, Func: register}, 0)
	}
	wanted := 0
	for _, s := range append(constructors, main) {
		if s != nil {
			wanted = max(wanted, len(s.definition.ctype().params))
		}
	}
	var args []icfg.Operand
	if wanted > 0 {
		count := f.temporary(f.int)
		vector := f.callRuntime("__lutra_argv", word, count.op)
		args = append(args, f.load(count).op, vector)
	}
	if wanted > 2 {
		args = append(args, f.callRuntime("__lutra_envp", word))
	}
	for _, s := range constructors {
		l.callWithin(f, s, 0, args...)
	}
	status := constant(32, 0)
	switch {
	case main == nil:
		l.callFuzzTarget(f, entry)
	case main.definition.ctype().elem.fitsRegister():
		status = l.callWithin(f, main, 32, args...)
	default:
		l.callWithin(f, main, 0, args...)
	}
	f.callRuntime("__lutra_leave", 0, status)
	l.program.Start = l.addRuntime(f)
}

// buildRegistration writes Program.RegisterDestructors.
func (l *linker) buildRegistration(destructors []*symbol) {
	if len(destructors) == 0 {
		return
	}
	f := runtimeBuilder(destructors[0].definition.unit, "__lutra_register_destructors")
	// Exit handlers run last first, which is also the order of destructors.
	for _, s := range destructors {
		f.callRuntime("__cxa_atexit", 0, l.addressOf(s), f.word(0), f.word(0))
	}
	l.program.RegisterDestructors = l.addRuntime(f)
	l.program.Destructors = l.functionsOf(destructors)
	slices.Reverse(l.program.Destructors)
}

func (l *linker) functionsOf(symbols []*symbol) (functions []*icfg.Function) {
	for _, s := range symbols {
		address := l.addressOf(s)
		l.require(address)
		functions = append(functions, address.Func)
	}
	return functions
}

// runtimeBuilder starts a function that has no source.
func runtimeBuilder(u *unit, name string) *builder {
	return newBuilder(u, &icfg.Function{Name: name, Pos: icfg.Pos{File: modelDir + "start", Line: 1}, Model: true})
}

// addRuntime ends such a function, and makes it part of the program.
func (l *linker) addRuntime(f *builder) *icfg.Function {
	f.emit(icfg.Return)
	f.finish()
	l.functionSymbols[f.fn] = &symbol{name: f.fn.Name, function: f.fn, linked: true}
	l.program.Functions = append(l.program.Functions, f.fn)
	l.requireBody(f.fn)
	return f.fn
}

// byPriority lists the defined functions that have an attribute, by its argument
// and then in the order of their definitions.
func byPriority(declared []*symbol, attribute string) []*symbol {
	var list []*symbol
	for _, s := range declared {
		if s.definition != nil && s.definition.Body != nil && s.alias == nil && s.attributes.Has(attribute) && !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	priority := func(s *symbol) uint64 {
		if argument := s.priority(attribute); argument != nil {
			if n, ok := s.definition.unit.integerConstant(argument); ok {
				return n
			}
		}
		return 1 << 16
	}
	slices.SortStableFunc(list, func(a, b *symbol) int {
		x, y := a.definition, b.definition
		return cmp.Or(cmp.Compare(priority(a), priority(b)), cmp.Compare(x.unit.order, y.unit.order), cmp.Compare(x.Pos, y.Pos))
	})
	return list
}

// priority returns the argument that the unit which defines s gives an attribute, or nil.
func (s *symbol) priority(attribute string) syntax.Expr {
	for d := s.definition.Decl; d != nil; d = d.Prev {
		if a := d.Type.Attributes.Find(attribute); a != nil && a.Arg != nil {
			return a.Arg
		}
	}
	return nil
}
