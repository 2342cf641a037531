package ccfix

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// AttributeMatters reports whether an attribute changes what a program does.
// The others are dropped, since cc rejects many of the places where they go.
func AttributeMatters(name string) bool {
	switch strings.Trim(name, "_") {
	case "aligned", "packed", "mode", "vector_size", "alias", "weak", "weakref", "constructor", "destructor",
		"cleanup", "gnu_inline", "section", "ifunc":
		return true
	}
	return false
}

// takeBrackets reads from a bracket through the one that closes it.
func (a *adapter) takeBrackets() []cpp.Token {
	if len(a.in) == 0 {
		return nil
	}
	tokens := a.in[:SkipBrackets(a.in, 0)+1]
	a.in = a.in[len(tokens):]
	return tokens
}

// attributesAhead returns how many of the next tokens are gcc's attributes.
func (a *adapter) attributesAhead() (length int) {
	for strings.HasPrefix(a.ahead(length), "__attribute") && length+1 < len(a.in) {
		length = SkipBrackets(a.in, length+1) + 1
	}
	return length
}

func (a *adapter) gnuAttributes(t cpp.Token) {
	list := a.takeBrackets()
	if n := len(list); n < 4 || !list[0].Is("(") || !list[1].Is("(") || SkipBrackets(list, 1) != n-2 || !list[n-1].Is(")") {
		a.fail(t, "an attribute needs two pairs of parentheses")
		return
	}
	start := len(a.out)
	a.attributes(t, list[2:len(list)-2])
	if top := a.top(); top.isRecord() && len(a.out) > start {
		a.placeMemberAttributes(t, a.out[top.start:], start-top.start)
	}
}

// placeMemberAttributes is given a declaration of members that ends, from an
// index on, in attributes. cc drops those after a bit-field, so they move to the
// front. Those of one member among several it drops or gives to all.
func (a *adapter) placeMemberAttributes(t cpp.Token, declaration []cpp.Token, index int) {
	isBitField, several := false, a.ahead(a.attributesAhead()) == ","
	for i := 0; i < index; i = SkipBrackets(declaration, i) + 1 {
		isBitField, several = isBitField || declaration[i].Is(":"), several || declaration[i].Is(",")
	}
	if several {
		a.fail(t, "an attribute of one of several members is not supported; declare that member on its own")
	} else if isBitField {
		copy(declaration, slices.Concat(declaration[index:], declaration[:index]))
	}
}

// standardAttributes reads "[[...]]", of which t is the first bracket.
func (a *adapter) standardAttributes(t cpp.Token) {
	list := a.takeBrackets()
	if len(list) < 2 || a.ahead(0) != "]" {
		a.fail(t, "this [[ is never closed")
		return
	}
	a.in = a.in[1:]
	a.attributes(t, slices.DeleteFunc(list[1:len(list)-1], func(t cpp.Token) bool { return t.Is(":") || strings.Trim(t.Text, "_") == "gnu" }))
}

// attributes writes those of a list that matter, each in a form that cc reads rightly.
func (a *adapter) attributes(at cpp.Token, list []cpp.Token) {
	for len(list) > 0 && a.err == nil {
		end := 1
		if len(list) > 1 && list[1].Is("(") {
			end = SkipBrackets(list, 1) + 1
		}
		name, args := strings.Trim(list[0].Text, "_"), list[1:end]
		list = list[end:]
		switch {
		case name == "scalar_storage_order" || name == "ms_struct" || name == "copy":
			a.fail(at, "the attribute %s is not supported", name)
		case !AttributeMatters(name):
			continue
		case name == "aligned" && len(args) <= 2:
			args = spelled(at, "(", "16", ")")
		case name == "mode" && len(args) == 3:
			args = spelled(at, "(", strconv.Quote(strings.Trim(args[1].Text, "_")), ")")
		}
		a.write(at, "__attribute__", "(", "(", name)
		// The arguments are read as any other tokens are.
		rest, depth := a.in, len(a.levels)
		for a.in = args; len(a.in) > 0 && a.err == nil; {
			t := a.in[0]
			a.in = a.in[1:]
			a.token(t)
			if a.weight+len(args) > maxChain || len(a.levels) < depth {
				a.fail(t, "the argument of an attribute is malformed or too long")
			}
		}
		a.in = rest
		a.write(at, ")", ")")
	}
}

// skipAttributesBack returns the index of the last token, up to at, that is no
// part of an attribute.
func skipAttributesBack(tokens []cpp.Token, at int) int {
	for at > 0 && tokens[at].Is(")") && tokens[at-1].Is(")") {
		open := at
		for depth := 1; depth > 0 && open > 0 && at-open < 256; {
			if open--; tokens[open].Is(")") {
				depth++
			} else if tokens[open].Is("(") {
				depth--
			}
		}
		if open == 0 || tokens[open-1].Text != "__attribute__" {
			break
		}
		at = open - 2
	}
	return at
}

func hasPacked(tokens []cpp.Token) bool {
	return slices.ContainsFunc(tokens, func(t cpp.Token) bool { return strings.Trim(t.Text, "_") == "packed" })
}

// takeEnumAttributes removes the attributes after the "enum" at an index, where
// cc allows none.
func takeEnumAttributes(tokens []cpp.Token, enum int) (packed bool, rest []cpp.Token) {
	end := enum + 1
	for end < len(tokens) && tokens[end].Text == "__attribute__" {
		end = SkipBrackets(tokens, end+1) + 1
	}
	return hasPacked(tokens[enum:end]), slices.Delete(tokens, enum+1, end)
}

// PackedMark starts the name of an enumerator that is added to a packed enum.
// cc's types keep no other trace of the attribute.
const PackedMark = "__lutra_packed_"

// markPacked is called at the closing brace of an enum.
func (a *adapter) markPacked(l level, t cpp.Token) {
	if l.packed || hasPacked(a.in[:a.attributesAhead()]) {
		if a.back(1) != "," {
			a.write(t, ",")
		}
		a.write(t, PackedMark+strconv.Itoa(len(a.out)), "=", "0")
	}
}
