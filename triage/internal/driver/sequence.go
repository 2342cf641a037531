package driver

// This file builds sequences at random, backwards from the call that should come to a warning.

import (
	"math/rand/v2"
	"slices"

	"github.com/lutra/lutra/icfg"
)

const (
	// Numbers is how many numbers a sequence may take from its input, and Keys how many short strings.
	Numbers, Keys = 8, 2
	mostVariables = 48
	// deepestMaker is how many makers may stand between an object and plain data.
	deepestMaker = 3
)

// valueKind says what a value is.
type valueKind uint8

const (
	null         valueKind = iota
	number                 // the one of the input's that has the index
	length                 // of the text, in elements of index bytes
	text                   // a copy of the text as a string
	key                    // a copy of the short string that has the index
	bytes                  // a copy of the text that has no terminator
	room                   // far more memory than a call should need
	object                 // room for index bytes
	lengthCell             // a number of index bytes that holds the length
	path                   // the name of a file that holds the text
	format                 // a string with no conversions
	inputStream            // on that file
	outputStream           // on a new one
	callback               // a function that returns zero
	realCallback           // the same, as a double
	variable               // the one that has the index
	storedIn               // the pointer that the variable with the index points to
)

type value struct {
	kind  valueKind
	index int
}

// statement assigns a value to a variable, or else makes a call.
type statement struct {
	// variable is the one that is assigned, or negative.
	variable int
	value    value
	callee   *icfg.Function
	args     []value
	// needs are the variables that must point to live objects.
	needs []int
}

// Sequence is some calls of an API.
type Sequence struct {
	statements []statement
	names      []string // of the variables
	// Goals are the indexes of those that it was made for; see [API.Sequences].
	Goals []int
	// ReadsText says that its calls depend on the text.
	ReadsText bool
	// Guesses says that a call has an argument which the API may not allow, whatever the input.
	Guesses bool
	// HasCallback says that the library is given a function, which may owe it more than it does.
	HasCallback bool
	// Objects counts those that the library makes.
	Objects int
	numbers int
}

// Len returns the number of its statements.
func (s *Sequence) Len() int { return len(s.statements) }

// NumbersUpTo returns the indexes of the numbers that the statements up to one take, and whether
// that one itself takes any.
func (s *Sequence) NumbersUpTo(last int) (indexes []int, inLast bool) {
	for i, st := range s.statements[:last+1] {
		for _, arg := range st.args {
			if arg.kind == number {
				indexes, inLast = append(indexes, arg.index), i == last
			}
		}
	}
	return indexes, inLast
}

// Sequences returns at most limit of them. Each goal is the functions that hold one warning.
func (a *API) Sequences(goals [][]*icfg.Function, limit int, seed uint64) []*Sequence {
	const leastNearest, allNearest, plainest, variants = 5, 36, 4, 12
	nearest := max(leastNearest, allNearest/max(len(goals), 1))
	ways, setters := make([][]*icfg.Function, len(goals)), make([][]*icfg.Function, len(goals))
	for i, goal := range goals {
		all := a.waysTo(goal)
		near := min(len(all), nearest)
		// A function that takes only data, such as a parser, may get there from far off.
		far := slices.DeleteFunc(slices.Clone(all[near:]), func(f *icfg.Function) bool { return firstObject(f) >= 0 || len(f.Params) == 0 })
		ways[i] = append(all[:near], far[:min(len(far), plainest)]...)
		setters[i] = a.settersFor(goal, func(*icfg.Site) bool { return true })
	}
	var sequences []*Sequence
	known := map[string]*Sequence{}
	for variant := range variants {
		for rank := range nearest + plainest {
			for goal := range goals {
				if rank >= len(ways[goal]) {
					continue
				}
				// Goals that have a way in common get the same sequences for it.
				f := ways[goal][rank]
				b := &builder{API: a, random: rand.New(rand.NewPCG(seed+uint64(variant), uint64(f.Index))), isPlain: variant == 0}
				if !b.build(f, setters[goal]) {
					continue
				}
				source := b.body()
				if known[source] == nil && len(sequences) < limit {
					known[source], sequences = &b.Sequence, append(sequences, &b.Sequence)
				}
				if s := known[source]; s != nil && !slices.Contains(s.Goals, goal) {
					s.Goals = append(s.Goals, goal)
				}
			}
		}
	}
	return sequences
}

// builder builds one sequence.
type builder struct {
	*API
	Sequence
	random *rand.Rand
	// isPlain makes the usual choice wherever there is one.
	isPlain bool
	// givesAway says that some call may have kept one of its objects in another.
	givesAway bool
}

func (b *builder) oneIn(n int) bool { return !b.isPlain && b.random.IntN(n) == 0 }

// pick returns one of some choices, mostly of those that are preferred.
func pick[T any](b *builder, all []T, isPreferred func(T) bool) T {
	preferred := slices.DeleteFunc(slices.Clone(all), func(t T) bool { return !isPreferred(t) })
	if len(preferred) > 0 && !b.oneIn(3) {
		all = preferred
	}
	if b.isPlain {
		return all[0]
	}
	return all[b.random.IntN(len(all))]
}

func (b *builder) build(f *icfg.Function, setters []*icfg.Function) bool {
	const mostRepeats = 3
	if len(setters) > 0 && b.oneIn(2) {
		b.call(setters[b.random.IntN(len(setters))], nil, 1)
	}
	given := map[int]value{}
	if first := firstObject(f); first >= 0 && !b.isPreparedBy(f) && classOf(parameter(f, first).Type) != anyObject {
		given[first] = b.object(f, first, 0)
		b.use(classOf(parameter(f, first).Type), given[first])
	}
	b.call(f, given, 0)
	for i := 1; i < mostRepeats && !destroys.in(f.Name) && !b.isPreparedBy(f) && b.oneIn(3); i++ {
		b.call(f, given, 0)
	}
	if !destroys.in(f.Name) && !b.oneIn(3) {
		b.destroy()
	}
	return len(b.names) <= mostVariables
}

// destroy ends the life of the one object that the sequence owns, if there is no doubt about either.
func (b *builder) destroy() {
	var owned []statement
	for _, st := range b.statements {
		if f := st.callee; f != nil && slices.ContainsFunc(b.makers[classOf(f.Result)], func(m maker) bool { return m.Function == f && m.isFresh }) {
			owned = append(owned, st)
		}
	}
	if len(owned) != 1 {
		return
	}
	c := classOf(owned[0].callee.Result)
	if all := b.destructors[c]; len(all) == 1 && c != anyObject && firstObject(owned[0].callee) < 0 && !b.givesAway {
		b.call(all[0], map[int]value{0: {variable, owned[0].variable}}, 0)
	}
}

// isPreparedBy reports whether f initialises its first parameter's object.
func (a *API) isPreparedBy(f *icfg.Function) bool {
	return len(f.Params) > 0 && slices.ContainsFunc(a.makers[classOf(parameter(f, 0).Type)], func(m maker) bool { return m.Function == f && m.delivery == inPlace })
}

// use adds calls that may change an object.
func (b *builder) use(c class, o value) {
	const mostUses = 3
	for i := 0; i < mostUses && len(b.users[c]) > 0 && o.kind == variable && !b.isPlain && !b.oneIn(3); i++ {
		f := pick(b, b.users[c], func(f *icfg.Function) bool { return fills.in(f.Name) && (i > 0 || takesData(f)) })
		b.call(f, map[int]value{firstObject(f): o}, 1)
	}
}

func isBytes(t *icfg.Type) bool {
	return t.Kind == icfg.Pointer && (t.Elem.Size == 1 && isInteger(t.Elem) || classOf(t) == anyObject)
}

func isInteger(t *icfg.Type) bool { return t.Kind == icfg.Signed || t.Kind == icfg.Unsigned }

func takesData(f *icfg.Function) bool {
	return slices.ContainsFunc(f.Params, func(r icfg.Reg) bool { return isBytes(f.Regs[r].Type) && f.Regs[r].Type.Const })
}

// keep gives a value a variable of its own, which keeps its object from counting as lost.
func (b *builder) keep(name string, v value) value {
	b.names = append(b.names, name)
	b.statements = append(b.statements, statement{variable: len(b.names) - 1, value: v})
	return value{variable, len(b.names) - 1}
}

// call adds a call of f, of which some arguments are given. It returns the arguments, and the result if that is a pointer.
func (b *builder) call(f *icfg.Function, given map[int]value, depth int) (args []value, result value) {
	st := statement{variable: -1, callee: f, args: make([]value, len(f.Params))}
	hasText := b.ReadsText && !b.oneIn(3)
	for i := range f.Params {
		arg, isGiven := given[i]
		if !isGiven {
			arg = b.argument(f, i, depth, &hasText)
		}
		if st.args[i] = arg; arg.kind == variable && classOf(parameter(f, i).Type) != "" && (isGiven || lengthOf(f, i) < 0) {
			st.needs = append(st.needs, arg.index)
		}
	}
	if f.Result.Kind == icfg.Pointer {
		b.names = append(b.names, "result")
		st.variable, result = len(b.names)-1, value{variable, len(b.names) - 1}
	}
	b.statements = append(b.statements, st)
	return st.args, result
}

// lengthOf returns the parameter that gives the length of another's array, or -1. It follows the
// pointer or, if it does not belong to the parameter before, comes just before it.
func lengthOf(f *icfg.Function, i int) int {
	isArray := func(i int) bool {
		t := parameter(f, i).Type
		return isBytes(t) || t.Kind == icfg.Pointer && (isInteger(t.Elem) || t.Elem.Kind == icfg.Float) && !lengths.in(parameter(f, i).Name)
	}
	isLength := func(j int, mayPoint bool) bool {
		if j < 0 || j >= len(f.Params) || !lengths.in(parameter(f, j).Name) {
			return false
		}
		t := parameter(f, j).Type
		return isInteger(t) && t.Size >= 2 || mayPoint && t.Kind == icfg.Pointer && isInteger(t.Elem) && t.Elem.Size >= 4
	}
	switch t := parameter(f, i).Type; {
	case !isArray(i):
	case isLength(i+1, !t.Const):
		return i + 1
	case isLength(i-1, false) && (i < 2 || !isArray(i-2)) && !isBytes(t):
		return i - 1
	}
	return -1
}

// elementSize returns that of the array which a parameter is the length of, or 0.
func elementSize(f *icfg.Function, j int) int {
	for _, i := range []int{j - 1, j + 1} {
		if i >= 0 && i < len(f.Params) && lengthOf(f, i) == j {
			return int(max(parameter(f, i).Type.Elem.Size, 1))
		}
	}
	return 0
}

// argument chooses one. hasText says that the text has gone to another, so that a string is a short one.
func (b *builder) argument(f *icfg.Function, i, depth int, hasText *bool) value {
	name, t := parameter(f, i).Name, parameter(f, i).Type
	readText := func(kind valueKind) value {
		b.ReadsText, *hasText = true, true
		return b.keep(name, value{kind: kind})
	}
	switch size := elementSize(f, i); {
	case size > 0 && t.Kind == icfg.Pointer:
		return b.keep(name, value{lengthCell, int(t.Elem.Size)})
	case size > 0:
		return value{length, size}
	case t.Kind != icfg.Pointer:
		b.numbers++
		return value{number, (b.numbers - 1) % Numbers}
	case lengthOf(f, i) >= 0:
		// A pointer to void that is not const may be an object of the library's, whatever follows it.
		b.Guesses = b.Guesses || classOf(t) == anyObject && !t.Const
		return readText(bytes)
	case testsForNull(f, i) && b.oneIn(4):
		b.Guesses = true
		return value{kind: null}
	case t.Elem.Kind == icfg.Func:
		b.Guesses, b.HasCallback = true, true
		if t.Elem.Result.Kind == icfg.Float {
			return value{kind: realCallback}
		}
		return value{kind: callback}
	case t.Elem.Tag == streamTag && outputs.in(name) != b.oneIn(3):
		return b.keep(name, value{kind: outputStream})
	case t.Elem.Tag == streamTag:
		return readText(inputStream)
	case classOf(t) == anyObject && (len(b.makers[anyObject]) == 0 || depth > 0 || !b.oneIn(2)):
		b.Guesses = true
		return readText(text)
	case classOf(t) != "" && (i > 0 || !b.isPreparedBy(f)):
		return b.object(f, i, depth)
	case classOf(t) != "":
		return b.keep(name, value{object, int(t.Elem.Size)})
	case !isBytes(t) || !t.Const && (outputs.in(name) || b.oneIn(2)):
		return b.keep(name, value{kind: room})
	case f.Varargs != icfg.NoReg && i == len(f.Params)-1:
		b.Guesses = true
		return value{kind: format}
	case paths.in(name) && t.Const:
		b.ReadsText = true
		return value{kind: path}
	}
	// What is not const, or is unsigned, may be an array whose size the caller is supposed to know.
	b.Guesses = b.Guesses || !t.Const || t.Elem.Kind == icfg.Unsigned
	if *hasText {
		return b.keep(name, value{key, b.random.IntN(Keys)})
	}
	return readText(text)
}

// object adds the statements that make one for a parameter.
func (b *builder) object(f *icfg.Function, i, depth int) value {
	name, t := parameter(f, i).Name, parameter(f, i).Type
	c, isFirst := classOf(t), i == firstObject(f)
	// The callee may keep or free any object but its first, and a destructor that one too.
	mustBeFresh := destroys.in(f.Name) || !isFirst && !t.Const
	b.givesAway = b.givesAway || !isFirst && !t.Const
	makers := slices.DeleteFunc(slices.Clone(b.makers[c]), func(m maker) bool {
		needsObject := m.delivery != inPlace && slices.ContainsFunc(m.Params, func(r icfg.Reg) bool {
			other := classOf(m.Regs[r].Type)
			return other != "" && other != anyObject && (other == c && depth > 0 || depth+1 >= deepestMaker)
		})
		return needsObject || depth >= deepestMaker || mustBeFresh && !m.isFresh || m.Function == f && depth > 0
	})
	b.Guesses = b.Guesses || c == anyObject
	if len(makers) == 0 || !isFirst && t.Elem.Size > 0 && b.oneIn(3) {
		// Nothing says that the library can do with zeros, if it has its own way to make one.
		b.Guesses = b.Guesses || len(b.makers[c]) > 0
		return b.keep(name, value{kind: room})
	}
	m := pick(b, makers, func(m maker) bool {
		return m.isFresh && (takesData(m.Function) && m.delivery != inPlace || !slices.ContainsFunc(makers, func(m maker) bool { return m.isFresh && takesData(m.Function) }))
	})
	args, result := b.call(m.Function, nil, depth+1)
	b.Objects++
	switch m.delivery {
	case inPlace:
		// Only its result would tell that such a function has refused its arguments.
		b.Guesses = b.Guesses || len(m.Params) > 1 && m.Result.Kind != icfg.Opaque
		return args[0]
	case byPointer:
		if args[m.parameter].kind != variable {
			return b.keep(name, value{kind: null})
		}
		return b.keep(name, value{storedIn, args[m.parameter].index})
	}
	b.names[result.index] = name
	return result
}
