package lutra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/internal/playback"
	"github.com/lutra/lutra/internal/replay"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
)

// ReplayOptions says how to make one native run.
type ReplayOptions struct {
	// Witness is the input. If it is nil there is none.
	Witness *Witness
	// Entry is a function without parameters to call in place of main. A witness
	// names its entry itself.
	Entry string
	// Compiler is a command line such as "clang -O1". The default is $CC, or else the
	// first of cc, gcc and clang that is installed.
	Compiler string
	// Detect is as in Options. Each kind turns on the sanitizer that shows it, if there is one.
	Detect         []FaultKind
	Stdout, Stderr io.Writer
}

// NativeRun is what a program did when the host's compiler had built it.
type NativeRun struct {
	// Status is the exit status, or 128 and the number of the signal that ended it.
	Status int
	// Faults are what the sanitizers saw, in order, and Log is their own account. A
	// fault's Detail is their name for it; its Kind is empty if Lutra has none.
	Faults []Fault
	Log    string
	// Confirmed and Unconfirmed are the faults that the engine meets on the same
	// witness, by whether one of that kind happened natively in that statement.
	Confirmed, Unconfirmed []Fault
	// Diverged says how the run left the witness's path, if it was seen to.
	Diverged string
	// Warnings give reasons for which the two runs may differ.
	Warnings []string
}

// String says whether the engine's faults happened natively.
func (r *NativeRun) String() string {
	list := func(faults []Fault) string {
		var texts []string
		for _, f := range faults {
			if f.Kind == "" {
				f.Kind = FaultKind(f.Detail)
			}
			if f.File == "" {
				texts = append(texts, string(f.Kind)+" at an unknown place")
			} else {
				texts = append(texts, f.String())
			}
		}
		return strings.Join(slices.Compact(texts), ", ")
	}
	natively := fmt.Sprintf("no fault, and exit status %d", r.Status)
	if len(r.Faults) > 0 {
		natively = list(r.Faults)
	}
	switch {
	case len(r.Unconfirmed) > 0:
		return fmt.Sprintf("not reproduced: %s; natively: %s", list(r.Unconfirmed), natively)
	case len(r.Confirmed) > 0:
		return "reproduced natively: " + list(r.Confirmed)
	}
	return "natively: " + natively
}

// Replay builds the program with the host's C compiler and its sanitizers, runs it on
// a witness, and compares the faults with those of [Run]. The allocations and calls fail that the
// witness assumes to, and its driver, if it has one, is the main. Each [Native] function
// does what it did in the engine, unless the C library has one of that name.
//
// The program runs for real, with the caller's rights. It does so in a scratch
// folder, which is no sandbox.
func Replay(ctx context.Context, p *Program, o ReplayOptions) (run *NativeRun, err error) {
	if p == nil {
		return nil, errNoProgram
	}
	if p, err = p.runnerOf(ctx, o.Witness); err != nil {
		return nil, err
	}
	config, err := p.nativeConfig()
	if err != nil {
		return nil, err
	}
	config.Compiler, config.HarmlessFaults = o.Compiler, len(harmlessSites(o.Witness)) > 0
	config.Deadlocks = slices.Contains(o.Detect, symbolic.Deadlock) && semantics.MayHave(p.ir, semantics.Deadlock)
	config.LockMisuse = slices.Contains(o.Detect, symbolic.LockMisuse) && semantics.MayHave(p.ir, semantics.LockMisuse)
	if config.Entry, err = p.nativeEntry(o); err != nil {
		return nil, err
	}
	for _, kind := range o.Detect {
		config.Detect = append(config.Detect, semantics.Kind(kind))
	}
	var goCalls playback.Log
	expected, stuck := Run(playback.NewContext(ctx, &goCalls), p, RunOptions{Witness: o.Witness, Entry: o.Entry, Detect: o.Detect})
	if config.Playback, err = p.playbackOf(&goCalls); err != nil {
		return nil, err
	}
	config.Uninitialised = expected != nil && slices.ContainsFunc(expected.Faults, func(r Result) bool { return r.Fault.Kind == symbolic.Uninitialised })
	built, err := replay.Build(ctx, config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, built.Close()) }()
	input := replay.NewWitness(o.Witness)
	input.Failures = p.failuresOf(ctx, o)
	native, err := built.Run(ctx, input, o.Stdout, o.Stderr)
	if err != nil {
		return nil, err
	}

	run = &NativeRun{Status: native.Status, Log: native.Log, Diverged: native.Diverged, Warnings: replay.Warnings(o.Witness, input.Failures...)}
	if stuck != nil {
		run.Warnings = append(run.Warnings, "the engine did not finish the same run: "+stuck.Error())
	}
	if expected != nil && slices.ContainsFunc(expected.Faults, func(r Result) bool { return r.Fault.Kind == symbolic.DataRace }) {
		if races, err := replay.FindRaces(ctx, config, input); err != nil {
			run.Warnings = append(run.Warnings, "ThreadSanitizer did not run: "+err.Error())
		} else {
			native.Faults, run.Log = append(races.Faults, native.Faults...), races.Log+run.Log
		}
	}
	for _, f := range native.Faults {
		fault := Fault{File: f.File, Line: f.Line, Detail: f.Seen}
		if len(f.Kinds) > 0 {
			fault.Kind = FaultKind(f.Kinds[0])
		}
		run.Faults = append(run.Faults, fault)
	}
	if expected != nil {
		run.compare(slices.DeleteFunc(expected.Faults, func(r Result) bool {
			site := fmt.Sprintf("%s:%d", filepath.Base(r.Fault.File), r.Fault.Line)
			return r.Fault.Kind == symbolic.OutOfBounds && slices.Contains(harmlessSites(o.Witness), site)
		}), native.Faults)
	}
	for _, f := range run.Unconfirmed {
		if why := built.BlindTo(semantics.Kind(f.Kind)); why != "" && !slices.Contains(run.Warnings, why) {
			run.Warnings = append(run.Warnings, why)
		}
	}
	if len(run.Unconfirmed) > 0 && len(input.Schedule) > 0 {
		run.Warnings = append(run.Warnings, "a native run switches threads only at calls that synchronise, and the witness may need a switch between two; run repeats it exactly")
	}
	return run, nil
}

// harmlessSites returns the places of the faults that a witness goes on from. It may be nil.
func harmlessSites(w *Witness) (sites []string) {
	for _, a := range cmp.Or(w, &Witness{}).Assumes {
		if a.Kind == symbolic.AssumesHarmlessFault {
			sites = append(sites, a.Site)
		}
	}
	return sites
}

// failuresOf returns the calls that fail in the engine's run of a witness. A run that stops early
// has had those that it got to, and Replay reports why it stopped.
func (p *Program) failuresOf(ctx context.Context, o ReplayOptions) []replay.Failure {
	assumesFailure := o.Witness != nil && slices.ContainsFunc(o.Witness.Assumes, func(a symbolic.Assumption) bool {
		return a.Kind == symbolic.AssumesFailedAllocation || a.Kind == symbolic.AssumesFailedCall
	})
	settings, err := (&Options{Entry: o.Entry}).semantics(p)
	if !assumesFailure || err != nil {
		return nil
	}
	var log replay.FailureLog
	_, _ = p.engines.Plain().Run(ctx, symbolic.RunOptions{
		Semantics: settings, Witness: o.Witness, Monitor: func(m *symbolic.Monitor) { log.Watch(p.ir, m) },
	})
	return log.Failures
}

func (r *NativeRun) compare(expected []Result, native []replay.Fault) {
	for _, result := range expected {
		f := *result.Fault
		first, last := source.Span(f.Node)
		if slices.ContainsFunc(native, func(n replay.Fault) bool { return n.Is(string(f.Kind), f.File, first, last) }) {
			r.Confirmed = append(r.Confirmed, f)
		} else {
			r.Unconfirmed = append(r.Unconfirmed, f)
		}
	}
}

// WriteHarness writes a witness as a C file that needs nothing of Lutra's. Linked
// with the program, it supplies the inputs, the arguments, the standard input and the
// files. Its first comment gives the command.
func WriteHarness(to io.Writer, w *Witness) error {
	if w != nil && slices.ContainsFunc(w.Assumes, func(a symbolic.Assumption) bool { return a.Kind == symbolic.AssumesEntryValue }) {
		return errors.New("the witness assumes values at its entry, which a native run cannot be given")
	}
	if w != nil && w.Driver != "" {
		return errors.New(`the witness has a program of its own; build the text of its "driver" with the library`)
	}
	return replay.WriteHarness(to, replay.NewWitness(w), replay.EntryOf(w))
}

func (p *Program) nativeEntry(o ReplayOptions) (string, error) {
	if o.Entry == "" {
		o.Entry = replay.EntryOf(o.Witness)
	}
	f, err := p.entry(o.Entry)
	switch {
	case f == nil:
		return "", err
	case len(f.Params) > 0:
		return "", fmt.Errorf("cannot start natively at %s, which has parameters; write a main that calls it, or use run", f.Name)
	}
	return f.Name, nil
}

// nativeConfig says how the host's compiler builds p, if it can.
func (p *Program) nativeConfig() (replay.Config, error) {
	config := replay.Config{ILP32: p.ir.PointerSize == 4}
	if m, err := machine.New(p.ir.Triple); err != nil || m.Family != machine.X86 {
		return config, fmt.Errorf("the program is for %s, and a native build is only for x86; use run, which repeats a witness in the engine", p.ir.Triple)
	}
	if len(p.ir.Devices) > 0 {
		return config, fmt.Errorf("a native build has no device at %s; use run, which repeats a witness in the engine", p.ir.Devices[0])
	}
	if names := p.config.Overridden; len(names) > 0 {
		return config, fmt.Errorf("a Go function stands in for %s, which a native build cannot call; use Run", names[0])
	}
	for _, f := range p.ir.Functions {
		if f.Model && !f.Internal {
			config.Models = append(config.Models, f.Name)
		}
	}
	for _, u := range p.config.Units {
		name := source.Join(u.Dir, u.Path)
		if u.Library && !slices.ContainsFunc(p.ir.Files, func(f icfg.File) bool { return source.Clean(f.Name) == name }) {
			continue // it was not linked
		}
		flags, err := p.config.NativeFlags(u)
		if err != nil {
			return config, err
		}
		replaced := slices.DeleteFunc(slices.Clone(p.ir.Replaced), func(r icfg.Replacement) bool { return source.Clean(r.Unit) != name })
		config.Units = append(config.Units, replay.Unit{File: u.Path, Dir: u.Dir, Source: u.Source, Flags: flags, Replaced: replaced})
	}
	return config, nil
}
