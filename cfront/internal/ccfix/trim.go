package ccfix

import "github.com/lutra/lutra/cfront/internal/cpp"

// Trim drops the declarations of system headers that nothing refers to. They
// are most of a typical unit, and parsing is most of the time of a load. It
// goes by names alone, and keeps a declaration whenever in doubt. It also
// returns the functions that the dropped declarations name.
func Trim(tokens []cpp.Token, files []string, isSystemHeader func(name string) bool) (kept []cpp.Token, dropped []string) {
	system := make([]bool, len(files))
	for i, name := range files {
		system[i] = isSystemHeader(name)
	}
	var declarations []topLevel
	t := trimmer{declaring: map[string][]int{}}
	for rest := tokens; len(rest) > 0; {
		d := topLevel{tokens: rest[:DeclarationLength(rest)]}
		rest = rest[len(d.tokens):]
		for _, token := range d.tokens {
			d.kept = d.kept || !system[token.File] || token.Kind == cpp.Pragma || token.Text == "constructor" || token.Text == "destructor"
		}
		if d.kept = d.kept || isExternalDefinition(d.tokens); !d.kept {
			d.functions = t.index(d.tokens, len(declarations))
		}
		declarations = append(declarations, d)
	}
	var work []int
	for i, d := range declarations {
		if d.kept {
			work = append(work, i)
		}
	}
	for ; len(work) > 0 && len(t.declaring) > 0; work = work[1:] {
		for _, token := range declarations[work[0]].tokens {
			if token.Kind != cpp.Identifier {
				continue
			}
			if list, ok := t.declaring[token.Text]; ok {
				for _, i := range list {
					if !declarations[i].kept {
						declarations[i].kept, work = true, append(work, i)
					}
				}
				delete(t.declaring, token.Text)
			}
		}
	}
	kept = tokens[:0]
	for _, d := range declarations {
		if d.kept {
			kept = append(kept, d.tokens...)
		} else {
			dropped = append(dropped, d.functions...)
		}
	}
	return kept, dropped
}

// isExternalDefinition recognises what another unit may need of a library that
// is all in a header.
func isExternalDefinition(tokens []cpp.Token) bool {
	for i := 0; i < len(tokens); i = SkipBrackets(tokens, i) + 1 {
		switch tokens[i].Text {
		case "static", "typedef", "inline", "__inline", "__inline__":
			return false
		case "=":
			return true
		}
	}
	return tokens[len(tokens)-1].Is("}")
}

type topLevel struct {
	tokens    []cpp.Token
	functions []string
	kept      bool
}

// DeclarationLength finds the end of a declaration or of a function's body.
func DeclarationLength(tokens []cpp.Token) int {
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Is(";") || tokens[i].Kind == cpp.Pragma && i == 0 {
			return i + 1
		}
		isBody := false
		if tokens[i].Is("{") && i > 0 {
			before := max(skipAttributesBack(tokens, i-1), 0)
			isBody = tokens[before].Is(")")
		}
		if i = SkipBrackets(tokens, i); isBody || tokens[0].Is("{") {
			return i + 1
		}
	}
	return len(tokens)
}

type trimmer struct {
	declaring map[string][]int // the declarations that may declare each name
}

// index notes the names that a declaration may declare, and returns those that
// seem to be of functions.
func (t *trimmer) index(tokens []cpp.Token, number int) (functions []string) {
	note := func(name string) { t.declaring[name] = append(t.declaring[name], number) }
	text := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i].Text
	}
	// Up to here lie the members of a struct, or the parameters of a function.
	inner, enumEnd := -1, -1
	for i, token := range tokens {
		switch next := text(i + 1); {
		case token.Is("{") && (text(i-1) == "enum" || text(i-2) == "enum" || text(1) == "enum" && i > inner):
			enumEnd = SkipBrackets(tokens, i)
		case i > inner && (token.Is("{") || token.Is("[") || token.Is("(") && next != "*" && next != "(" && (text(i+2) != ")" || text(i+3) != "(") || text(i-1) == "__attribute__"):
			inner = SkipBrackets(tokens, i)
		case token.Kind != cpp.Identifier || isKeyword(token.Text):
		case i < enumEnd:
			note(token.Text)
		case isTagKeyword(text(i-1)) || text(i-1) == ")" && next == "{":
			if next == "{" || next == ";" || next == ":" || text(0) == "typedef" && i > inner {
				note(token.Text)
			}
		case i > inner && next != "*" && (tokens[min(i+1, len(tokens)-1)].Kind != cpp.Identifier || isAnnotation(next)):
			if note(token.Text); next == "(" && text(i+2) != "*" && text(0) != "typedef" {
				functions = append(functions, token.Text)
			}
		}
	}
	return functions
}

func isAnnotation(word string) bool {
	return word == "__attribute__" || word == "__asm__" || word == "__asm" || word == "asm"
}

// isKeyword knows the keywords that may come where the name in a declaration does.
func isKeyword(word string) bool {
	switch word {
	case "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool",
		"struct", "union", "enum", "sizeof", "_Static_assert", "_Alignas", "_Atomic":
		return true
	}
	return isQualifier(word) || isTypeof(word) || isAnnotation(word)
}
