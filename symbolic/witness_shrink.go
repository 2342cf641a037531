// This file shrinks a witness by delta debugging (Zeller and Hildebrandt, TSE 2002): it removes
// or overwrites pieces of halving size, and keeps each change after which a run still does the
// same. The result is a local minimum at best.

package symbolic

import (
	"bytes"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// shrinker makes a witness shorter and plainer, within the declared inputs.
type shrinker struct {
	best     *Witness
	declared *Inputs
	// run returns what a run of a candidate has consumed by its hit, or nil if it has none.
	run func(*Witness) *Witness
	// isSpent reports whether there is no work left for runs.
	isSpent func() bool
}

// Shrink returns a witness that is shorter and plainer than w, and keeps the fixed parts of the
// declared inputs. repeat returns what a run of a candidate has read, or nil if that run will not
// do. isSpent reports whether to stop.
func (w *Witness) Shrink(declared Inputs, repeat func(*Witness) *Witness, isSpent func() bool) *Witness {
	k := shrinker{best: w, declared: &declared, run: repeat, isSpent: isSpent}
	if len(w.Args) >= len(declared.Args) {
		k.shrink()
	}
	return k.best
}

// shrink puts first the steps that matter most to a reader, since the work may not suffice for all.
func (k *shrinker) shrink() {
	for {
		before := sizeOf(k.best)
		k.dropAssumptions()
		shorten(k, len(k.declared.Args), func(w *Witness) *[]Bytes { return &w.Args })
		for _, text := range k.texts() {
			if text.mayShorten {
				shorten(k, text.fixed, func(w *Witness) *[]byte { return (*[]byte)(text.in(w)) })
			}
		}
		shorten(k, 0, func(w *Witness) *[]Input { return &w.Inputs })
		for _, text := range k.texts() {
			k.overwrite(text)
		}
		for i := 0; i < len(k.best.Inputs); i++ {
			k.lessen(i)
		}
		if sizeOf(k.best) == before {
			return
		}
	}
}

// witnessSize orders witnesses: by their assumptions, and then by their bytes.
type witnessSize struct{ assumptions, bytes int }

func sizeOf(w *Witness) witnessSize {
	size := witnessSize{len(w.Assumes), len(w.Stdin)}
	for _, arg := range w.Args {
		size.bytes += 1 + len(arg)
	}
	for _, in := range slices.Concat(w.Inputs, w.Files) {
		size.bytes += len(in.Bytes)
	}
	return size
}

func (a witnessSize) isLess(b witnessSize) bool {
	return a.assumptions < b.assumptions || a.assumptions == b.assumptions && a.bytes < b.bytes
}

// try keeps a change if its run still hits, and the witness is smaller or, unless it must shrink,
// as small. change may assign to the witness's lists, but must not write to their bytes.
func (k *shrinker) try(mustShrink bool, change func(*Witness)) bool {
	if k.isSpent() {
		return false
	}
	w := *k.best
	w.Inputs, w.Args, w.Files = slices.Clone(w.Inputs), slices.Clone(w.Args), slices.Clone(w.Files)
	if change(&w); !k.declared.allowsArguments(w.Args) {
		return false
	}
	taken := k.run(&w)
	if taken == nil {
		return false
	}
	size, best := sizeOf(taken), sizeOf(k.best)
	if !size.isLess(best) && (mustShrink || size != best) {
		return false
	}
	k.best = taken
	return true
}

// allowsArguments reports whether each symbolic argument fits its place.
func (in *Inputs) allowsArguments(args []Bytes) bool {
	for i, arg := range args[len(in.Args):] {
		if i >= len(in.SymbolicArgs) || len(arg) > in.SymbolicArgs[i] {
			return false
		}
	}
	return true
}

// dropAssumptions lets calls succeed, and makes other unknowns zero. The entry stays.
func (k *shrinker) dropAssumptions() {
	pieces(k, 0, func() int { return len(k.best.Assumes) }, func(from, to int) bool {
		old := k.best.Assumes
		kept := slices.DeleteFunc(slices.Clone(old[from:to]), func(a Assumption) bool { return a.Kind != AssumesEntry })
		return len(kept) < to-from && k.try(true, func(w *Witness) { w.Assumes = slices.Concat(old[:from], kept, old[to:]) })
	})
}

// pieces visits the pieces of a list past its first fixed elements: the whole, then halves, and so
// on down to single elements. visit reports whether it has removed the piece.
func pieces(k *shrinker, fixed int, length func() int, visit func(from, to int) (removed bool)) {
	for size := length() - fixed; size > 0; size /= 2 {
		for from := fixed; from < length() && !k.isSpent(); {
			if !visit(from, min(from+size, length())) {
				from += size
			}
		}
	}
}

// shorten removes pieces of one of a witness's lists. list returns nil if that has gone.
func shorten[T any](k *shrinker, fixed int, list func(*Witness) *[]T) {
	length := func() int {
		if elements := list(k.best); elements != nil {
			return len(*elements)
		}
		return 0
	}
	pieces(k, fixed, length, func(from, to int) bool {
		return k.try(true, func(w *Witness) { *list(w) = slices.Concat((*list(w))[:from], (*list(w))[to:]) })
	})
}

// byteString is a part of a witness that is no scalar.
type byteString struct {
	// in returns nil for a witness that lacks the part.
	in func(*Witness) *Bytes
	// fixed counts the first bytes, which the declared inputs give.
	fixed                  int
	mayShorten, isArgument bool
}

func (k *shrinker) texts() []byteString {
	all := []byteString{{in: func(w *Witness) *Bytes { return &w.Stdin }, fixed: len(k.declared.Stdin), mayShorten: true}}
	for i := len(k.declared.Args); i < len(k.best.Args); i++ {
		all = append(all, byteString{mayShorten: true, isArgument: true, in: func(w *Witness) *Bytes {
			if i >= len(w.Args) {
				return nil
			}
			return &w.Args[i]
		}})
	}
	for i := range k.best.Files {
		all = append(all, byteString{in: func(w *Witness) *Bytes { return bytesAt(w.Files, i) }, fixed: len(k.declared.Files[i].Data)})
	}
	for i, input := range k.best.Inputs {
		if input.Type == "" {
			all = append(all, byteString{in: func(w *Witness) *Bytes { return bytesAt(w.Inputs, i) }})
		}
	}
	return all
}

func bytesAt(inputs []Input, i int) *Bytes {
	if i >= len(inputs) {
		return nil
	}
	return &inputs[i].Bytes
}

// letter stands for a byte of a text whose value does not matter.
const letter = 'a'

func isPrintable(b byte) bool { return ' ' <= b && b <= '~' || b == '\n' }

// overwrite puts zeros, or in an argument letters, where any value will do. Then it puts letters
// in place of the other bytes that cannot be printed.
func (k *shrinker) overwrite(text byteString) {
	current := func() Bytes {
		if b := text.in(k.best); b != nil {
			return *b
		}
		return nil
	}
	replace := func(plainer func(byte) byte) {
		pieces(k, text.fixed, func() int { return len(current()) }, func(from, to int) bool {
			piece := slices.Clone(current()[from:to])
			for i, b := range piece {
				piece[i] = plainer(b)
			}
			if old := current(); !bytes.Equal(piece, old[from:to]) {
				k.try(false, func(w *Witness) { *text.in(w) = slices.Concat(old[:from], piece, old[to:]) })
			}
			return false
		})
	}
	if text.isArgument {
		replace(func(byte) byte { return letter })
		return
	}
	replace(func(byte) byte { return 0 })
	replace(func(b byte) byte {
		if b == 0 || isPrintable(b) {
			return b
		}
		return letter
	})
}

// lessen brings a scalar input towards zero, by bisection of its magnitude.
func (k *shrinker) lessen(i int) {
	in := k.best.Inputs[i]
	size, bits := uint64(len(in.Bytes)), littleEndian(in.Bytes)
	if in.Type == "" || size > 8 || bits == 0 {
		return
	}
	isNegative := in.Type == "signed" && term.Signed(uint8(8*size), bits) < 0
	hits := func(magnitude uint64) bool {
		if isNegative {
			magnitude = -magnitude
		}
		return i < len(k.best.Inputs) && k.try(false, func(w *Witness) { w.Inputs[i].Bytes = appendLittleEndian(nil, magnitude, size) })
	}
	high := bits
	if isNegative {
		high = -bits & term.Mask(uint8(8*size))
	}
	if hits(0) || in.Type == "float" {
		return
	}
	for low := uint64(0); high-low > 1 && !k.isSpent(); {
		if middle := low + (high-low)/2; hits(middle) {
			high = middle
		} else {
			low = middle
		}
	}
}
