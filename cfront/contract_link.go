package cfront

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/writeset"
	"github.com/lutra/lutra/icfg"
)

// Contracts says which of CBMC's contracts take effect, as the flags of goto-instrument do. The
// others are ignored.
type Contracts struct {
	// Enforce names the function to check against its contract: its preconditions are assumed, and
	// its postconditions and its writes are checked.
	Enforce string
	// Replace names functions whose contracts stand in for their bodies.
	Replace []string
	// Loops has each loop with a contract proved by induction.
	Loops bool
}

// contractRole is how a function is lowered, if not from its body alone.
type contractRole struct {
	contract *declaration // that has the clauses
	applies  bool         // the contract takes the place of the body
	enforced *symbol      // and calls this, which has the body
	// assumed marks the copy of a memory predicate that an assumed clause calls.
	assumed *assumedPredicate
}

// bindContracts gives each function that the configuration names its role.
func (l *linker) bindContracts(declared []*symbol) {
	asked := l.config.Contracts
	for _, name := range asked.Replace {
		if name == asked.Enforce {
			failAt(l.working, "the contract of %s cannot both be enforced and replace its calls", name)
		}
		for _, s := range l.withContract(declared, name) {
			s.applies, s.definition, s.strength, s.alias = true, s.contract, strong, nil
		}
	}
	if asked.Enforce == "" {
		return
	}
	for _, s := range l.withContract(declared, asked.Enforce) {
		if s.definition == nil || s.contract.ctype().variadic {
			failAt(s.contract.pos(), "the contract of %s cannot be enforced: that needs a body, and fixed parameters", s.name)
		}
		s.enforced = &symbol{name: s.name + ".body", first: s.first, definition: s.definition, strength: strong, internal: true}
		s.applies = true
	}
}

// withContract returns the functions of a name that have a contract. There must be one.
func (l *linker) withContract(declared []*symbol, name string) (found []*symbol) {
	for _, s := range declared {
		if s.contract != nil && (s.name == name || s.internal && fileLocalName(s.contract) == name) && !slices.Contains(found, s) {
			found = append(found, s)
		}
	}
	if found == nil {
		failAt(l.working, "no file has a contract for a function %s", name)
	}
	return found
}

// checkWriteSets has the program that has been linked obey the assigns and frees clauses in effect.
func (l *linker) checkWriteSets() {
	if !l.opensWriteSets {
		return
	}
	hook := func(name string) icfg.Operand {
		address := l.addressOf(l.library(name))
		l.require(address)
		return address
	}
	hooks := writeset.Hooks{
		NoteObject: hook("__lutra_note_object"), CheckWrite: hook("__lutra_check_write"),
		CheckOwnWrite: hook("__lutra_check_own_write"), CheckFree: hook("__lutra_check_free"),
	}
	l.drain()
	writeset.Instrument(l.program, hooks)
}

// warnOfContracts names the kinds of clause that are ignored in each file of u, at the first of them.
func (l *linker) warnOfContracts(u *unit) {
	type group struct {
		file   string
		ofLoop bool
	}
	asked := l.config.Contracts
	var groups []group
	firsts, keywords := map[group]icfg.Pos{}, map[group][]string{}
	for _, c := range u.syntax.Clauses {
		if c.OfLoop && asked.Loops || !c.OfLoop && (asked.Enforce != "" || len(asked.Replace) > 0) {
			continue
		}
		pos := u.position(c.Pos)
		g := group{pos.File, c.OfLoop}
		if keywords[g] == nil {
			groups, firsts[g] = append(groups, g), pos
		}
		if !slices.Contains(keywords[g], c.Keyword) {
			keywords[g] = append(keywords[g], c.Keyword)
		}
	}
	for _, g := range groups {
		kind, remedy := "functions", "Contracts.Enforce or Contracts.Replace"
		if g.ofLoop {
			kind, remedy = "loops", "Contracts.Loops"
		}
		l.warn(firsts[g], "the contracts of "+kind+" in this file are ignored without "+remedy+": "+strings.Join(keywords[g], ", "))
	}
}
