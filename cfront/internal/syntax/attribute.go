package syntax

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// AttributeMatters reports whether an attribute changes what a program does. The
// others are passed over.
func AttributeMatters(name string) bool {
	switch strings.Trim(name, "_") {
	case "aligned", "packed", "mode", "vector_size", "alias", "weak", "weakref", "constructor", "destructor",
		"cleanup", "gnu_inline", "section", "ifunc", "visibility":
		return true
	}
	return false
}

// IsAttribute reports whether gcc 12 has an attribute for C on every machine, and Lutra accepts it.
func IsAttribute(name string) bool {
	switch name {
	case "access", "alloc_align", "alloc_size", "always_inline", "artificial", "assume_aligned", "cold", "common", "const",
		"deprecated", "designated_init", "error", "externally_visible", "fallthrough", "flatten", "format", "format_arg", "hot",
		"leaf", "malloc", "may_alias", "no_address_safety_analysis", "no_icf", "no_instrument_function",
		"no_profile_instrument_function", "no_reorder", "no_sanitize", "no_sanitize_address", "no_sanitize_coverage",
		"no_sanitize_thread", "no_sanitize_undefined", "no_split_stack", "no_stack_limit", "no_stack_protector", "noclone",
		"nocommon", "noinit", "noinline", "noipa", "nonnull", "nonstring", "noplt", "noreturn", "nothrow", "optimize",
		"patchable_function_entry", "persistent", "pure", "retain", "returns_nonnull", "returns_twice", "sentinel", "simd",
		"stack_protect", "symver", "tainted_args", "target", "target_clones", "tls_model", "transparent_union", "unavailable",
		"uninitialized", "unused", "used", "warn_if_not_aligned", "warn_unused_result", "warning", "zero_call_used_regs":
		return true
	}
	return AttributeMatters(name)
}

// isRefused reports whether an attribute is kept only to be refused where it is used.
func isRefused(name string) bool {
	return name == "scalar_storage_order" || name == "ms_struct" || name == "copy"
}

func (p *parser) startsAttribute(t token, at int) bool {
	return t.spelling == "__attribute__" || t.spelling == "[" && p.classify(p.after(at)).spelling == "["
}

// pastAttributes returns the first token from an index on that is no part of an
// attribute, and its index.
func (p *parser) pastAttributes(at int) (token, int) {
	for {
		t := p.classify(at)
		if !p.startsAttribute(t, at) {
			return t, at
		}
		if t.spelling != "[" {
			at = p.after(at)
		}
		at = p.after(p.closerOf(at))
	}
}

// attributes reads any attributes, of gcc's form or of C23's, and returns them
// after those of list, which it leaves alone.
func (p *parser) attributes(list Attributes) Attributes {
	list = slices.Clip(list)
	for p.startsAttribute(p.token, p.at) {
		open, closer := "[", "]"
		if p.accept("__attribute__") {
			open, closer = "(", ")"
		}
		p.expect(open)
		p.expect(open)
		for !p.is(closer) {
			if !p.accept(",") {
				list = p.attribute(list, open == "[")
			}
		}
		p.expect(closer)
		p.expect(closer)
	}
	return list
}

func (p *parser) attribute(list Attributes, isStandard bool) Attributes {
	name := func() string {
		if p.Kind != cpp.Identifier {
			p.unexpected("an attribute")
		}
		return strings.Trim(p.Text, "_")
	}
	isGNU := !isStandard
	if isStandard && p.peek().spelling == ":" {
		isGNU = name() == "gnu"
		p.next()
		p.expect(":")
		p.expect(":")
	}
	a := Attribute{Name: name()}
	matters := isGNU && AttributeMatters(a.Name)
	if matters || isRefused(a.Name) {
		a.Pos = p.here()
	}
	p.next()
	switch {
	case !p.is("("):
	case !matters || p.peek().spelling == ")":
		p.skipBrackets()
	default:
		p.next()
		switch {
		case a.Name == "mode":
			a.Text = name()
			p.next()
		case p.Kind == cpp.String:
			a.Text = p.stringText()
		default:
			a.Arg = p.assignment()
		}
		p.expect(")")
	}
	if a.Pos == 0 {
		return list
	}
	return append(list, a)
}

// stringText reads adjacent string literals, and returns their bytes.
func (p *parser) stringText() string {
	if p.Kind != cpp.String {
		p.unexpected("a string")
	}
	var text []byte
	for ; p.Kind == cpp.String; p.next() {
		for _, c := range cpp.Units(p.Text, 1) {
			text = append(text, byte(c))
		}
	}
	return string(text)
}
