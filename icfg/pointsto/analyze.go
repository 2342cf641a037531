package pointsto

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
)

// analysis is the constraints of a program and, in the end, their solution.
type analysis struct {
	program     *icfg.Program
	entries     []*icfg.Function
	sound       *analysis // nil, unless this one is an estimate of it
	pointerSize int64
	open        bool // unseen code runs first, and may set the user's variables
	unseen      *icfg.Unseen
	handlersRun bool
	unseenRuns  bool // at some time

	profiles  []profile     // by function
	shared    []*instance   // by function
	instances [][]*instance // by function

	objects   map[objectKey]*object
	functions []*object // by function
	literals  *object
	outside   *object // all memory and code that the program does not define
	supplied  *object // the strings that the engine supplies
	locations []location

	variables []*variable
	addresses map[locationID]variableID // of the constant operands
	measured  map[variableID]*object    // for the variable of a distanceRule, the first object
	moved     []variableID              // of cells whose pointers are yet to be blurred; see overwrite
	escaped   variableID                // what unseen code can reach
	thrown    variableID                // the values of long jumps

	ungenerated   []*instance
	uninitialised []*object
	schedule
	collapsing
	calls []indirectCall
}

// Result is the solution for one program. It is safe for concurrent use.
type Result struct {
	solution     *analysis
	addressTaken []*icfg.Function
	callees      map[*icfg.Node][]*icfg.Function
	leaves       map[*icfg.Node]bool // the calls that may enter unseen code

	mu sync.Mutex // intsets may write to a set while reading it
}

// Analyze solves p for runs from p.Start. Given entries, it solves it for runs
// that start at any of them instead, with unknown arguments and variables; a
// program with no Start may by default be entered at any of the user's functions.
// It fails only when ctx ends.
func Analyze(ctx context.Context, p *icfg.Program, entries ...*icfg.Function) (*Result, error) {
	if len(entries) == 0 && p.Start == nil {
		entries = p.UserFunctions()
	}
	return newAnalysis(p, entries).run(ctx)
}

// Estimate solves the program again, on assumptions that most code meets but that
// nothing checks: a pointer is never taken apart, multiplied or used as an offset, a memcpy of
// unknown length moves none, an array of characters in a struct is never overrun,
// and unseen code uses only what it is given. It keeps sets small where r is [Effects.Coarse]. Its effects may guide a
// search, but prove nothing. The two results have the same Objects.
func (r *Result) Estimate(ctx context.Context) (*Result, error) {
	a := newAnalysis(r.solution.program, r.solution.entries)
	a.sound = r.solution
	return a.run(ctx)
}

func (a *analysis) run(ctx context.Context) (*Result, error) {
	if len(a.entries) == 0 && a.program.Start != nil {
		a.sharedInstance(a.program.Start)
	}
	for _, f := range a.entries {
		a.open = true
		a.enterFromOutside(f)
	}
	if a.open {
		a.enterStartUp()
	}
	if err := a.solve(ctx); err != nil {
		return nil, fmt.Errorf("points-to analysis: %w", err)
	}
	for id, v := range a.variables {
		if v != nil {
			v = a.variable(id)
			v.rules = nil
			v.solved.Clear()
			v.flowsTo = nil
		}
	}
	a.spreadRefusals()
	r := &Result{solution: a}
	r.resolve()
	return r, nil
}

// enterStartUp adds what the engine may run before an entry: the constructors, and the code
// that has exit run the destructors.
func (a *analysis) enterStartUp() {
	if f := a.program.RegisterDestructors; f != nil {
		a.sharedInstance(f)
	}
	for _, f := range a.program.Constructors {
		a.enterFromOutside(f)
	}
}

func newAnalysis(p *icfg.Program, entries []*icfg.Function) *analysis {
	count := len(p.Functions)
	a := &analysis{
		program: p, entries: slices.Clone(entries), pointerSize: int64(p.PointerSize), unseen: icfg.NewUnseen(p),
		profiles: make([]profile, count), shared: make([]*instance, count), instances: make([][]*instance, count),
		objects: map[objectKey]*object{}, functions: make([]*object, count), addresses: map[locationID]variableID{},
		measured: map[variableID]*object{},
	}
	for _, f := range p.Functions {
		chooseClones(f, a.profiles)
	}
	a.literals = a.newObject(&object{flat: true, constant: true})
	a.outside = a.newObject(&object{flat: true})
	a.supplied = a.newObject(&object{flat: true})
	a.escaped, a.thrown = a.newVariables(1), a.newVariables(1)
	a.include(a.escaped, a.outside.anywhere)
	for _, kind := range []ruleKind{blurRule, loadRule, storeRule, escapeRule} {
		a.unify(a.escaped, a.derive(a.escaped, rule{kind: kind, offset: -unbounded, size: unbounded}))
	}
	return a
}

// resolve collects the callees of the indirect calls. Equal sets become one slice.
func (r *Result) resolve() {
	a := r.solution
	r.addressTaken = slices.DeleteFunc(slices.Clone(a.program.Functions), func(f *icfg.Function) bool { return !f.AddressTaken })
	r.callees = map[*icfg.Node][]*icfg.Function{}
	r.leaves = map[*icfg.Node]bool{}
	dispatched := map[*icfg.Node]bool{}
	for _, in := range a.allInstances() {
		for _, c := range in.callees {
			switch {
			case c.instance == nil:
				r.leaves[c.call] = true
			case c.instance == a.dispatcher:
				dispatched[c.call] = true
			case c.call.Callee() == nil:
				r.callees[c.call] = append(r.callees[c.call], c.instance.function)
			}
		}
	}
	distinct := map[string][]*icfg.Function{}
	intern := func(functions []*icfg.Function) []*icfg.Function {
		slices.SortFunc(functions, func(f, g *icfg.Function) int { return f.Index - g.Index })
		functions = slices.Compact(functions)
		var key []byte
		for _, f := range functions {
			key = binary.AppendUvarint(key, uint64(f.Index))
		}
		if distinct[string(key)] == nil {
			distinct[string(key)] = functions
		}
		return distinct[string(key)]
	}
	for call, functions := range r.callees {
		r.callees[call] = intern(functions)
	}
	for call := range dispatched {
		through := a.dispatcher.function.Entry()
		r.callees[call] = intern(slices.Concat(r.callees[call], r.callees[through]))
		if r.leaves[through] {
			r.leaves[call] = true
		}
	}
	for call := range r.leaves {
		r.callees[call] = r.addressTaken
	}
}

func (a *analysis) allInstances() []*instance {
	all := slices.Concat(a.instances...)
	if a.dispatcher != nil {
		all = append(all, a.dispatcher)
	}
	return all
}

// Steps returns how often the solver passed a set along an edge, or a location to a
// rule. It is the same in every run, so a search can count it as work.
func (r *Result) Steps() int64 { return r.solution.steps }

// Callees returns the functions that n, a call or an opaque node, may enter, in
// order of Index. For an opaque node, and for a call that the analysed runs never
// make, that is every function whose address is taken; the graph adds those that unseen
// code may call by name. The caller must not modify the slice.
func (r *Result) Callees(n *icfg.Node) []*icfg.Function {
	switch {
	case n.Callee() != nil:
		return []*icfg.Function{n.Callee()}
	case n.IsOpaque() || n.Kind == icfg.Call && len(r.callees[n]) == 0:
		return r.addressTaken
	}
	return r.callees[n]
}

// MayLeave reports whether an indirect call may enter unseen code.
func (r *Result) MayLeave(call *icfg.Node) bool { return r.leaves[call] }

// Object is an abstract object: the objects that one site makes in one context.
// Objects are comparable. The zero Object may be any.
type Object struct{ object *object }

// Object returns the abstract object for a concrete one, given its site and, for
// a heap object, the innermost calls on the stack at its allocation, innermost
// first: ContextDepth of them, if there were so many.
func (r *Result) Object(site *icfg.Site, calls []*icfg.Node) Object {
	a := cmp.Or(r.solution.sound, r.solution)
	switch sites := a.program.Sites; {
	case site == nil || site.Index < 0 || site.Index >= len(sites) || sites[site.Index] != site:
		return Object{a.outside}
	case isLiteral(site):
		return Object{a.literals}
	}
	key := objectKey{site: site}
	if site.Storage == icfg.Heap {
		for i, call := range calls[:min(len(calls), ContextDepth)] {
			if f := call.Callee(); f == nil || !a.profiles[f.Index].cloned {
				break
			}
			key.calls[i] = call
		}
	}
	return Object{a.objects[key]}
}
