package ccfix

import "github.com/lutra/lutra/cfront/internal/cpp"

// SkipBrackets returns the index of the bracket that closes the one at i, or i
// if none opens there.
func SkipBrackets(tokens []cpp.Token, i int) int {
	for depth := 0; ; i++ {
		if tokens[i].Kind == cpp.Punctuator {
			switch tokens[i].Text {
			case "(", "[", "{":
				depth++
			case ")", "]", "}":
				depth--
			}
		}
		if depth <= 0 || i == len(tokens)-1 {
			return i
		}
	}
}

func isTagKeyword(word string) bool { return word == "struct" || word == "union" || word == "enum" }
func isTypeof(word string) bool {
	return word == "typeof" || word == "__typeof__" || word == "__typeof"
}

func isQualifier(word string) bool {
	switch word {
	case "const", "volatile", "restrict", "__const", "__const__", "__volatile", "__volatile__", "__restrict", "__restrict__":
		return true
	}
	return false
}
