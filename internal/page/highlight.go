package page

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// span is a CSS class and the text that has it.
type span [2]string

// newLexer returns a lexer for C. Chroma's own is in a package that reads the
// definitions of every language as the process starts, which takes longer than
// many whole runs.
func newLexer() (chroma.Lexer, error) {
	keywords := func(words string) string { return chroma.Words(`\b`, `\b`, strings.Fields(words)...) }
	lexer, err := chroma.NewLexer(&chroma.Config{Name: "C", EnsureNL: true}, func() chroma.Rules {
		return chroma.Rules{"root": {
			{Pattern: `^[ \t]*#[ \t]*(include[ \t]*<[^>\n]*>|\w+)`, Type: chroma.CommentPreproc},
			{Pattern: `\n|[ \t]+`, Type: chroma.Text},
			{Pattern: `//(\\\n|[^\n])*|/\*[\s\S]*?(\*/|\z)`, Type: chroma.Comment},
			{Pattern: `"(\\[\s\S]|[^"\\\n])*"|'(\\.|[^'\\\n])*'`, Type: chroma.LiteralString},
			{Pattern: `\.?\d([eEpP][+-]|[\w.])*`, Type: chroma.LiteralNumber},
			{Pattern: keywords(`break case const continue default do else enum extern for goto if inline register
				restrict return sizeof static struct switch typedef union volatile while`), Type: chroma.Keyword},
			{Pattern: keywords(`_Bool bool char double float int long short signed unsigned void`) + `|\w+_t\b`, Type: chroma.KeywordType},
			{Pattern: `\w+|.`, Type: chroma.Text},
		}}
	})
	if err != nil {
		return nil, err
	}
	return chroma.Coalesce(lexer), nil
}

func highlight(lexer chroma.Lexer, text string) ([][]span, error) {
	// The default options would turn a stray carriage return into a line.
	tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, text)
	if err != nil {
		return nil, err
	}
	lines := [][]span{}
	for _, tokens := range chroma.SplitTokensIntoLines(tokens) {
		line := []span{}
		for _, token := range tokens {
			if text := strings.TrimSuffix(token.Value, "\n"); text != "" {
				line = append(line, span{chroma.StandardTypes[token.Type], text})
			}
		}
		lines = append(lines, line)
	}
	return lines, nil
}
