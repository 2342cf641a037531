package syntax

// keyword returns the usual spelling of a keyword, or "" for any other name. Those
// that some dialect leaves to programs, such as typeof, are not among them: see
// contextual.
func keyword(name string) string {
	switch name {
	case "auto", "break", "case", "char", "const", "continue", "default", "do", "double", "else", "enum", "extern",
		"float", "for", "goto", "if", "inline", "int", "long", "register", "restrict", "return", "short", "signed",
		"sizeof", "static", "struct", "switch", "typedef", "union", "unsigned", "void", "volatile", "while",
		"_Alignas", "_Alignof", "_Atomic", "_BitInt", "_Bool", "_Complex", "_Generic", "_Noreturn", "_Static_assert",
		"_Thread_local", "__auto_type", "__int128", "__label__":
		return name
	case "__alignof", "__alignof__":
		return "__alignof__"
	case "__asm", "__asm__":
		return "asm"
	case "__attribute", "__attribute__":
		return "__attribute__"
	case "__complex", "__complex__":
		return "_Complex"
	case "__const", "__const__":
		return "const"
	case "__imag", "__imag__":
		return "__imag__"
	case "__inline", "__inline__":
		return "inline"
	case "__int128__":
		return "__int128"
	case "__real", "__real__":
		return "__real__"
	case "__restrict", "__restrict__", "_Nonnull", "_Nullable", "_Null_unspecified", "__seg_fs", "__seg_gs":
		return "restrict"
	case "__signed", "__signed__":
		return "signed"
	case "__thread":
		return "_Thread_local"
	case "__typeof", "__typeof__":
		return "typeof"
	case "__typeof_unqual", "__typeof_unqual__":
		return "typeof_unqual"
	case "__volatile", "__volatile__":
		return "volatile"
	}
	return ""
}

// contextual returns the spelling of the token at an index, where a keyword may
// stand. The keywords of C23 and of GNU C that are plain names in other dialects
// count if nothing declares them and if the next token suits. So every dialect is
// read without being named.
func (p *parser) contextual(t token, at int) string {
	if t.word == nil || t.word.decl != nil {
		return t.spelling
	}
	var spelling string
	takesParentheses := true
	switch t.Text {
	case "asm", "typeof", "typeof_unqual":
		spelling = t.Text
	case "alignas":
		spelling = "_Alignas"
	case "alignof":
		spelling = "_Alignof"
	case "static_assert":
		spelling = "_Static_assert"
	case "thread_local":
		spelling, takesParentheses = "_Thread_local", false
	case "constexpr":
		spelling, takesParentheses = t.Text, false
	default:
		return ""
	}
	next := p.classify(p.after(at))
	isWord := next.word != nil || keyword(next.Text) != ""
	if takesParentheses && next.spelling == "(" || isWord && (!takesParentheses || spelling == "asm") {
		return spelling
	}
	return ""
}

// current is contextual for the current token.
func (p *parser) current() string { return p.contextual(p.token, p.at) }

// predeclaredType returns the type that a compiler knows by a name, or nil.
func predeclaredType(name string) *Specifiers {
	exotic := func(size uint8) *Specifiers { return &Specifiers{Kind: Exotic, Name: name, Size: size} }
	switch name {
	case "bool", "__CPROVER_bool":
		return &Specifiers{Kind: Bool}
	case "__CPROVER_size_t":
		return &Specifiers{Kind: Long, Unsigned: true}
	case "__CPROVER_ssize_t":
		return &Specifiers{Kind: Long}
	case "__int128_t":
		return &Specifiers{Kind: Int128}
	case "__uint128_t":
		return &Specifiers{Kind: Int128, Unsigned: true}
	case "_Float32":
		return &Specifiers{Kind: Float}
	case "_Float64", "_Float32x":
		return &Specifiers{Kind: Double}
	case "_Float64x", "__float80":
		return &Specifiers{Kind: LongDouble}
	case "_Float16", "__fp16", "__bf16":
		return exotic(2)
	case "_Decimal32":
		return exotic(4)
	case "_Decimal64":
		return exotic(8)
	case "_Decimal128", "_Float128":
		return exotic(16)
	case "__float128":
		return predeclaredType("_Float128")
	}
	return nil
}
