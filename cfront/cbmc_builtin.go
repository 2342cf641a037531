package cfront

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// The functions that CBMC gives a harness without a declaration. Their meanings are those of
// the CPROVER manual's "API Reference" and "Memory Primitives".

const cbmcPrefix = "__CPROVER_"

// newCBMCTable says how to lower them, by their full names. gcc has the builtins that some are another name for.
func newCBMCTable(gcc builtinTable) builtinTable {
	table := builtinTable{"assert": (*builder).assertion}
	add := func(names string, lower builtinLowering) {
		for name := range strings.FieldsSeq(names) {
			table[cbmcPrefix+name] = lower
		}
	}
	add("assume", (*builder).assumption)
	add("assert precondition postcondition", (*builder).assertion)
	add("cover input output printf", func(f *builder, use builtinUse) value {
		f.operands(use, 1)
		return value{t: f.void}
	})
	for _, name := range []string{"atomic_begin", "atomic_end"} {
		add(name, func(f *builder, _ builtinUse) value {
			f.callRuntime("__VERIFIER_"+name, 0)
			return value{t: f.void}
		})
	}

	add("r_ok w_ok rw_ok", (*builder).isAccessible)
	add("same_object", func(f *builder, use builtinUse) value {
		v := f.operands(use, 2)
		return f.sameObject(v[0], v[1])
	})
	add("pointer_in_range", func(f *builder, use builtinUse) value {
		v := f.operands(use, 3)
		return f.isInRange(v[0], v[1], v[2])
	})
	add("POINTER_OBJECT", onPointer(func(f *builder, p value) value { return value{t: f.size, op: f.objectStart(p)} }))
	add("POINTER_OFFSET", onPointer(func(f *builder, p value) value { return value{t: f.ptrdiff, op: f.offsetIn(p)} }))
	add("OBJECT_SIZE", onPointer(func(f *builder, p value) value { return f.inspect(icfg.Capacity, f.size, p) }))
	add("DYNAMIC_OBJECT", onPointer(func(f *builder, p value) value { return f.inspect(icfg.IsOnHeap, f.boolean, p) }))
	add("havoc_object", onPointer(func(f *builder, p value) value {
		return f.havoc(f.objectStart(p), f.inspect(icfg.Capacity, f.size, p).op)
	}))
	add("havoc_slice", func(f *builder, use builtinUse) value {
		v := f.operands(use, 2)
		return f.havoc(f.convert(v[0], f.voidPointer).op, f.convert(v[1], f.size).op)
	})
	add("is_fresh", (*builder).isFresh)
	add("pointer_in_range_dfcc", (*builder).pointerInRange)
	add("pointer_equals", (*builder).pointerEquals)
	add("old loop_entry", (*builder).earlierValue)
	add("allocate", (*builder).allocateSurely)

	for name, o := range map[string]string{"plus": "add", "minus": "sub", "mult": "mul"} {
		add("overflow_"+name, func(f *builder, use builtinUse) value {
			v := f.integerOperands(use, 2)
			return f.overflowsInCommonType(use, checkedOperators()[o], v[0], v[1])
		})
	}
	add("overflow_unary_minus", func(f *builder, use builtinUse) value {
		return f.overflowsInCommonType(use, subtract, integerValue(f.int, 0), f.integerOperands(use, 1)[0])
	})
	add("overflow_shl", (*builder).shiftOverflows)

	for _, test := range []string{"isnan", "isfinite", "isnormal"} {
		add(test+"f "+test+"d "+test+"ld", gcc[builtinPrefix+test])
	}
	return table
}

// cbmcBuiltin lowers a call of one of CBMC's functions, unless the program has its own of that name.
func (f *builder) cbmcBuiltin(use builtinUse) (result value, ok bool) {
	if result, ok = f.callAssumed(use); ok {
		return result, true
	}
	lower := f.linker.cbmcBuiltins[use.name]
	if strings.HasPrefix(use.name, nondetPrefix) && len(use.args) == 0 {
		lower = (*builder).nondetCall
	}
	if lower == nil || use.decl.Body != nil || !f.isQuery() && !f.linker.isLeftToCBMC(f.unit.symbolFor(use.decl)) {
		return result, false
	}
	f.linker.isForCBMC = f.linker.isForCBMC || !f.isScratch && strings.HasPrefix(use.name, cbmcPrefix)
	return lower(f, use), true
}

// isLeftToCBMC reports whether neither the program nor the configuration says what s does.
func (l *linker) isLeftToCBMC(s *symbol) bool {
	return s.definition == nil && s.alias == nil && !s.internal && !s.isWeak &&
		!slices.Contains(l.config.External, s.name) && !slices.Contains(l.config.Overridden, s.name)
}

func (f *builder) assumption(use builtinUse) value {
	f.needArguments(use, 1)
	f.assume(use.args[0], use.pos)
	return value{t: f.void}
}

func (f *builder) assume(e syntax.Expr, pos syntax.Pos) {
	f.skolemise(e, true)
	holds := f.isNonZero(f.expr(e), f.int.width())
	clear(f.skolemised)
	f.at(pos)
	f.intrinsic(icfg.Assume, 0, holds)
}

// assertion does not evaluate the description that follows the condition.
func (f *builder) assertion(use builtinUse) value {
	f.needArguments(use, 1)
	claim := ""
	if literal, ok := use.args[len(use.args)-1].(*syntax.String); ok && len(use.args) > 1 {
		_, text := f.stringBytes(literal)
		claim, _, _ = strings.Cut(string(text), "\x00")
	}
	f.assert(use.args[0], use.pos, claim)
	return value{t: f.void}
}

// assert fails at pos unless e holds.
func (f *builder) assert(e syntax.Expr, pos syntax.Pos, claim string) {
	holds, fails := f.newLabel(), f.newLabel()
	f.skolemise(e, false)
	f.branch(e, holds, fails)
	clear(f.skolemised)
	f.at(pos)
	f.failAssertion(fails, claim)
	f.place(holds)
}

// failAssertion places a label at which an assertion fails. claim describes it, or is empty.
func (f *builder) failAssertion(label *icfg.Node, claim string) {
	f.place(label)
	f.intrinsic(icfg.Fail, 0)
	if claim != "" {
		f.lastCall.Fault = &icfg.Fault{Cause: string(semantics.FailedAssertion), Detail: "the assertion " + strconv.Quote(claim) + " fails"}
	}
}

// refuseAsync gives up at a label by which CBMC runs a statement in a new thread.
func (f *builder) refuseAsync(l *syntax.Label) {
	if strings.HasPrefix(l.Name, cbmcPrefix+"ASYNC_") {
		f.unsupported("a thread that is started by the label "+l.Name, f.void)
	}
}

// giveUpIf gives up the paths on which an int is not zero.
func (f *builder) giveUpIf(condition icfg.Operand, what string) {
	yes, no := f.newLabel(), f.newLabel()
	f.branchOn(value{t: f.int, op: condition}, yes, no)
	f.place(yes)
	f.unsupported(what, f.void)
	f.place(no)
}

// integerOperands is operands for a builtin that takes only integers of up to 64 bits.
func (f *builder) integerOperands(use builtinUse, count int) []value {
	all := f.operands(use, count)
	if slices.ContainsFunc(all, func(v value) bool { return !v.t.isInteger() || v.t.isWide() }) {
		f.fail("%s needs integers of at most 64 bits", use.name)
	}
	return all
}

// overflowsInCommonType reports whether "x o y", with C's usual conversions, differs from the exact result.
func (f *builder) overflowsInCommonType(use builtinUse, o operator, x, y value) value {
	t := f.common(x.t, y.t)
	_, overflowed := f.checked(use, o, f.convert(x, t), f.convert(y, t), t)
	return overflowed
}

// shiftOverflows reports whether shifting back fails to give the operand.
func (f *builder) shiftOverflows(use builtinUse) value {
	v := f.integerOperands(use, 2)
	x, count := f.promote(v[0]), f.convert(v[1], f.int64).op
	width := x.op.Width
	f.giveUpIf(f.compareOp(term.OpUle, f.int.width(), constant(count.Width, uint64(width)), count), use.name+" with a count out of range")
	count = f.withConstant(term.OpAnd, f.resize(count, width, false), uint64(width-1))
	back := term.OpLShr
	if x.t.signed {
		back = term.OpAShr
	}
	restored := f.binaryOp(back, f.binaryOp(term.OpShl, x.op, count), count)
	return value{t: f.boolean, op: f.compareOp(term.OpNe, f.boolean.width(), restored, x.op)}
}
