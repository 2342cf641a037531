package cfront

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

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

// hideResultParameters is called after the last list of "T (*f(int a))(int b)".
// If a body follows, cc would take b for a parameter of f. This renames it.
func (a *adapter) hideResultParameters(l level) {
	if a.ahead(0) != "{" {
		return
	}
	hasType := false
	for i := l.open + 1; i < len(a.out); i = skipBrackets(a.out, i) + 1 {
		t := &a.out[i]
		switch {
		case t.Is(","):
			hasType = false
		case t.Kind != cpp.Identifier || isQualifier(t.Text) || isTagKeyword(t.Text) || t.Text == "register":
		case hasType && !isKeyword(t.Text) && !strings.HasPrefix(t.Text, "_") && (i+1 == len(a.out) || a.out[i+1].Is(",")):
			t.Text = "__lutra_result_" + t.Text
		default:
			hasType = true
		}
	}
}

type savedPack struct{ name, pack string }

// pragmaPack follows a #pragma pack.
func (a *adapter) pragmaPack(t cpp.Token) {
	words := strings.FieldsFunc(strings.TrimPrefix(t.Text, "#pragma pack"), func(r rune) bool { return strings.ContainsRune("(), ", r) })
	action, name, limit := "", "", ""
	for i, word := range words {
		switch {
		case i == 0 && (word == "push" || word == "pop"):
			action = word
		case cpp.IsIdentifier(word) && action != "":
			name = word
		case slices.Contains([]string{"0", "1", "2", "4", "8", "16"}, word):
			limit = word
		default:
			a.fail(t, "%s is not supported", t.Text)
		}
	}
	if action == "push" {
		a.savedPacks = append(a.savedPacks, savedPack{name, a.pack})
	}
	for done := action != "pop"; !done && len(a.savedPacks) > 0; {
		last := a.savedPacks[len(a.savedPacks)-1]
		a.pack, a.savedPacks, done = last.pack, a.savedPacks[:len(a.savedPacks)-1], name == "" || name == last.name
	}
	if limit != "" || action == "" {
		a.pack = strings.TrimPrefix(limit, "0")
	}
}
