package ccflags

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Carrier names the flag, of Lutra's own, whose value is one word for the compiler.
const Carrier = "cflag"

// Divert rewrites each word of a compiler's flag among args as --cflag=WORD, so that people
// can paste such flags among those of own. A flag of own keeps its meaning, so -o and -w are
// not the compiler's where own has them.
func Divert(args []string, own *pflag.FlagSet) []string {
	if own.Lookup(Carrier) == nil {
		return args
	}
	var out []string
	for len(args) > 0 && args[0] != "--" {
		length := compilerWords(args, own)
		for _, word := range args[:length] {
			out = append(out, "--"+Carrier+"="+word)
		}
		if length == 0 {
			length = min(ownWords(args[0], own), len(args))
			out = append(out, args[:length]...)
		}
		args = args[length:]
	}
	return append(out, args...)
}

// ownWords returns 2 if a word is a flag of own whose value is the next word, and otherwise 1.
func ownWords(word string, own *pflag.FlagSet) int {
	var flag *pflag.Flag
	if name, isLong := strings.CutPrefix(word, "--"); isLong {
		flag = own.Lookup(name)
	} else if letters, isShort := strings.CutPrefix(word, "-"); isShort {
		for i := range len(letters) {
			if flag = own.ShorthandLookup(letters[i : i+1]); flag == nil || flag.NoOptDefVal == "" && i+1 < len(letters) {
				return 1
			}
		}
	}
	if flag != nil && flag.NoOptDefVal == "" {
		return 2
	}
	return 1
}

// compilerWords returns how many words at the start of args are one flag of a compiler, or 0.
func compilerWords(args []string, own *pflag.FlagSet) int {
	word := args[0]
	if strings.HasPrefix(word, "@") {
		if _, err := os.Stat(word); err != nil { // or else it is a source file with an odd name
			return 1
		}
	}
	if len(word) < 2 || word[0] != '-' {
		return 0
	}
	// With one dash, the name of a long flag is a slip, and is left to be refused.
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	isOwn := own.Lookup(name) != nil && word != "-include" || word[1] != '-' && own.ShorthandLookup(word[1:2]) != nil
	f, length, _ := next(args) // a missing value is for Split to report
	isKnown := takesValue(f.Name) || passesOn(f.Name) || isHarmless(f.Name) || new(Options).take(f) ||
		slices.ContainsFunc([]string{"-f", "-m"}, func(prefix string) bool { return strings.HasPrefix(f.Name, prefix) })
	switch {
	case isOwn || !isKnown:
		return 0
	case passesOn(f.Name):
		return min(2, len(args))
	}
	return length
}
