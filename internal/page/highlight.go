package page

import (
	"strings"
	"time"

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

func highlight(lexer chroma.Lexer, text string, deadline time.Time) ([][]span, error) {
	tokens, err := tokenise(lexer, text, deadline)
	if err != nil {
		return nil, err
	}
	lines, line := [][]span{}, []span{}
	for _, token := range tokens {
		for part := range strings.Lines(token.Value) {
			part, endsLine := strings.CutSuffix(part, "\n")
			if part != "" {
				line = append(line, span{chroma.StandardTypes[token.Type], part})
			}
			if endsLine {
				lines, line = append(lines, line), []span{}
			}
		}
	}
	if len(line) > 0 {
		lines = append(lines, line)
	}
	return lines, nil
}

// tokenise makes one plain token of what is left at the deadline.
func tokenise(lexer chroma.Lexer, text string, deadline time.Time) ([]chroma.Token, error) {
	isLate := func() bool { return !deadline.IsZero() && time.Now().After(deadline) }
	var tokens []chroma.Token
	rest := strings.ToValidUTF8(text, "\uFFFD") // so that the tokens have the text's own bytes
	if !isLate() {
		// The default options would turn a stray carriage return into a line.
		next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, rest)
		if err != nil {
			return nil, err
		}
		for token := next(); token != chroma.EOF && !isLate(); token = next() {
			tokens, rest = append(tokens, token), rest[min(len(token.Value), len(rest)):]
		}
	}
	return append(tokens, chroma.Token{Type: chroma.Text, Value: rest}), nil
}
