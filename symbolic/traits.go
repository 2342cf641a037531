package symbolic

// Traits say what an extension does to a search, and what it needs of one. The
// engine and the default portfolio compose extensions by these alone.
//
// An extension declares them with a method:
//
//	func (e myExtension) Traits() symbolic.Traits
//
// One that has no such method is taken to need every path once it makes a [Slot],
// watches a node, traces steps or accesses, or wraps the searcher; and to prune once
// it ends or suspends a state.
type Traits struct {
	// Observes says that the extension only looks: it changes, ends and suspends no
	// state. Unless it also NeedsEveryPath, it must expect that paths are left out,
	// that the search starts again, and that a state stands for runs that do not exist.
	Observes bool
	// Prunes says that it ends states as [Pruned]. It may rely on the states that it
	// has let pass being explored in full.
	Prunes bool
	// Skips says that it leaves out code which a real run executes.
	Skips bool
	// Widens says that it replaces states by wider ones; see [State.Widen].
	Widens bool
	// Merges says that it makes one state of several paths, and passes nodes without executing them.
	Merges bool
	// NeedsEveryPath says that it must see each path, as a real run takes it. It cannot
	// share a plan with another extension that prunes, skips, widens or merges.
	NeedsEveryPath bool
	// Movable says that another worker may take over any state for which
	// [Hooks.CanMove], if there is one, agrees. The state's slots are then zero.
	Movable bool
}

// reduces reports whether the extension keeps some real paths from the others.
func (t Traits) reduces() bool { return t.Prunes || t.Skips || t.Widens || t.Merges }

// TraitsOf returns the traits that an extension declares, and whether it declares any.
func TraitsOf(e Extension) (traits Traits, declared bool) {
	if d, ok := e.(interface{ Traits() Traits }); ok {
		return d.Traits(), true
	}
	return Traits{}, false
}

// Count returns how many of the plan's extensions declare traits that match.
func (p Plan) Count(match func(Traits) bool) int {
	count := 0
	for _, e := range p.Extensions {
		if traits, declared := TraitsOf(e); declared && match(traits) {
			count++
		}
	}
	return count
}

// isExact reports whether the plan explores the program's own paths and no others, so
// that whatever cuts one of them short lies in the program.
func (p Plan) isExact() bool {
	return p.Count(func(t Traits) bool { return t.Observes }) == len(p.Extensions)
}

// keepsStates reports whether each state of the plan is as a real run would have it.
func (p Plan) keepsStates() bool {
	return p.Count(Traits.keepsStates) == len(p.Extensions)
}

func (t Traits) keepsStates() bool {
	return (t.Observes || t.Prunes) && !t.Skips && !t.Widens && !t.Merges
}

func (p Plan) prunes() bool { return p.Count(func(t Traits) bool { return t.Prunes }) > 0 }

// mayStartLate reports whether the plan loses nothing by starting at the first fork.
func (p Plan) mayStartLate() bool {
	return p.Count(func(t Traits) bool {
		return (t.keepsStates() || t.Merges && !t.Skips && !t.Widens) && t.Movable && !t.NeedsEveryPath
	}) == len(p.Extensions)
}

// maySkip reports whether a state of the plan may have run fewer nodes than a concrete
// run of its input does.
func (p Plan) maySkip() bool {
	return p.Count(func(t Traits) bool { return !t.Skips }) < len(p.Extensions)
}
