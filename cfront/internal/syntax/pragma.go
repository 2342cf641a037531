package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// pragmas is the state that pragmas set.
type pragmas struct {
	pack         int64 // the greatest alignment of a member, or 0
	savedPacks   []savedPack
	visibilities []string // innermost last
}

type savedPack struct {
	name string
	pack int64
}

func (p *parser) pragma(t *cpp.Token) {
	words := strings.FieldsFunc(strings.TrimPrefix(t.Text, "#pragma"), func(r rune) bool { return strings.ContainsRune("(), ", r) })
	switch {
	case words[0] == "pack":
		p.pragmaPack(t, words[1:])
	case len(words) == 4 && words[2] == "push": // GCC visibility push(name)
		p.visibilities = append(p.visibilities, words[3])
	case len(p.visibilities) > 0:
		p.visibilities = p.visibilities[:len(p.visibilities)-1]
	}
}

func (p *parser) pragmaPack(t *cpp.Token, words []string) {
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
			failAt(p.positionOf(t), "%s is not supported", t.Text)
		}
	}
	if action == "push" {
		p.savedPacks = append(p.savedPacks, savedPack{name, p.pack})
	}
	for done := action != "pop"; !done && len(p.savedPacks) > 0; {
		last := p.savedPacks[len(p.savedPacks)-1]
		p.pack, p.savedPacks, done = last.pack, p.savedPacks[:len(p.savedPacks)-1], name == "" || name == last.name
	}
	if limit != "" || action == "" {
		p.pack, _ = strconv.ParseInt(limit, 10, 64) // an empty one gives 0
	}
}

func (p *pragmas) visibility() string {
	if len(p.visibilities) == 0 {
		return ""
	}
	return p.visibilities[len(p.visibilities)-1]
}
