package cfront

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// Product is a program or a library of a build.
type Product struct {
	// Name is the file of a program's main, and empty for a library.
	Name string
	// Config loads this product alone.
	Config Config
	IR     *icfg.Program
	// Private marks a library whose code one program alone uses. It may be no more than
	// the rest of that program.
	Private bool
}

// LoadBuild is [Load] for units that may make several programs and libraries. It parses each
// unit once. The warnings are about what was left out.
//
// Each unit that defines main or a libFuzzer entry is a program. If there are several, or if
// a name is defined twice, a program has the units that it would take from an archive of the
// others. The units with no main are also linked as libraries, as few as their duplicate names allow.
func LoadBuild(ctx context.Context, config Config) (products []Product, warnings []string, err error) {
	t, err := startLoading(ctx, config)
	if err != nil {
		return nil, nil, err
	}
	sources := slices.Clone(config.Units)
	for i := range sources {
		sources[i].Library = !sources[i].Stub // so that a unit which cannot be read stops no other
	}
	units, err := translateAll(t, sources)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, nil, err
	}
	b := &build{translator: t, units: units, own: config.Units}
	if err := b.linkProducts(); err != nil {
		return nil, nil, err
	}
	err = b.hideAllButAPI()
	return b.products, b.warnings, err
}

// build divides parsed units among products. It refers to a unit by its index.
type build struct {
	*translator
	units []*unit
	own   []Unit // as the caller gave them

	products []Product
	warnings []string
	firstErr error
}

func (b *build) linkProducts() error {
	var mains, harnesses, rest, unread []int
	for i, u := range b.units {
		switch {
		case u.stub:
		case u.err != nil:
			unread = append(unread, i)
		case u.definesFunction("main"):
			mains = append(mains, i)
		case u.definesFunction(fuzzTargetName):
			harnesses = append(harnesses, i)
		default:
			rest = append(rest, i)
		}
	}
	// A lone main may be the driver of a lone harness.
	if len(mains) == 1 && len(harnesses) == 1 {
		rest, harnesses = append(rest, harnesses...), nil
	}
	mains = append(mains, harnesses...)
	if len(mains) <= 1 && len(b.withoutDuplicates(slices.Concat(mains, rest))) <= 1 || slices.ContainsFunc(b.own, func(u Unit) bool { return u.Library }) {
		return b.linkWhole(mains, rest, unread)
	}
	for _, i := range unread {
		b.leaveOut(b.units[i].name, b.units[i].err)
	}
	users := map[int]int{}
	for _, main := range mains {
		for _, i := range b.link(Product{Name: b.units[main].name}, []int{main}, rest) {
			users[i]++
		}
	}
	shared, private := b.sharedUnits(rest, users)
	if b.firstErr != nil { // what is missing may use any of them
		shared, private = rest, nil
	}
	for _, members := range b.withoutDuplicates(shared) {
		b.link(Product{}, members, rest)
	}
	for _, members := range b.withoutDuplicates(private) {
		b.link(Product{Private: true}, members, rest)
	}
	if b.ctx.Err() == nil && len(b.products) > 0 {
		return nil
	}
	return cmp.Or(b.ctx.Err(), b.firstErr)
}

// linkWhole links a build of one product as Load does.
func (b *build) linkWhole(mains, rest, unread []int) error {
	for _, i := range unread {
		if !b.own[i].Library {
			return b.units[i].err
		}
	}
	for i, u := range b.units {
		u.library = b.own[i].Library
	}
	ir, err := b.finish(b.units)
	if err != nil {
		return err
	}
	whole := Product{Config: b.config, IR: ir}
	for _, i := range mains {
		if !b.own[i].Library {
			whole.Name = b.units[i].name
		}
	}
	b.products = append(b.products, whole)
	if whole.Name != "" && len(rest) > 0 && !slices.ContainsFunc(b.own, func(u Unit) bool { return u.Library }) {
		b.link(Product{Private: true}, rest, nil)
	}
	return b.ctx.Err()
}

// link adds a product that has some members, the stubs, and what it needs of an archive. It
// returns the units that it has.
func (b *build) link(p Product, members, archive []int) (linked []int) {
	var offered []*unit
	for i, u := range b.units {
		isMember := u.stub || slices.Contains(members, i)
		if u.library = !isMember; isMember || slices.Contains(archive, i) {
			offered = append(offered, u)
		}
	}
	units, guesses := pickUnits(offered, b.units)
	p.Config = b.config
	p.Config.Units = nil
	for _, u := range units {
		i := slices.Index(b.units, u)
		u.library = false
		linked, p.Config.Units = append(linked, i), append(p.Config.Units, b.own[i])
	}
	var err error
	if p.IR, err = b.finish(units); err != nil {
		what := "the library of " + b.units[members[0]].name
		if p.Name != "" {
			what = "the program " + p.Name
		}
		b.leaveOut(what, err)
		return linked
	}
	for j, i := range linked {
		b.units[i] = units[j] // which may have been read again
	}
	b.products, b.warnings = append(b.products, p), append(b.warnings, guesses...)
	return linked
}

func (b *build) leaveOut(what string, err error) {
	if b.firstErr == nil {
		b.firstErr = err
	}
	b.warnings = append(b.warnings, fmt.Sprintf("%s is left out: %v", what, err))
}

// sharedUnits divides the units that have no main, given how many programs have each. One is
// private if a single program has it, and the same holds of all that it uses or is used by.
func (b *build) sharedUnits(rest []int, users map[int]int) (shared, private []int) {
	definers, neighbours := map[string][]int{}, map[int][]int{}
	for _, i := range rest {
		for _, name := range b.units[i].external().defines {
			definers[name] = append(definers[name], i)
		}
	}
	for _, i := range rest {
		for _, name := range b.units[i].external().uses {
			for _, j := range definers[name] {
				neighbours[i], neighbours[j] = append(neighbours[i], j), append(neighbours[j], i)
			}
		}
	}
	isShared := map[int]bool{}
	for work := slices.DeleteFunc(slices.Clone(rest), func(i int) bool { return users[i] == 1 }); len(work) > 0; work = work[1:] {
		if i := work[0]; !isShared[i] {
			isShared[i], work = true, append(work, neighbours[i]...)
		}
	}
	for _, i := range rest {
		if isShared[i] {
			shared = append(shared, i)
		} else {
			private = append(private, i)
		}
	}
	return shared, private
}

// withoutDuplicates puts each unit into the first group in which it defines no name again.
func (b *build) withoutDuplicates(units []int) (groups [][]int) {
	var taken []map[string]bool
	for _, i := range units {
		names := b.units[i].external().strong
		at := slices.IndexFunc(taken, func(has map[string]bool) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return has[name] })
		})
		if at < 0 {
			at, groups, taken = len(groups), append(groups, nil), append(taken, map[string]bool{})
		}
		groups[at] = append(groups[at], i)
		for _, name := range names {
			taken[at][name] = true
		}
	}
	return groups
}

func (u *unit) definesFunction(name string) bool {
	return slices.ContainsFunc(u.syntax.Decls, func(d *syntax.Decl) bool { return d.Name == name && d.Body != nil && d.Class != syntax.Static })
}
