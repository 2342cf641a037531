package cfront

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// buildStart writes what the C run time does around main.
func (l *linker) buildStart(declared []*symbol) {
	main := l.externals["main"]
	if main == nil || main.definition == nil || main.definition.body == nil {
		return
	}
	start := &icfg.Function{Name: "__lutra_start", Pos: icfg.Pos{File: modelDir + "start", Line: 1}, Model: true}
	f := newBuilder(main.definition.unit, start)
	f.pos = start.Pos
	word := f.size.width()
	// Exit handlers run last first, which is also the order of destructors.
	for _, s := range byPriority(declared, "destructor") {
		f.callRuntime("__cxa_atexit", 0, l.addressOf(s), constant(word, 0), constant(word, 0))
	}
	constructors := append(byPriority(l.modelled, "constructor"), byPriority(declared, "constructor")...)
	wanted := 0
	for _, s := range append(constructors, main) {
		wanted = max(wanted, len(s.definition.ctype().params))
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
	call := func(s *symbol, width uint8) icfg.Operand {
		return f.emitCall(l.addressOf(s), width, args[:min(len(args), len(s.definition.ctype().params))]...)
	}
	for _, s := range constructors {
		call(s, 0)
	}
	status := constant(32, 0)
	if main.definition.ctype().elem.fitsRegister() {
		status = call(main, 32)
	} else {
		call(main, 0)
	}
	f.callRuntime("__lutra_leave", 0, status)
	f.emit(icfg.Return)
	f.finish()
	l.program.Start = start
	l.program.Functions = append(l.program.Functions, start)
	l.requireBody(start)
}

// byPriority lists the defined functions that have an attribute, by its argument.
func byPriority(declared []*symbol, attribute string) []*symbol {
	var list []*symbol
	for _, s := range declared {
		if s.definition != nil && s.definition.body != nil && s.attributes.has(attribute) && !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	priority := func(s *symbol) uint64 {
		if argument, _ := s.attributes.find(attribute); argument != nil {
			if n, ok := s.definition.unit.integerConstant(argument); ok {
				return n
			}
		}
		return 1 << 16
	}
	slices.SortStableFunc(list, func(a, b *symbol) int { return cmp.Compare(priority(a), priority(b)) })
	return list
}
