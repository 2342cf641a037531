package triage

// This file gives the sampling search of a library its main, from package driver, and judges
// whether a run of that is a proper use of the API.

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage/internal/driver"
)

const (
	mostSequences = 1000
	keyBytes      = 16
	// sequenceWork bounds the first run of a sequence.
	sequenceWork = 2_000_000
	// With so few goals, each run of a sequence is inspected for all.
	fewGoals = 8
	// firstText is that of the first run. It holds a number of any type.
	firstText = "abc 1234"
)

// drivers are the sequences of calls that the search chooses among.
type drivers struct {
	api       *driver.API
	sequences []*driver.Sequence
	places    map[int]driver.Place
	goals     [][]*goal // by sequence
	// started counts the sequences that have been run on text, and crossed the runs on other texts.
	started, crossed int
	// text has led to a run with so many edges. It is nil while the sequences have their first runs.
	text  []byte
	edges int
}

// addDrivers sets the search up for a library, and reports whether there is anything to run.
func (k *sampling) addDrivers() bool {
	c := k.judged
	functions := make([][]*icfg.Function, len(k.goals))
	for i, g := range k.goals {
		functions[i] = g.task.functions()
	}
	d := &drivers{api: driver.NewAPI(c.graph)}
	if d.sequences = d.api.Sequences(functions, mostSequences, c.options.Search.Seed); len(d.sequences) == 0 {
		return false
	}
	text, places := driver.Source(d.sequences)
	program, err := friend.Of(c.program).WithDriver(k.whole, text)
	if err != nil {
		if k.whole.Err() == nil {
			c.record.warn("no sequence of calls is tried; " + err.Error())
		}
		return false
	}
	k.program = &run{
		program: program, options: c.options, record: c.record, facts: newFacts(icfg.NewGraph(program.IR(), nil)), entry: program.IR().Start,
	}
	var warnings []Warning
	for _, g := range k.goals {
		warnings = append(warnings, g.task.warning)
	}
	k.program.sources = newSources(source.NewIndex(program.IR()).Files(), warnings, k.judged.options.within)
	all := k.goals
	k.goals = slices.DeleteFunc(slices.Clone(all), func(g *goal) bool { return !g.moveTo(k.program) })
	for _, s := range d.sequences {
		var goals []*goal
		for _, i := range s.Goals {
			if all[i].task.run == k.program {
				goals = append(goals, all[i])
			}
		}
		d.goals = append(d.goals, goals)
	}
	d.places, k.drivers = places, d
	k.inputs = symbolic.Inputs{
		Args: []string{""}, SymbolicArgs: slices.Repeat([]int{keyBytes}, driver.Keys), SymbolicStdin: driver.LongestText,
		Files: []symbolic.InputFile{{Name: driver.InputFile, CopiesStdin: true}},
	}
	for _, w := range c.options.Search.Seeds {
		if w != nil {
			k.texts = append(k.texts, w.Stdin)
		}
	}
	return len(k.goals) > 0
}

// moveTo puts the task of g in terms of another load of its program, and reports whether it could.
func (g *goal) moveTo(c *run) bool {
	q := &task{warning: g.task.warning, run: c}
	if c.locate(q) != nil {
		return false
	}
	g.task = q
	return true
}

// sequenceSample returns a sample that runs a sequence on a text, with one for each number.
func sequenceSample(sequence int, text []byte) *samples.Sample {
	values := binary.LittleEndian.AppendUint16(nil, uint16(sequence))
	return &samples.Sample{Stdin: text[:min(len(text), driver.LongestText)], Values: append(values, slices.Repeat([]byte{1}, driver.Numbers)...)}
}

// trySequence runs one, and inspects the run. The corpus would not keep it for that, if other
// sequences have taken all its edges.
func (k *sampling) trySequence(i int, text []byte) {
	s := sequenceSample(i, text)
	k.sampler.Run(s, sequenceWork)
	w := &lutra.Witness{
		Args: []symbolic.Bytes{{}}, Stdin: s.Stdin, Files: []symbolic.Input{{Name: driver.InputFile, Bytes: s.Stdin}},
		Inputs: []symbolic.Input{{Bytes: s.Values[:2]}},
	}
	for i := range driver.Numbers {
		w.Inputs = append(w.Inputs, symbolic.Input{Bytes: s.Values[2+i:][:1]})
	}
	goals := k.drivers.goals[i]
	if len(k.goals) <= fewGoals {
		goals = k.goals
	}
	k.examine(w, goals, sequenceWork)
}

// offer has all sequences run on the text of e, if that has got much further than any before it.
func (d *drivers) offer(e *samples.Execution) {
	if len(e.Edges) > d.edges+d.edges/2 {
		d.text, d.edges, d.started = e.Sample.Stdin, len(e.Edges), 0
	}
}

// startSequence runs the next sequence on the best text so far, if one is left.
func (k *sampling) startSequence() bool {
	for d := k.drivers; d.started < len(d.sequences); {
		i := d.started
		switch d.started++; {
		case !slices.ContainsFunc(d.goals[i], (*goal).isOpen):
		case d.text == nil:
			k.trySequence(i, []byte(firstText))
			return true
		case d.sequences[i].ReadsText:
			k.trySequence(i, d.text)
			return true
		}
	}
	return false
}

// crossSequence gives the next sequence that reads text one that has mattered to another. Of two
// such, it takes the one that got further.
func (k *sampling) crossSequence() bool {
	d, corpus, random := k.drivers, k.sampler.Corpus(), k.x.Rand()
	for range d.sequences {
		d.crossed++
		if i := d.crossed % len(d.sequences); d.sequences[i].ReadsText && slices.ContainsFunc(d.goals[i], (*goal).isOpen) {
			a, b := corpus[random.IntN(len(corpus))], corpus[random.IntN(len(corpus))]
			if len(b.Edges) > len(a.Edges) {
				a = b
			}
			k.trySequence(i, a.Sample.Stdin)
			return true
		}
	}
	return false
}

// placeOn returns the statement of a sequence that a stack is under.
func (d *drivers) placeOn(stack []*icfg.Node) (driver.Place, bool) {
	for _, n := range stack {
		if place, ok := d.places[int(n.Pos.Line)]; ok && isDriver(n) {
			return place, true
		}
	}
	return driver.Place{}, false
}

// placeOf returns the last statement that has run when some evidence shows. A loss may show only
// when the driver exits: after its last statement, or before one that it cannot run.
func (d *drivers) placeOf(e *evidence) (driver.Place, bool) {
	place, ok := d.placeOn(e.stack)
	switch {
	case !e.isAtExit || len(e.stack) > 0 && !isDriver(e.stack[0]):
		return place, ok
	case ok:
		return driver.Place{Sequence: place.Sequence, Statement: place.Statement - 1}, place.Statement > 0
	}
	i := int(binary.LittleEndian.Uint16(e.witness.Inputs[0].Bytes)) % len(d.sequences)
	return driver.Place{Sequence: i, Statement: d.sequences[i].Len() - 1}, true
}

// otherNumbers are tried in place of each number of a sequence, to see whether a fault needs it.
var otherNumbers = []byte{0, 1, 4, 255}

// outcomeOfDriver tells a fault that a proper use of the API has from one that may be the driver's own doing.
func (k *sampling) outcomeOfDriver(e *evidence, limit int64) Outcome {
	place, ok := k.drivers.placeOf(e)
	if failed, _ := k.drivers.placeOn(e.failedAt); !ok || e.failedAt != nil && failed != place {
		return Undecided // a sequence goes on after a failure, which a proper caller might not
	}
	if isDriver(e.fault.Node) {
		return Undecided
	}
	s, cause := k.drivers.sequences[place.Sequence], semantics.Cause(e.fault.Cause)
	persists := func(change func(w *lutra.Witness)) bool {
		w := *e.witness
		w.Inputs, w.Args = slices.Clone(w.Inputs), slices.Clone(w.Args)
		change(&w)
		again := k.inspect(k.whole, &w, []*task{e.task}, limit+sequenceWork).evidenceFor(e.task)
		if again == nil {
			return false
		}
		there, _ := k.drivers.placeOf(again)
		return there == place && again.fault.Kind == e.fault.Kind
	}
	isLeak := cause == semantics.NeverFreed || cause == semantics.NeverClosed
	switch {
	case isLeak && s.HasCallback:
		return Conditional
	case isLeak:
		return Confirmed
	case e.failedAt != nil && !persists(func(w *lutra.Witness) { w.Assumes = slices.DeleteFunc(slices.Clone(w.Assumes), isFailure) }):
		return Confirmed
	case s.Guesses, isOwnDoing(cause) && s.Objects > 1:
		// Which of two objects owns the other is not in their types.
		return Conditional
	case !isOwnDoing(cause) && k.drivers.api.MaySkipSetUp(s, []*icfg.Function{k.judged.counterpart(e.fault.Node).Func}):
		return Conditional
	case !persists(func(w *lutra.Witness) { w.Args[0] = symbolic.Bytes{garbage} }):
		return Conditional
	}
	numbers, inLast := s.NumbersUpTo(place.Statement)
	for _, i := range numbers {
		for _, other := range otherNumbers {
			if !persists(func(w *lutra.Witness) { w.Inputs[1+i].Bytes = symbolic.Bytes{other} }) {
				return Conditional
			}
		}
	}
	// Every number may be wrong, as every index is for an empty list.
	if inLast && cause != semantics.UninitialisedUse && s.Objects > 0 && persists(func(w *lutra.Witness) { w.Stdin, w.Files = nil, nil }) {
		return Conditional
	}
	return Confirmed
}

// garbage fills the memory that a driver makes up, to see whether a fault needs that to be zero.
const garbage = 0xa5

func isDriver(n *icfg.Node) bool { return strings.HasSuffix(n.Pos.File, source.DriverFile) }

// resultOfDriver returns a result in terms of the library, whose witness is a program of its own.
func (k *sampling) resultOfDriver(e *evidence) lutra.Result {
	place, _ := k.drivers.placeOf(e)
	var keys []string
	var numbers []byte
	for _, arg := range e.witness.Args[1:] {
		keys = append(keys, string(arg))
	}
	for _, in := range e.witness.Inputs[1:] {
		numbers = append(numbers, in.Bytes...)
	}
	w := &lutra.Witness{Version: e.witness.Version, Files: e.witness.Files, Assumes: e.witness.Assumes, Schedule: e.witness.Schedule}
	w.Inputs = e.witness.Inputs[1+driver.Numbers:] // which the library itself reads
	w.Driver = k.drivers.sequences[place.Sequence].Program(place.Statement, driver.NewData(e.witness.Stdin, keys, numbers))
	fault := *e.fault
	fault.Node = k.judged.counterpart(fault.Node)
	return (&evidence{fault: &fault, witness: w, stack: slices.DeleteFunc(slices.Clone(e.stack), isDriver)}).result()
}

// counterpart returns the node that is n in another load of the same files.
func (p *facts) counterpart(n *icfg.Node) *icfg.Node {
	for _, f := range p.ir.FunctionsNamed(n.Func.Name) {
		if f.Pos == n.Func.Pos && len(f.Nodes) == len(n.Func.Nodes) {
			return f.Nodes[n.Index]
		}
	}
	return n
}
