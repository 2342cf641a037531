package symbolic

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/solve/term"
)

// witnessVersion is the newest format.
const witnessVersion = 1

// Witness is all that a run depends on. Its JSON form is a stored format.
type Witness struct {
	Version int          `json:"version"`
	Inputs  []Input      `json:"inputs"` // in the order in which a run reads them
	Args    []Bytes      `json:"args"`   // without the program's name
	Stdin   Bytes        `json:"stdin"`
	Files   []Input      `json:"files,omitempty"`
	Assumes []Assumption `json:"assumes"`
	// Driver, for a library, is the source of a C program whose main makes the run. An [Engine]
	// runs the witness only if its program was linked with that.
	Driver string `json:"driver,omitempty"`
	// Schedule is empty unless the run has started a thread.
	Schedule []Turn `json:"schedule,omitempty"`
}

// Bytes is hexadecimal in JSON.
type Bytes []byte

// MarshalText implements encoding.TextMarshaler.
func (b Bytes) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, b), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (b *Bytes) UnmarshalText(text []byte) (err error) {
	if *b, err = hex.AppendDecode(nil, text); err != nil {
		return fmt.Errorf("%.40q is not pairs of hexadecimal digits", text)
	}
	return nil
}

// Input is a named run of bytes, in memory order.
type Input struct {
	Name  string `json:"name"`
	Bytes Bytes  `json:"hex"`
	// Type is "bool", "signed", "unsigned" or "float" for a scalar, and otherwise
	// empty. It serves only to print the value.
	Type string `json:"type,omitempty"`
}

// Value returns the input as a number if it is a scalar, and else as a quoted
// string.
func (in Input) Value() string {
	size := len(in.Bytes)
	if in.Type == "" || size == 0 || size > 8 {
		return strconv.QuoteToASCII(string(in.Bytes))
	}
	bits := littleEndian(in.Bytes)
	switch {
	case in.Type == "signed":
		return strconv.FormatInt(term.Signed(uint8(8*size), bits), 10)
	case in.Type == "float" && size == 4:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	case in.Type == "float" && size == 8:
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	}
	return strconv.FormatUint(bits, 10)
}

func littleEndian(b []byte) (bits uint64) {
	for i, c := range b {
		bits |= uint64(c) << (8 * i)
	}
	return bits
}

func appendLittleEndian(b []byte, bits, size uint64) []byte {
	for i := range size {
		b = append(b, byte(bits>>(8*i)))
	}
	return b
}

// AssumptionKind says what an Assumption is about.
type AssumptionKind string

// The kinds of assumption.
const (
	// AssumesUninitialised gives bytes of the variable or allocation at Site.
	AssumesUninitialised AssumptionKind = "uninitialised"
	// AssumesFailedAllocation makes the allocation at Site fail.
	AssumesFailedAllocation AssumptionKind = "malloc-failure"
	// AssumesFailedCall makes a system call under the call at Site fail or come short. An
	// AssumesExternal at the same Site chooses the count or the error, where that matters.
	AssumesFailedCall AssumptionKind = "call-failure"
	// AssumesExternal gives the result of a call at Site, or bytes of a variable,
	// that has no definition.
	AssumesExternal AssumptionKind = "external"
	// AssumesEntry names, as Site, the function that is called in place of main. Its
	// one byte is 1 if the user's variables are unknown there.
	AssumesEntry AssumptionKind = "entry"
	// AssumesEntryValue gives bytes of a parameter or variable at that entry, or of
	// what a pointer among those leads to, such as "*(*list+8)". A pointer is one
	// byte: 0 for null, and otherwise the element that it points to, from 1.
	AssumesEntryValue AssumptionKind = "entry-value"
	// AssumesLayout says that an address was used as a number at Site, so that a
	// native run may differ.
	AssumesLayout AssumptionKind = "layout"
	// AssumesVolatile gives what one read, at Site, of a volatile or atomic object finds
	// there, because a device, a handler or unseen code has written it.
	AssumesVolatile AssumptionKind = "volatile"
	// AssumesHarmlessFault says that the run has a fault at Site and goes on: one of
	// [Semantics.PassHarmlessFaults], or a null pointer that the library forbids but does not use.
	AssumesHarmlessFault AssumptionKind = "harmless-fault"
)

// Assumption is something outside the input that a run relies on.
type Assumption struct {
	Kind AssumptionKind `json:"kind"`
	Site string         `json:"site"`
	// Ordinal counts the earlier times that the run passed Site.
	Ordinal int    `json:"ordinal"`
	Bytes   Bytes  `json:"hex"`
	Offset  uint64 `json:"offset,omitempty"` // of Bytes within the object
	// Parts, if the object's type is known, say what the source calls all of Bytes. A run does not
	// depend on them.
	Parts []Part `json:"parts,omitempty"`
}

// Part is the bytes of an [Assumption] that lie in one variable, member or array of characters.
type Part struct {
	// Name is an expression such as "parser->state".
	Name string `json:"name"`
	Size int    `json:"size"`
	// Type is as that of an [Input]; or "pointer", for the byte that is zero if a pointer which
	// Lutra makes up is null; or "bytes", for a piece of a scalar.
	Type string `json:"type,omitempty"`
}

// AssumesLuck reports whether w relies on values or failures that a native run cannot be given.
// Its entry does not count. Nor does the layout, on which all runs of some programs rely.
func (w *Witness) AssumesLuck() bool {
	return slices.ContainsFunc(w.Assumes, func(a Assumption) bool {
		return a.Kind != AssumesEntry && a.Kind != AssumesEntryValue && a.Kind != AssumesLayout && a.Kind != AssumesHarmlessFault
	})
}

// MarshalJSON writes empty lists as such, and never as null.
func (w Witness) MarshalJSON() ([]byte, error) {
	type plain Witness
	w.Version = max(w.Version, witnessVersion)
	w.Inputs = append([]Input{}, w.Inputs...)
	w.Args = append([]Bytes{}, w.Args...)
	w.Assumes = append([]Assumption{}, w.Assumes...)
	return json.Marshal(plain(w))
}

// ParseWitness reads the JSON form of a witness.
func ParseWitness(data []byte) (*Witness, error) {
	data, err := source.Decode(data)
	switch {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("the file is empty, and so no witness")
	}
	var file struct {
		Witness
		Results json.RawMessage `json:"results"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		line := func(offset int64) int { return source.LineAt(data, int(offset)) }
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: not JSON: %w", line(syntax.Offset), err)
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("line %d: a witness has no %s %s", line(wrong.Offset), wrong.Value, describeField(wrong))
		}
		return nil, err
	}
	switch {
	case file.Results != nil:
		return nil, errors.New(`this is a whole report; give the "witness" object of one of its results`)
	case file.Version < 1:
		return nil, errors.New(`not a witness: it has no "version"`)
	case file.Version > witnessVersion:
		return nil, fmt.Errorf("the witness has version %d, and this release reads up to %d", file.Version, witnessVersion)
	}
	for i, arg := range file.Args {
		if bytes.IndexByte(arg, 0) >= 0 {
			return nil, fmt.Errorf("argument %d holds a zero byte", i+1)
		}
	}
	for _, a := range file.Assumes {
		switch a.Kind {
		case AssumesUninitialised, AssumesFailedAllocation, AssumesFailedCall, AssumesExternal, AssumesEntry, AssumesEntryValue, AssumesLayout, AssumesHarmlessFault, AssumesVolatile:
		default:
			return nil, fmt.Errorf("%q is not a kind of assumption", a.Kind)
		}
	}
	if err := validateSchedule(file.Schedule); err != nil {
		return nil, err
	}
	return &file.Witness, nil
}

// describeField says where a value of the wrong type stands, and what belongs there.
func describeField(wrong *json.UnmarshalTypeError) string {
	name := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
	switch {
	case name == "":
		return "here; it is a JSON object"
	case wrong.Type.Kind() == reflect.Int || wrong.Type.Kind() == reflect.Uint64:
		return fmt.Sprintf("as %q; write a whole number, with no quotes and no point", name)
	}
	return fmt.Sprintf("as %q", name)
}
