package ccflags

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// MicrosoftMark is the flag that says that the others were cl.exe's. It is clang's own.
const MicrosoftMark = "--driver-mode=cl"

// splitWindows cuts a command into words as Microsoft's C library does: a backslash is
// special only in a run of them that ends at a double quote.
func splitWindows(command string) ([]string, error) {
	var words []string
	var word strings.Builder
	started, quoted := false, false
	for i := 0; i < len(command); i++ {
		c := command[i]
		switch {
		case c == '\\':
			count := len(command[i:]) - len(strings.TrimLeft(command[i:], `\`))
			if strings.HasPrefix(command[i+count:], `"`) {
				word.WriteString(strings.Repeat(`\`, count/2) + strings.Repeat(`"`, count%2))
				count += count % 2
			} else {
				word.WriteString(command[i : i+count])
			}
			i += count - 1
		case c == '"' && quoted && strings.HasPrefix(command[i+1:], `"`):
			word.WriteByte(c)
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && strings.IndexByte(" \t\r\n", c) >= 0:
			if started {
				words = append(words, word.String())
			}
			word.Reset()
			started = false
			continue
		default:
			word.WriteByte(c)
		}
		started = true
	}
	if started {
		words = append(words, word.String())
	}
	return words, nil
}

// harmlessMicrosoft matches cl.exe's flags for warnings, output files, debugging and code generation.
var harmlessMicrosoft = regexp.MustCompile(`^(c|nologo|[Ww].*|O.*|G.*|EH.*|F[AadeimopRrSC].*|Z[i7IHlo].*|Zf|Zm\d*|M[DTP].*|RTC.*|Y[cu-].*|LDd?|utf-8|bigobj|sdl-?|` +
	`showIncludes.*|permissive-?|fp:precise|Zc:(inline|forScope|wchar_t|preprocessor|__cplusplus)|` +
	`(external:W|external:anglebrackets|diagnostics:|errorReport:|guard:|analyze|source-charset:|favor:|Q).*)$`)

// fromMicrosoft translates cl.exe's arguments into gcc's. A flag that has no counterpart comes
// out with a "-" before it, and is then reported as unknown.
func fromMicrosoft(words []string, dir string) ([]string, error) {
	words, err := expandFiles(words, dir, splitWindows)
	if err != nil {
		return nil, err
	}
	valued := [][2]string{{"external:I", "-isystem"}, {"imsvc", "-isystem"}, {"FI", "-include"}, {"I", "-I"}, {"D", "-D"}, {"U", "-U"}}
	plain := map[string]string{"J": "-funsigned-char", "X": "-nostdinc", "TC": "-xc", "TP": "-xc++", "Zp": "-fpack-struct=1", "Za": "-std=c89",
		"std:c11": "-std=gnu11", "std:c17": "-std=gnu17", "std:clatest": "-std=gnu2x", "openmp": "-fopenmp", "MDd": "-D_DEBUG", "MTd": "-D_DEBUG"}
	out := []string{MicrosoftMark}
	for i := 0; i < len(words) && words[i] != "/link" && words[i] != "--"; i++ {
		word := words[i]
		if !strings.HasPrefix(word, "/") && !strings.HasPrefix(word, "-") || strings.HasSuffix(word, ".c") && !strings.Contains(word, "=") {
			continue // a file
		}
		name := word[1:]
		at := slices.IndexFunc(valued, func(pair [2]string) bool { return strings.HasPrefix(name, pair[0]) })
		switch {
		case at >= 0:
			value := name[len(valued[at][0]):]
			if value == "" && i+1 == len(words) {
				return nil, fmt.Errorf("%s needs a value", word)
			} else if value == "" {
				i++
				value = words[i]
			}
			out = append(out, valued[at][1], microsoftValue(valued[at][1], value))
		case plain[name] != "":
			out = append(out, plain[name])
		case strings.HasPrefix(name, "Zp"):
			out = append(out, "-fpack-struct="+name[len("Zp"):])
		case strings.HasPrefix(name, "clang:"):
			out = append(out, name[len("clang:"):])
		case passesOn(word) && i+1 < len(words):
			i++
			out = append(out, word, words[i])
		case !harmlessMicrosoft.MatchString(name):
			out = append(out, "-"+name)
		}
	}
	return out, nil
}

func microsoftValue(flag, value string) string {
	switch {
	case flag == "-D" && !strings.Contains(value, "="):
		return strings.Replace(value, "#", "=", 1)
	case flag == "-D":
		return value
	}
	return strings.ReplaceAll(value, `\`, "/")
}
