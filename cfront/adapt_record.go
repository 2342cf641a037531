package cfront

import "github.com/lutra/lutra/cfront/internal/cpp"

// recordTracker finds the members whose type is an incomplete struct or union.
// cc does not check for them, and overflows its stack on one that contains
// itself. This goes by names and ignores scopes.
type recordTracker struct {
	complete map[string]bool   // by tag
	aliases  map[string]string // the tags that typedefs named while they were incomplete
}

func (l *level) isRecord() bool { return l.keyword == "struct" || l.keyword == "union" }

func (r *recordTracker) openRecord(l *level) { delete(r.complete, l.tag) }

func (r *recordTracker) closeRecord(l *level) {
	if r.complete == nil {
		r.complete = map[string]bool{}
	}
	r.complete[l.tag] = true
}

// checkMembers looks at a declaration, which may be of members or a typedef.
func (a *adapter) checkMembers(l *level, declaration []cpp.Token) {
	isTypedef := len(declaration) > 0 && declaration[0].Text == "typedef"
	if !l.isRecord() && !isTypedef {
		return
	}
	tag, indirect := "", false
	for i := 0; i < len(declaration); i++ {
		t, next := declaration[i], ";"
		if i+1 < len(declaration) {
			next = declaration[i+1].Text
		}
		switch {
		case (t.Text == "struct" || t.Text == "union") && cpp.IsIdentifier(next) && next != "__attribute__":
			tag = next
			i++
		case t.Is("*") || t.Is(","):
			indirect = t.Is("*")
		case t.Is("{") || t.Is("[") || t.Is("(") && i > 0 && (indirect || declaration[i-1].Text == "__attribute__" || declaration[i-1].Text == "_Alignas"):
			i = skipBrackets(declaration, i)
		case t.Kind != cpp.Identifier || isQualifier(t.Text):
		case tag == "" && a.aliases[t.Text] != "" && next != ";" && next != "," && next != "[":
			tag = a.aliases[t.Text]
		case next == "(" && tag != "" && t.Text != "__attribute__":
			indirect = true // a function type
		case next == ";" || next == "," || next == "[" || next == ")" || next == "__attribute__":
			a.declared(t, tag, indirect, isTypedef)
		}
	}
}

func (a *adapter) declared(name cpp.Token, tag string, indirect, isTypedef bool) {
	switch {
	case tag == "" || indirect || a.complete[tag]:
		if isTypedef {
			delete(a.aliases, name.Text)
		}
	case !isTypedef:
		a.fail(name, "the member %s has an incomplete type", name.Text)
	case a.aliases == nil:
		a.aliases = map[string]string{name.Text: tag}
	default:
		a.aliases[name.Text] = tag
	}
}
