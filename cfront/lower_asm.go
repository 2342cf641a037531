package cfront

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

const assemblyName = "inline assembly"

// assembly lowers an asm statement. One with no instructions only moves each input
// to the output that it is tied to.
func (f *builder) assembly(s *syntax.Asm) {
	f.begin(s.Pos, s.End)
	outputs := make([]value, len(s.Outputs))
	for i, o := range s.Outputs {
		outputs[i] = f.eval(o.X)
	}
	inputs := make([]value, len(s.Inputs))
	for i, o := range s.Inputs {
		inputs[i] = f.eval(o.X)
		if !inMemoryOnly(o.Constraint) || inputs[i].form == plain {
			inputs[i] = f.copyOf(f.load(inputs[i]))
		}
	}
	f.at(s.Pos)
	// An output may be the pointer to another.
	for i, place := range outputs {
		if place.form == inMemory && len(outputs) > 1 {
			outputs[i].op = f.snapshot(place.op)
		}
	}
	switch {
	case strings.TrimSpace(s.Template) == "":
		f.emptyAssembly(s, outputs, inputs)
	case len(s.Labels) == 0 && onlyHints(s.Template, len(outputs) > 0) && !slices.ContainsFunc(outputs, isNoWord):
		f.emit(icfg.Nop)
		for _, place := range outputs {
			mask := value{t: f.uint, op: f.intrinsic(icfg.Arbitrary, f.uint.width())}
			f.store(place, f.convert(mask, place.t))
		}
	default:
		f.instructions(s, outputs, inputs)
	}
}

func isNoWord(v value) bool { return !v.t.isInteger() || v.t.isWide() }

func inMemoryOnly(constraint string) bool { return strings.Trim(constraint, "=+&%mo<>V") == "" }

func (f *builder) emptyAssembly(s *syntax.Asm, outputs, inputs []value) {
	for i, place := range outputs {
		o := s.Outputs[i]
		tied := slices.IndexFunc(s.Inputs, func(input syntax.AsmOperand) bool {
			return input.Constraint == strconv.Itoa(i) || input.Constraint == "["+o.Name+"]"
		})
		switch {
		case strings.Contains(o.Constraint, "+") || inMemoryOnly(o.Constraint):
		case tied < 0:
			f.unknownOutput(place)
		default:
			f.tie(place, inputs[tied])
		}
	}
}

// tie gives an output the bits of an input in the same register.
func (f *builder) tie(place, input value) {
	switch {
	case compatible(place.t, input.t):
		f.store(place, f.convert(input, place.t))
	case !place.t.fitsRegister() || !input.t.fitsRegister() || place.t.size > input.t.size:
		f.unknownOutput(place) // the rest of the register holds anything
	default:
		f.store(place, value{t: place.t, op: f.wrap(place.t, f.resize(input.op, place.t.width(), false))})
	}
}

func (f *builder) instructions(s *syntax.Asm, outputs, inputs []value) {
	var operands []icfg.Operand
	for _, v := range inputs {
		if v.t.kind != voidType || v.form != plain {
			operands = append(operands, f.exposed(v))
		}
	}
	for i, place := range outputs {
		if place.t.fitsRegister() && strings.Contains(s.Outputs[i].Constraint, "+") {
			operands = append(operands, f.load(place).op)
		}
	}
	f.unsupported(assemblyName, f.void, append(operands, f.namedBy(s.Template)...)...)
	f.open.Assembly, f.open.ClobbersMemory = true, !s.Extended || slices.Contains(s.Clobbers, "memory")
	last := f.open
	for _, place := range outputs {
		f.unknownOutput(place)
	}
	if len(s.Labels) > 0 {
		if f.open != last {
			f.unsupported(assemblyName, f.void)
		}
		f.open.Assembly = true
		f.mayJump(s.Labels)
	}
}

// exposed returns the operand through which an Unsupported node gets at a value.
func (f *builder) exposed(v value) icfg.Operand {
	if v.bitField != nil {
		v = f.load(v)
	}
	if v.form == plain && v.t.fitsRegister() {
		return v.op
	}
	return f.address(v)
}

// namedBy returns the addresses of the program's functions and variables that
// assembly names in its text.
func (f *builder) namedBy(template string) (addresses []icfg.Operand) {
	isOther := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for name := range strings.FieldsFuncSeq(template, isOther) {
		if s := f.unit.symbols[name]; s != nil && s.definition != nil && !s.definition.unit.model && !f.isScratch {
			addresses = append(addresses, f.linker.addressOf(s))
		}
	}
	return addresses
}

// unknownOutput has assembly write anything to a place.
func (f *builder) unknownOutput(place value) {
	if !place.t.fitsRegister() {
		f.unsupported(assemblyName, f.void, f.address(place))
		f.open.Assembly = true
		return
	}
	v := f.unsupported(assemblyName, place.t)
	f.open.Assembly = true
	v.op = f.wrap(place.t, v.op)
	f.store(place, v)
}
