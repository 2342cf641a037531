// Package deephash digests a program's IR, and values that refer to it, without their positions.
//
// It goes by reflection, so that a field which the IR gains is covered without a change here: to
// miss one would let a proof outlive the code that it is about.
package deephash

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"reflect"
	"runtime"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Hash is a digest under way.
type Hash struct {
	sum     hash.Hash
	pending []byte
	// ordinals numbers the pointers as they are met, which ends cycles and shows what is shared.
	// files does the same for the names of files, which differ between checkouts.
	ordinals map[pointer]int
	files    map[string]int
	// IsPartial says that it has met a function or a channel, whose state it cannot see.
	IsPartial bool
}

type pointer struct {
	address uintptr
	to      reflect.Type
}

// New returns the hash of nothing.
func New() *Hash {
	return &Hash{sum: sha256.New(), ordinals: map[pointer]int{}, files: map[string]int{}}
}

// Of returns the digest of one value.
func Of[T any](value T) string {
	h := New()
	Add(h, value)
	return h.String()
}

// Add adds all that a value holds or points to. A node, a function or a site counts by its index
// alone, so the digest means something only beside that of its program.
func Add[T any](h *Hash, value T) { h.value(reflect.ValueOf(&value).Elem()) }

// AddProgram adds all of p, but for its texts, its warnings, and the lines and columns of its parts.
func (h *Hash) AddProgram(p *icfg.Program) {
	bare := *p
	bare.Files, bare.Warnings = nil, nil
	Add(h, bare)
	for _, f := range p.Functions {
		h.value(reflect.ValueOf(f).Elem())
	}
	for _, s := range p.Sites {
		h.value(reflect.ValueOf(s).Elem())
	}
	for _, n := range p.Nodes {
		bare := *n
		bare.FirstLine, bare.LastLine = 0, 0
		Add(h, bare)
	}
}

// String returns the digest so far.
func (h *Hash) String() string {
	h.flush()
	return hex.EncodeToString(h.sum.Sum(nil)[:16])
}

func (h *Hash) flush() {
	h.sum.Write(h.pending)
	h.pending = h.pending[:0]
}

func (h *Hash) number(n uint64) {
	const most = 1 << 12
	if h.pending = binary.AppendUvarint(h.pending, n); len(h.pending) > most {
		h.flush()
	}
}

func (h *Hash) text(s string) {
	h.number(uint64(len(s)))
	h.pending = append(h.pending, s...)
}

func (h *Hash) flag(b bool) bool {
	if h.pending = append(h.pending, 0); b {
		h.pending[len(h.pending)-1] = 1
	}
	return b
}

func (h *Hash) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		h.flag(v.Bool())
	case v.CanInt():
		h.number(uint64(v.Int()))
	case v.CanUint():
		h.number(v.Uint())
	case v.CanFloat():
		h.pending, _ = binary.Append(h.pending, binary.LittleEndian, v.Float()) // it has a fixed size
	case kind == reflect.String:
		h.text(v.String())
	case kind == reflect.Struct:
		h.structure(v)
	case kind == reflect.Array, kind == reflect.Slice:
		h.flag(kind == reflect.Slice && v.IsNil())
		h.number(uint64(v.Len()))
		for i := range v.Len() {
			h.value(v.Index(i))
		}
	case v.IsZero():
		h.flag(false)
	default:
		h.flag(true)
		h.reference(v)
	}
}

var (
	posType, exprType                = reflect.TypeFor[icfg.Pos](), reflect.TypeFor[icfg.Expr]()
	nodeType, functionType, siteType = reflect.TypeFor[icfg.Node](), reflect.TypeFor[icfg.Function](), reflect.TypeFor[icfg.Site]()

	fileField, textField = fieldOf(posType, "File"), fieldOf(exprType, "Text")
	indexFields          = map[reflect.Type]int{nodeType: fieldOf(nodeType, "ID"), functionType: fieldOf(functionType, "Index"), siteType: fieldOf(siteType, "Index")}
)

func fieldOf(t reflect.Type, name string) int {
	field, _ := t.FieldByName(name)
	return field.Index[0]
}

func (h *Hash) structure(v reflect.Value) {
	switch v.Type() {
	case posType:
		file := v.Field(fileField).String()
		if _, known := h.files[file]; !known {
			h.files[file] = len(h.files)
		}
		h.number(uint64(h.files[file]))
	case exprType:
		h.text(v.Field(textField).String())
	default:
		for i := range v.NumField() {
			h.value(v.Field(i))
		}
	}
}

// reference adds what v, which is not nil, leads to.
func (h *Hash) reference(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Interface:
		h.text(v.Elem().Type().String())
		h.value(v.Elem())
	case kind == reflect.Map:
		h.entries(v)
	case kind != reflect.Pointer:
		if h.IsPartial = true; kind == reflect.Func {
			h.text(runtime.FuncForPC(v.Pointer()).Name())
		}
	default:
		if field, isIndexed := indexFields[v.Type().Elem()]; isIndexed {
			h.value(v.Elem().Field(field))
			return
		}
		p := pointer{v.Pointer(), v.Type()}
		if ordinal, known := h.ordinals[p]; h.flag(known) {
			h.number(uint64(ordinal))
			return
		}
		h.ordinals[p] = len(h.ordinals)
		h.value(v.Elem())
	}
}

// entries adds those of a map in the order of their keys' digests.
func (h *Hash) entries(v reflect.Value) {
	type entry struct {
		key   []byte
		value reflect.Value
	}
	var all []entry
	for key, value := range v.Seq2() {
		k := New()
		k.value(key)
		all, h.IsPartial = append(all, entry{[]byte(k.String()), value}), h.IsPartial || k.IsPartial
	}
	slices.SortFunc(all, func(a, b entry) int { return bytes.Compare(a.key, b.key) })
	h.number(uint64(len(all)))
	for _, e := range all {
		h.pending = append(h.pending, e.key...)
		h.value(e.value)
	}
}
