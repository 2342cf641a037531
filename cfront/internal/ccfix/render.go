package ccfix

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
)

// Render writes tokens as text in which cc finds them at their own lines, and
// at their own columns unless a macro has pushed them along. The files that
// isEmbedded picks keep their lines alone.
func Render(tokens []cpp.Token, files []string, isEmbedded func(name string) bool) []byte {
	const (
		mostBlankLines = 16
		mostIndent     = 256
		// cc cannot be cancelled, but it calls us at each pragma.
		betweenPragmas = 1 << 13
	)
	out := make([]byte, 0, 8*len(tokens)+256)
	file, line, lineStart := int32(-1), int32(0), 0
	indent := 0 // the columns of our own code are of no interest
	for i, t := range tokens {
		if t.Kind == cpp.Pragma {
			out, file = append(append(out, '\n'), t.Text...), -1
			continue
		}
		if i%betweenPragmas == betweenPragmas-1 {
			out, file = append(out, "\n#pragma lutra"...), -1
		}
		if t.File != file || t.Line < line || t.Line > line+mostBlankLines {
			out = strconv.AppendInt(append(out, "\n#line "...), int64(t.Line), 10)
			out = append(append(append(out, ` "`...), escapeName(files[t.File])...), "\"\n"...)
			file, line, lineStart = t.File, t.Line, len(out)
			if indent = mostIndent; isEmbedded(files[file]) {
				indent = 0
			}
		}
		for ; line < t.Line; line++ {
			out = append(out, '\n')
			lineStart = len(out)
		}
		if len(out) > lineStart && needsSpace(tokens[i-1], t) {
			out = append(out, ' ')
		}
		for len(out)-lineStart < min(int(t.Col)-1, indent) {
			out = append(out, ' ')
		}
		out = append(out, t.Text...)
	}
	return append(out, "\n\n"...)
}

// needsSpace reports whether two tokens might run together. cc's time goes by
// tokens, and to it a space is one.
func needsSpace(last, next cpp.Token) bool {
	const alone = "()[]{};,"
	if strings.Contains(alone, last.Text) || strings.Contains(alone, next.Text) {
		return false
	}
	isPair := func(a, b cpp.Token) bool { return a.Kind == cpp.Identifier && b.Kind == cpp.Punctuator }
	return !isPair(last, next) && !isPair(next, last)
}

// escapedName starts a file name that cannot be written in a #line as it is.
const escapedName = "<escaped>"

func escapeName(name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '?' || r == ':' }) {
		return escapedName + url.QueryEscape(name)
	}
	return name
}

// UnescapeName returns the file that cc knows by a name.
func UnescapeName(name string) string {
	if escaped, ok := strings.CutPrefix(name, escapedName); ok {
		name, _ = url.QueryUnescape(escaped) // it is what escapeName wrote
	}
	return name
}

// Position returns the place of a token.
func Position(files []string, t cpp.Token) icfg.Pos {
	return icfg.Pos{File: files[t.File], Line: t.Line, Col: t.Col}
}
