package ccfix

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// recordTracker finds the members whose type is an incomplete struct or union.
// cc does not check for them, and overflows its stack on one that contains
// itself. This goes by names and ignores scopes.
type recordTracker struct {
	complete  map[string]bool   // by tag
	mentioned map[string]bool   // the tags that have been used other than to define them
	aliases   map[string]string // the tags that typedefs named while they were incomplete
}

func (l *level) isRecord() bool { return l.keyword == "struct" || l.keyword == "union" }

func (r *recordTracker) openRecord(l *level) { delete(r.complete, l.tag) }

func (r *recordTracker) mention(tag string) {
	if r.mentioned == nil {
		r.mentioned = map[string]bool{}
	}
	r.mentioned[tag] = true
}

func (r *recordTracker) closeRecord(l *level) {
	if r.complete == nil {
		r.complete = map[string]bool{}
	}
	r.complete[l.tag] = true
}

// endDeclaration is called before the ";" of a declaration or a statement.
func (a *adapter) endDeclaration(l *level, end cpp.Token) {
	if declaration := a.out[l.start:]; !l.isRecord() || !declaresNoMember(declaration) {
		a.checkMembers(l, declaration)
		return
	}
	// cc would make a member of it. This keeps any type that it defines.
	a.out = slices.Insert(a.out, l.start, spelled(end, "_Static_assert", "(", "sizeof", "(")...)
	a.write(end, "*", ")", ",", `""`, ")")
}

// declaresNoMember reports whether a declaration within a struct is only
// specifiers, and not those of an anonymous struct or union.
func declaresNoMember(tokens []cpp.Token) bool {
	hasType, afterKeyword, anonymous := false, false, false
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.Text == "__attribute__" || t.Text == "_Alignas" || isTypeof(t.Text):
			hasType = hasType || isTypeof(t.Text)
			i = SkipBrackets(tokens, min(i+1, len(tokens)-1))
		case isTagKeyword(t.Text):
			hasType, afterKeyword, anonymous = true, true, t.Text != "enum"
		case t.Is("{"):
			i, afterKeyword = SkipBrackets(tokens, i), false
		case t.Kind != cpp.Identifier || t.Text == "_Static_assert":
			return false
		case isQualifier(t.Text) || t.Text == "_Atomic":
		case afterKeyword:
			afterKeyword, anonymous = false, false
		case hasType && !isKeyword(t.Text) && t.Text != "__int128" && t.Text != "_Complex":
			return false
		default:
			hasType = true
		}
	}
	return !anonymous
}

// checkMembers looks at a declaration, which may be of members or a typedef.
func (a *adapter) checkMembers(l *level, declaration []cpp.Token) {
	isTypedef := slices.ContainsFunc(declaration[:min(len(declaration), 4)], func(t cpp.Token) bool { return t.Text == "typedef" })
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
		case isTypeof(t.Text) && next == "(" && l.isRecord() && a.mentioned[l.tag] && mayBeRecordValue(declaration[i+1:]):
			a.fail(t, "a member of this type is not supported in a struct that may be that type; name the type")
		case t.Is("*") || t.Is(","):
			indirect = t.Is("*")
		case t.Is("{") || t.Is("[") || t.Is("(") && i > 0 && (indirect || declaration[i-1].Text == "__attribute__" || declaration[i-1].Text == "_Alignas"):
			i = SkipBrackets(declaration, i)
		case t.Kind != cpp.Identifier || isQualifier(t.Text) || t.Text == "typedef":
		case tag == "" && a.aliases[t.Text] != "" && next != ";" && next != "," && next != "[":
			tag = a.aliases[t.Text]
		case next == "(" && tag != "" && t.Text != "__attribute__":
			indirect = true // a function type
		case next == ";" || next == "," || next == "[" || next == ")" || next == "__attribute__":
			a.declared(t, tag, indirect, isTypedef)
		}
	}
}

// mayBeRecordValue is given what follows typeof in the declaration of a member.
// It reports whether the operand reads through a pointer and the member is no pointer.
func mayBeRecordValue(tokens []cpp.Token) bool {
	end := SkipBrackets(tokens, 0)
	operand := slices.IndexFunc(tokens[:end], func(t cpp.Token) bool { return !t.Is("(") })
	if operand < 0 || end+1 < len(tokens) && tokens[end+1].Is("*") {
		return false
	}
	return tokens[operand].Is("*") || tokens[end-1].Is("]") && !isKeyword(tokens[operand].Text)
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
	for i := l.open + 1; i < len(a.out); i = SkipBrackets(a.out, i) + 1 {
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

// PackMark is the attribute that a struct gets under #pragma pack.
const PackMark = "lutra_pack"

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
