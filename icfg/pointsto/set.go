package pointsto

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// Set is some bytes of abstract objects. Constant objects are never in one. The
// zero Set is empty.
type Set struct {
	spans map[*object][]span // disjoint and ascending
}

// add reports whether the set grew.
func (s *Set) add(o *object, bytes span) bool {
	bytes.low = max(bytes.low, 0)
	if bytes.low >= bytes.high {
		return false
	}
	spans := s.spans[o]
	first := 0
	for first < len(spans) && spans[first].high < bytes.low {
		first++
	}
	end := first
	for ; end < len(spans) && spans[end].low <= bytes.high; end++ {
		bytes = span{min(bytes.low, spans[end].low), max(bytes.high, spans[end].high)}
	}
	if first < end && spans[first] == bytes {
		return false
	}
	if s.spans == nil {
		s.spans = map[*object][]span{}
	}
	s.spans[o] = slices.Replace(spans, first, end, bytes)
	return true
}

// Add puts the bytes of other in s, and reports whether s grew. The sets of an
// Effects must not be added to.
func (s *Set) Add(other Set) bool {
	grew := false
	for o, spans := range other.spans {
		for _, bytes := range spans {
			grew = s.add(o, bytes) || grew
		}
	}
	return grew
}

// IsEmpty reports whether s has no bytes.
func (s Set) IsEmpty() bool { return len(s.spans) == 0 }

// Overlaps reports whether s may have any of the size bytes at offset in o.
func (s Set) Overlaps(o Object, offset, size uint64) bool {
	if o.object == nil {
		return !s.IsEmpty()
	}
	return slices.ContainsFunc(s.spans[o.object], spanOf(offset, size).overlaps)
}

func spanOf(offset, size uint64) span {
	const far = 1 << 61
	return span{int64(min(offset, far)), int64(min(offset, far) + min(size, far))}
}

// Within returns the part of s that lies in the size bytes at offset in o. For
// the zero Object that is all of s.
func (s Set) Within(o Object, offset, size uint64) Set {
	if o.object == nil {
		return s
	}
	var part Set
	bounds := spanOf(offset, size)
	for _, bytes := range s.spans[o.object] {
		part.add(o.object, span{max(bytes.low, bounds.low), min(bytes.high, bounds.high)})
	}
	return part
}

// Without yields, as offsets and sizes, the runs among the size bytes at offset in
// o that s surely lacks.
func (s Set) Without(o Object, offset, size uint64) iter.Seq2[uint64, uint64] {
	return func(yield func(offset, size uint64) bool) {
		if o.object == nil && !s.IsEmpty() {
			return
		}
		rest := spanOf(offset, size)
		for _, bytes := range s.spans[o.object] {
			if !bytes.overlaps(rest) {
				continue
			}
			if rest.low < bytes.low && !yield(uint64(rest.low), uint64(bytes.low-rest.low)) {
				return
			}
			rest.low = min(bytes.high, rest.high)
		}
		if rest.low < rest.high {
			yield(uint64(rest.low), uint64(rest.high-rest.low))
		}
	}
}

// Intersects reports whether s and other have a byte in common.
func (s Set) Intersects(other Set) bool {
	if len(other.spans) < len(s.spans) {
		s, other = other, s
	}
	for o, spans := range s.spans {
		for _, bytes := range other.spans[o] {
			if slices.ContainsFunc(spans, bytes.overlaps) {
				return true
			}
		}
	}
	return false
}

// String lists the spans in sorted order, as in "heap@a.c:7[8:] point[0:4]".
func (s Set) String() string {
	var parts []string
	for o, spans := range s.spans {
		for _, bytes := range spans {
			switch {
			case bytes == whole:
				parts = append(parts, o.name())
			case bytes.high == unbounded:
				parts = append(parts, fmt.Sprintf("%s[%d:]", o.name(), bytes.low))
			default:
				parts = append(parts, fmt.Sprintf("%s[%d:%d]", o.name(), bytes.low, bytes.high))
			}
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

// name returns the variable's name, or else the outermost place that tells o
// from other objects.
func (o *object) name() string {
	switch {
	case o.site == nil:
		return "outside"
	case o.site.Name != "" && o.site.Storage != icfg.Heap:
		return o.site.Name
	}
	at := o.site.Pos
	for _, call := range o.calls {
		if call != nil && !call.Func.Model {
			at = call.Pos
		}
	}
	return [...]string{icfg.Static: "static@", icfg.Stack: "stack@", icfg.Heap: "heap@"}[o.site.Storage] + at.String()
}
