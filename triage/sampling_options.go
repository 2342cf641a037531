package triage

// This file tries the program's own options, one at a time, on each command line that has led to a
// new function. A program with a costly set-up has too few runs for a fuzzer to put several together.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic"
)

var optionLiteral = regexp.MustCompile(`^--?[[:alnum:]][[:alnum:]_-]*[,=]?$`)

// optionLiterals returns the strings of the program that look like options, each with a value if it ends in a separator.
func (p *facts) optionLiterals() (options []string) {
	const most = 256
	for _, site := range p.ir.Sites {
		text, _, _ := strings.Cut(string(site.Init[:min(len(site.Init), sampledArgumentBytes)]), "\x00")
		if site.Model || !optionLiteral.MatchString(text) {
			continue
		}
		if strings.ContainsAny(text, ",=") {
			text += "1"
		}
		if len(options) < most && !slices.Contains(options, text) {
			options = append(options, text)
		}
	}
	return options
}

// command is a run whose arguments are being tried with each option.
type command struct {
	sample *samples.Sample
	limit  int64 // of the work of a run
	// edge is the first that it took in a new function.
	edge int32
	// promise counts the goals that lay ahead of it, and tried the options that it has had.
	promise, tried int
}

// addCommand notes a run that has been the first in some functions.
func (k *sampling) addCommand(e *samples.Execution, entered []*icfg.Function, edge int32) {
	var nodes []*icfg.Node
	for _, f := range entered {
		nodes = append(nodes, f.Nodes...)
	}
	ahead := map[*goal]bool{}
	for _, f := range slices.AppendSeq(entered, k.functionsBelow(nodes)) {
		k.work += watchCost
		for _, g := range k.inside[f] {
			if g.isOpen() && g.passes == 0 {
				ahead[g] = true
			}
		}
	}
	k.commands = append(k.commands, &command{sample: e.Sample, limit: min(stockWork, leastPatience+growth*e.Work), edge: edge, promise: len(ahead)})
}

// simplify drops the arguments, in pairs and singly, without which c still takes its edge.
func (k *sampling) simplify(c *command) {
	for _, count := range []int{2, 1} {
		for i := len(c.sample.Args) - count; i >= 0; i = min(i-1, len(c.sample.Args)-count) {
			s := &samples.Sample{}
			s.Set(c.sample)
			s.Args = slices.Delete(s.Args, i, i+count)
			if k.sampler.Run(s, c.limit); k.sampler.Took(c.edge) {
				c.sample = s
			}
		}
	}
}

// tryOption runs the most promising command line with its next option before it: alone, and with a file for its value.
func (k *sampling) tryOption() bool {
	if len(k.commands) == 0 {
		return false
	}
	base := slices.MaxFunc(k.commands, func(a, b *command) int { return a.promise - b.promise })
	if base.tried == 0 {
		k.simplify(base)
	}
	option, file := []byte(k.literals[base.tried]), []byte("-")
	if base.tried++; base.tried == len(k.literals) {
		k.commands = slices.DeleteFunc(k.commands, func(c *command) bool { return c == base })
	}
	if i := slices.IndexFunc(k.inputs.Files, func(f symbolic.InputFile) bool { return f.Name == inputFile }); i >= 0 {
		file = []byte(inputFile)
	}
	for _, added := range [][][]byte{{option}, {option, file}} {
		s := &samples.Sample{}
		s.Set(base.sample)
		if s.Args = slices.Concat(added, s.Args); len(s.Args) <= len(k.inputs.SymbolicArgs) {
			k.sampler.Run(s, base.limit)
		}
	}
	return true
}
