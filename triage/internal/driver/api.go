package driver

// This file says what the functions of an API make, use and destroy.

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// The words of names, in lower case, that tell what a function or a parameter is for.
var (
	makes    = words("new create make alloc allocate open init initialize initialise parse load loads read decode compile dup duplicate copy clone from")
	prepares = words("init initialize initialise setup create new open start begin")
	destroys = words("free destroy delete del close release end fini finish final finalize cleanup dispose unref decref deinit uninit term terminate done drop exit")
	fills    = words("set add push append insert put write feed update load parse read register")
	lengths  = words("n m l len length size sz count cnt num nb nbytes bytes cap capacity max avail")
	paths    = words("path pathname filename fname file fn")
	outputs  = words("out output dst dest to")
)

type wordSet map[string]bool

func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

// in reports whether a name has one of the words. A long word may also end another, as in "kfree".
func (set wordSet) in(name string) bool {
	const leastEnding = 3
	return slices.ContainsFunc(word.FindAllString(name, -1), func(w string) bool {
		w = strings.ToLower(w)
		for i := range w {
			if set[w[i:]] && (i == 0 || len(w)-i > leastEnding || w[i:] == "len") {
				return true
			}
		}
		return false
	})
}

// class is a kind of object, which has the same name in every unit.
type class string

// anyObject is the class of what a pointer to void points to.
const anyObject class = "void"

const streamTag = "_IO_FILE"

// classOf returns the class of what a type points to, or "" if that is plain data.
func classOf(t *icfg.Type) class {
	if t == nil || t.Kind != icfg.Pointer {
		return ""
	}
	switch to := t.Elem; {
	case to.Tag == streamTag:
		return ""
	case to.Tag != "":
		return class("struct " + to.Tag)
	case to.Kind == icfg.Opaque:
		return anyObject
	case to.Kind == icfg.Struct || to.Kind == icfg.Union:
		name := fmt.Sprint(to.Size)
		for _, f := range to.Fields {
			name += " " + f.Name
		}
		return class(name)
	}
	return ""
}

// How a function gives its caller an object.
type delivery uint8

const (
	asResult  delivery = iota
	byPointer          // it stores a pointer through a parameter
	inPlace            // it initialises memory that the caller gives
)

type maker struct {
	*icfg.Function
	delivery delivery
	// parameter is the one that receives the object.
	parameter int
	// isFresh says that the object is new, and the caller's to give away or destroy.
	isFresh bool
}

// API is the functions that code outside a library may call.
type API struct {
	graph     *icfg.Graph
	functions []*icfg.Function
	isListed  map[*icfg.Function]bool
	makers    map[class][]maker
	// users take an object as their first, and neither make nor destroy it.
	users map[class][]*icfg.Function
	// destructors take nothing but the object.
	destructors map[class][]*icfg.Function
	// namers has, for each function, those that take its address.
	namers map[*icfg.Function][]*icfg.Function
	// setters has, for each static variable, the functions that assign it themselves.
	setters map[*icfg.Site][]*icfg.Function
}

// NewAPI finds that of a library.
func NewAPI(graph *icfg.Graph) *API {
	a := &API{
		graph: graph, isListed: map[*icfg.Function]bool{}, makers: map[class][]maker{}, users: map[class][]*icfg.Function{},
		destructors: map[class][]*icfg.Function{}, namers: map[*icfg.Function][]*icfg.Function{}, setters: map[*icfg.Site][]*icfg.Function{},
	}
	for _, f := range graph.Program().UserFunctions() {
		a.noteNames(f)
		if isCallable(f) {
			a.functions, a.isListed[f] = append(a.functions, f), true
			a.classify(f)
		}
	}
	return a
}

func (a *API) noteNames(f *icfg.Function) {
	for _, n := range f.Nodes {
		for i, o := range n.Args {
			switch {
			case o.Kind == icfg.FuncAddress && (n.Kind != icfg.Call || i > 0):
				a.namers[o.Func] = append(a.namers[o.Func], f)
			case o.Kind == icfg.SiteAddress && n.Kind == icfg.Store && i == 0 && !slices.Contains(a.setters[o.Site], f):
				a.setters[o.Site] = append(a.setters[o.Site], f)
			}
		}
	}
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// isCallable reports whether a driver may call f, and can declare it with none of the library's headers.
func isCallable(f *icfg.Function) bool {
	if f.Internal || f.Hidden || f.IsExternal() || f.ReturnsObject || f.Result == nil || !identifier.MatchString(f.Name) || isReserved(f.Name) {
		return false
	}
	return !slices.ContainsFunc(f.Params, func(r icfg.Reg) bool {
		t := f.Regs[r].Type
		return f.Regs[r].ByValue || t == nil || spelling(t) == "" || t.Kind == icfg.Pointer && strings.Contains(t.Elem.Tag, "va_list")
	}) && spelling(f.Result) != ""
}

func parameter(f *icfg.Function, i int) icfg.Register { return f.Regs[f.Params[i]] }

// firstObject returns the first parameter of f that takes an object, or -1.
func firstObject(f *icfg.Function) int {
	return slices.IndexFunc(f.Params, func(r icfg.Reg) bool { return classOf(f.Regs[r].Type) != "" })
}

func (a *API) classify(f *icfg.Function) {
	if destroys.in(f.Name) {
		if len(f.Params) == 1 && firstObject(f) == 0 {
			c := classOf(parameter(f, 0).Type)
			a.destructors[c] = append(a.destructors[c], f)
		}
		return
	}
	add := func(c class, m maker) { a.makers[c] = append(a.makers[c], m) }
	first := firstObject(f)
	if c := classOf(f.Result); c != "" {
		add(c, maker{Function: f, isFresh: makes.in(f.Name) && !f.Result.Const})
	}
	for i := range f.Params {
		if t := parameter(f, i).Type; t.Kind == icfg.Pointer && !t.Const && classOf(t.Elem) != "" && makes.in(f.Name) {
			add(classOf(t.Elem), maker{Function: f, delivery: byPointer, parameter: i, isFresh: true})
		}
	}
	if first < 0 {
		return
	}
	t := parameter(f, first).Type
	switch c := classOf(t); {
	case first == 0 && prepares.in(f.Name) && !t.Const && t.Elem.Size > 0 && (classOf(f.Result) == "" || strings.Contains(strings.ToLower(f.Name), "init")):
		add(c, maker{Function: f, delivery: inPlace, isFresh: true})
	case !t.Const && c != anyObject:
		a.users[c] = append(a.users[c], f)
	}
}

// waysTo returns the functions of the API from which a run may come to some others, nearest first.
func (a *API) waysTo(goals []*icfg.Function) (ways []*icfg.Function) {
	seen := map[*icfg.Function]bool{}
	for work := slices.Clone(goals); len(work) > 0; work = work[1:] {
		f := work[0]
		if seen[f] {
			continue
		}
		if seen[f] = true; a.isListed[f] {
			ways = append(ways, f)
		}
		work = append(work, a.namers[f]...)
		for _, call := range a.graph.Callers(f) {
			work = append(work, call.Func)
		}
	}
	return ways
}

// MaySkipSetUp reports whether some functions read a static variable that is zero until a function
// of the API sets it, and a sequence calls no such function. The API may demand that it does.
func (a *API) MaySkipSetUp(s *Sequence, readers []*icfg.Function) bool {
	setters := a.settersFor(readers, startsAsZero)
	return len(setters) > 0 && !slices.ContainsFunc(s.statements, func(st statement) bool { return slices.Contains(setters, st.callee) })
}

func startsAsZero(site *icfg.Site) bool {
	return len(site.Relocs) == 0 && !slices.ContainsFunc(site.Init, func(b byte) bool { return b != 0 })
}

// Duties names, in order, the functions that a proper use of some others may have to call: those that set up
// what they read, and those that make and destroy objects.
func (a *API) Duties(readers []*icfg.Function) []string {
	functions := slices.Concat(slices.Collect(maps.Values(a.destructors))...)
	for _, m := range slices.Concat(slices.Collect(maps.Values(a.makers))...) {
		functions = append(functions, m.Function)
	}
	var names []string
	for _, f := range append(functions, a.settersFor(readers, startsAsZero)...) {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return names
}

// settersFor returns the functions of the API that assign those static variables which some
// functions read, and which pass a test.
func (a *API) settersFor(readers []*icfg.Function, passes func(*icfg.Site) bool) (found []*icfg.Function) {
	for _, f := range readers {
		for _, n := range f.Nodes {
			if n.Kind != icfg.Load || n.Args[0].Kind != icfg.SiteAddress || !passes(n.Args[0].Site) {
				continue
			}
			for _, setter := range a.setters[n.Args[0].Site] {
				if ways := a.waysTo([]*icfg.Function{setter}); len(ways) > 0 && !destroys.in(ways[0].Name) && !slices.Contains(found, ways[0]) {
					found = append(found, ways[0])
				}
			}
		}
	}
	return found
}

// testsForNull reports whether f itself compares a parameter with null.
func testsForNull(f *icfg.Function, i int) bool {
	return slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool {
		return n.Op.IsComparison() && len(n.Args) == 2 && n.Args[0].Kind == icfg.InRegister && n.Args[0].Reg == f.Params[i] &&
			n.Args[1].Kind == icfg.Constant && n.Args[1].Value == 0
	})
}
