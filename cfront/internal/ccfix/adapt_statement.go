package ccfix

import (
	"slices"
	"strconv"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// openStatement counts a statement that holds another. Each is a scope, and cc
// searches all the open scopes for every name.
func (a *adapter) openStatement(keyword string) {
	top := a.top()
	top.chain, a.weight = top.chain+statementWeight, a.weight+statementWeight
	if before := a.back(1); keyword == "do" {
		top.dos++
	} else if keyword == "while" && top.dos > 0 && (before == ";" || before == "}") {
		top.dos--
	}
}

// localLabels reads the rest of a __label__ declaration. cc does not keep such
// labels apart, so each gets a name of its own.
func (a *adapter) localLabels() {
	top := a.top()
	for ; len(a.in) > 0 && (a.in[0].Kind == cpp.Identifier || a.in[0].Is(",")); a.in = a.in[1:] {
		if top.labels == nil {
			top.labels = map[string]string{}
		}
		a.localLabelCount++
		top.labels[a.ahead(0)] = a.ahead(0) + "__" + strconv.Itoa(a.localLabelCount)
	}
}

// namesLabel reports whether the identifier that has just been read is a label.
func (a *adapter) namesLabel() bool {
	switch a.back(1) {
	case "goto":
		return true
	case "&&":
		before := a.back(2)
		return before == "return" || before == ")" && a.back(3) == "*" || slices.Contains([]string{"=", "(", ",", "{", "?", ":", "*", "-"}, before)
	case ";", "{", "}", ":", ")", "else":
		return a.ahead(0) == ":" && a.top().questions == 0
	}
	return false
}

func (a *adapter) labelName(name string) string {
	for _, l := range slices.Backward(a.levels) {
		if renamed, ok := l.labels[name]; ok {
			return renamed
		}
	}
	return name
}

// exposeAssociations has cc check all the types of a _Generic, and not only
// those up to the one that it picks: it puts "listedTypes((T){}, ...)," before
// the operand.
func (a *adapter) exposeAssociations(l level) {
	at := a.out[l.open]
	list := spelled(at, "(", listedTypes, "(", "0")
	for span := range slices.Chunk(l.types, 2) {
		list = slices.Concat(list, spelled(at, ",", "("), a.out[span[0]:span[1]], spelled(at, ")", "{", "}"))
	}
	end := l.open + 1
	for end < len(a.out) && !a.out[end].Is(",") {
		end = SkipBrackets(a.out, end) + 1
	}
	if a.copied += len(list); a.copied > cpp.MaxWork {
		a.fail(at, "_Generic nests too deeply")
	}
	a.out = slices.Insert(a.out, min(end, len(a.out)), spelled(at, ")")...)
	a.out = slices.Insert(a.out, l.open+1, append(list, spelled(at, ")", ",")...)...)
}

const listedTypes = "__lutra_listed_types"
