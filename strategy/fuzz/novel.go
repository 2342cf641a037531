package fuzz

import (
	"bytes"
	"slices"
)

// The stages for the standard input of an entry that has taken a new edge, or is near a target. A run here costs ten times a
// native one, so the few changes that are most likely to lead further are not left to chance.

// stage reports whether one that has begun now may go on.
func (f *fuzzer) stage() (goesOn func() bool) {
	x := f.search
	end := x.Work() + stageWork
	return func() bool { return x.Work() < end && x.Context().Err() == nil }
}

// stdinOf makes the sample that of e, which must read the standard input, and returns that part.
func (f *fuzzer) stdinOf(e *entry) part {
	f.sample.Set(e.Sample)
	return f.mutator.parts(&f.sample, e)[0]
}

// trim returns an entry that takes the new edges of e with a shorter input, as in AFL, or else e.
func (f *fuzzer) trim(e *entry) *entry {
	const mostParts = 8 // the corpus takes no run that saves less than such a part
	shortest, goesOn := e.Execution, f.stage()
	isMissed := func(edge int32) bool { return !f.sampler.Took(edge) }
	for parts := 2; parts <= mostParts; parts *= 2 {
		size := (len(shortest.Sample.Stdin) + parts - 1) / parts
		for end := len(shortest.Sample.Stdin); end > 0 && goesOn(); end -= size {
			f.sample.Set(shortest.Sample)
			end = min(end, len(f.sample.Stdin))
			f.sample.Stdin = slices.Delete(f.sample.Stdin, max(end-size, 0), end)
			if run := f.run(e); run != nil && !slices.ContainsFunc(e.NewEdges, isMissed) {
				shortest = run
			}
		}
	}
	if shortest == e.Execution {
		return e
	}
	return f.schedule.replaceFresh(e, shortest)
}

// pump repeats each of the last bytes in turn. A parser that has accepted one may want several, or have room for few.
func (f *fuzzer) pump(e *entry) {
	const lastBytes, copies = 16, 8
	text, goesOn := e.Sample.Stdin, f.stage()
	for at := len(text) - 1; at >= max(len(text)-lastBytes, 0) && goesOn(); at-- {
		if at == 0 || text[at-1] != text[at] {
			f.stdinOf(e).replace(at, 0, bytes.Repeat(text[at:at+1], copies))
			f.run(e)
		}
	}
}

// extend tries one byte fewer, and then one more with each character that the run has compared, as
// pFuzzer does (Mathis et al., 2019). The end is where a parser has stopped.
func (f *fuzzer) extend(e *entry) {
	if length := len(e.Sample.Stdin); length > 0 {
		f.stdinOf(e).replace(length-1, 1, nil)
		f.run(e)
	}
	var tried [256]bool
	goesOn := f.stage()
	for _, c := range e.comparisons {
		if !c.IsNumber || !c.IsConstant || narrowest(c.Right) > 1 || tried[c.Right[0]] || !isCharacter(c.Right[0]) {
			continue
		}
		p := f.stdinOf(e)
		if len(*p.bytes) >= p.most || !goesOn() {
			return
		}
		tried[c.Right[0]] = true
		p.replace(len(*p.bytes), 0, c.Right[:1])
		f.run(e)
	}
}

func isCharacter(b byte) bool { return b >= '\b' && b <= '\r' || b >= ' ' && b <= '~' }

// precede tries each word that it has not yet before the last byte of e. If that byte leads to the line
// of a fault, what comes before it sets up the state.
func (f *fuzzer) precede(e *entry) {
	words, goesOn := f.mutator.words.inPart[stdinPart].all, f.stage()
	for ; e.preceded < len(words) && goesOn(); e.preceded++ {
		p := f.stdinOf(e)
		p.replace(max(len(*p.bytes)-1, 0), 0, words[e.preceded])
		f.run(e)
	}
}

// graft runs the input of e within that of another entry, in the manner of Grimoire (Blazytko et al.,
// 2019). What a parser has accepted in one place, such as a date for a key, often means more in another.
func (f *fuzzer) graft(e *entry) {
	m, host := f.mutator, f.schedule.shortDonor(f.search.Rand()).Sample.Stdin
	if m.oneIn(2) {
		host = bytes.TrimRight(host, "\x00")
	}
	start, end := len(host), len(host) // of what it replaces
	switch m.below(3) {
	case 0:
		start -= m.upTo(len(host)+1) - 1
	case 1:
		start = m.below(len(host) + 1)
		end = start + m.upTo(len(host)-start+1) - 1
	}
	p := f.stdinOf(e)
	p.replace(len(*p.bytes), 0, host[end:])
	p.replace(0, 0, host[:start])
	f.run(e)
}
