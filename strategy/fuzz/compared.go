package fuzz

import (
	"bytes"
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"unicode"

	"github.com/lutra/lutra/internal/samples"
)

// Input-to-state replacement, after REDQUEEN (Aschermann et al., 2019). What a program compares
// is often a piece of its input, unchanged. So wherever one operand of a comparison stands in the
// input, the other is tried in its place.

const (
	mostComparisons = 256 // that an entry keeps
	mostPlaces      = 8   // at which one operand is replaced
)

// usable returns the comparisons that are worth keeping, first the strings that stand in the input,
// and then those whose other way is new.
func usable(all []samples.Comparison, parts []part, random *rand.Rand) []samples.Comparison {
	rank := func(c samples.Comparison) int {
		switch {
		case !c.IsNumber && standsIn(parts, c.Left):
			return 0
		case c.Untaken:
			return 1
		case isTelling(c):
			return 2
		case c.IsConstant:
			return 3
		}
		return 4
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	slices.SortStableFunc(all, func(a, b samples.Comparison) int { return cmp.Compare(rank(a), rank(b)) })
	return slices.Clone(all[:min(len(all), mostComparisons)])
}

func standsIn(parts []part, text []byte) bool {
	return len(text) > 0 && slices.ContainsFunc(parts, func(p part) bool { return bytes.Contains(*p.bytes, text) })
}

// isTelling reports whether an operand of c is unlikely to stand in an input by chance.
func isTelling(c samples.Comparison) bool {
	return !c.IsNumber || max(narrowest(c.Left), narrowest(c.Right)) > 2
}

// attempt is what makes the replacements for one comparison differ from those for another.
type attempt struct {
	place       uint64
	left, right string
}

// replacement is what to look for in an input, and what to put there.
type replacement struct{ old, new []byte }

// replacements appends the ways in which the operands of c may stand in an input.
func replacements(to []replacement, c samples.Comparison) []replacement {
	add := func(left, right []byte) {
		if to = append(to, replacement{left, right}); !c.IsConstant {
			to = append(to, replacement{right, left})
		}
	}
	if !c.IsNumber {
		// The callee may have read only the first word.
		if rest := bytes.TrimLeftFunc(c.Left, isInWord); len(rest) > 0 {
			to = append(to, replacement{c.Left, slices.Concat(c.Right, rest)})
		}
		add(c.Left, c.Right)
		return to
	}
	size := max(narrowest(c.Left), narrowest(c.Right))
	left, right := c.Left[:size], c.Right[:size]
	add(left, right)
	if size > 1 {
		add(reversed(left), reversed(right))
	}
	add(strconv.AppendInt(nil, signed(c.Left), 10), strconv.AppendInt(nil, signed(c.Right), 10))
	return to
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

// narrowest returns the least size from which a number may have been extended.
func narrowest(number []byte) int {
	size := len(number)
	for ; size > 1 && size%2 == 0; size /= 2 {
		low, high := number[:size/2], number[size/2:size]
		if load(high) != 0 && signed(low) != signed(number) {
			break
		}
	}
	return size
}

func reversed(b []byte) []byte {
	b = slices.Clone(b)
	slices.Reverse(b)
	return b
}

// replaceCompared tries the replacements of a new entry in turn.
func (f *fuzzer) replaceCompared(e *entry) {
	x, m := f.search, f.mutator
	start := x.Work()
	var all []replacement
	for _, c := range e.comparisons {
		if !c.Untaken && !isTelling(c) {
			return
		}
		// Most entries share most comparisons, and one that stays untaken is tried ever more seldom.
		key := attempt{c.Place, string(c.Left), string(c.Right)}
		if f.replaced[key]++; bits.OnesCount(uint(f.replaced[key])) > 1 {
			continue
		}
		if all = replacements(all[:0], c); c.IsNumber && c.Untaken {
			// An order changes just beyond the other operand.
			all = append(all, all[0].plus(1), all[0].plus(-1))
		}
		f.sample.Set(e.Sample)
		for i := range m.parts(&f.sample, e) {
			for _, r := range all {
				if x.Work()-start > stageWork+8*e.Work || x.Context().Err() != nil {
					return
				}
				f.replaceEach(e, i, r)
			}
		}
	}
}

func (r replacement) plus(n int64) replacement {
	sum := slices.Clone(r.new)
	store(sum, load(sum)+uint64(n))
	return replacement{r.old, sum}
}

// replaceEach makes a replacement at the last few places of one part, since a parser stops at the
// first thing that it does not accept.
func (f *fuzzer) replaceEach(e *entry, part int, r replacement) {
	f.sample.Set(e.Sample)
	p := f.mutator.parts(&f.sample, e)[part]
	original := slices.Clone(*p.bytes)
	f.search.Charge(int64(10 + len(original)/16))
	if string(r.old) == "\x00" && len(original) < p.most {
		// That may be a terminator which the program has added.
		p.replace(len(original), 0, r.new)
		f.run(e)
	}
	for end, tried := len(original), 0; tried < mostPlaces; tried++ {
		at := bytes.LastIndex(original[:end], r.old)
		if at < 0 || tried > 0 && len(r.old) == 0 {
			return
		}
		*p.bytes = append((*p.bytes)[:0], original...)
		p.replace(at, len(r.old), r.new)
		f.run(e)
		end = max(at+len(r.old)-1, 0)
	}
}
