// Package ccflags reads a C compiler's command line, in gcc's and clang's syntax or in cl.exe's.
//
// [Split] finds the flags among the words and gives each one spelling. [Read] works out what
// they mean for a unit. A flag is either understood, on a list of harmless ones, or reported.
package ccflags

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/lutra/lutra/internal/source"
)

// Flag is one flag in gcc's usual spelling. Only one that may take its value from the next
// word, such as -I, has a Value: the Name of -std=c99 is all of that.
type Flag struct{ Name, Value string }

// Words spells flags as a command line.
func Words(flags []Flag) []string {
	var words []string
	for _, f := range flags {
		switch {
		case f.Name == "--sysroot" || f.Name == "--target":
			words = append(words, f.Name+"="+f.Value)
		case takesValue(f.Name):
			words = append(words, f.Name, f.Value)
		default:
			words = append(words, f.Name)
		}
	}
	return words
}

// joinable lists the flags whose value is the rest of the word or else the next word. Of two
// that start alike, the longer comes first.
func joinable() []string {
	return []string{"-I", "-D", "-U", "-iquote", "-isystem", "-idirafter", "-include", "-imacros", "-isysroot", "-iprefix",
		"-iwithprefixbefore", "-iwithprefix", "-imultilib", "-imultiarch", "-x", "-o", "-MF", "-MT", "-MQ", "-MJ", "-L", "-l", "-B", "-T"}
}

// takesValue reports whether a word is a flag that takes the next word as its value.
func takesValue(word string) bool {
	return slices.Contains(joinable(), word) || slices.Contains([]string{"--sysroot", "--target", "-include-pch", "-Xlinker", "-Xassembler",
		"-Xanalyzer", "-mllvm", "--param", "-arch", "-u", "-z", "-e", "-aux-info", "-dumpbase", "-dumpbase-ext", "-dumpdir", "-specs",
		"--serialize-diagnostics", "-load", "-plugin", "-add-plugin", "-ivfsoverlay", "-resource-dir", "--gcc-toolchain"}, word)
}

// shortForm returns the usual spelling of a long flag, or "". One that ends in "=" is joined to its value.
func shortForm(long string) string {
	return map[string]string{
		"--include-directory": "-I", "--include-directory-after": "-idirafter", "--include": "-include", "--imacros": "-imacros",
		"--define-macro": "-D", "--undefine-macro": "-U", "--include-prefix": "-iprefix", "--include-with-prefix": "-iwithprefix",
		"--include-with-prefix-after": "-iwithprefix", "--include-with-prefix-before": "-iwithprefixbefore", "--language": "-x",
		"--output": "-o", "--specs": "-specs", "--sysroot": "--sysroot", "--target": "--target", "-target": "--target", "--param": "--param",
		"--gcc-toolchain": "--gcc-toolchain", "-specs": "-specs", "--std": "-std=", "--machine": "-m=", "--ansi": "-ansi", "--optimize": "-O",
		"--no-standard-includes": "-nostdinc", "--trigraphs": "-trigraphs", "--compile": "-c", "--debug": "-g", "--pipe": "-pipe",
		"--pedantic": "-pedantic", "--pedantic-errors": "-pedantic-errors", "--all-warnings": "-Wall", "--extra-warnings": "-Wextra",
		"--no-warnings": "-w", "--verbose": "-v", "--signed-char": "-fsigned-char", "--unsigned-char": "-funsigned-char",
		"--short-enums": "-fshort-enums", "-EB": "-mbig-endian", "-EL": "-mlittle-endian",
	}[long]
}

// next reads the flag that words start with, and returns how many words it has. The flag has
// no name if the first word is none, as the name of a file is not.
func next(words []string) (f Flag, length int, err error) {
	word := words[0]
	if !strings.HasPrefix(word, "-") || word == "-" {
		return Flag{}, 1, nil
	}
	name, value, joined := strings.Cut(word, "=")
	if short := shortForm(name); short != "" {
		f = Flag{short, value}
	} else {
		f, joined = Flag{Name: word}, false
		if i := slices.IndexFunc(joinable(), func(name string) bool { return strings.HasPrefix(word, name) }); i >= 0 && !takesValue(word) {
			f, joined = Flag{joinable()[i], word[len(joinable()[i]):]}, true
		}
	}
	length = 1
	isGlued := f.Name != word && strings.HasSuffix(f.Name, "=")
	if !joined && (takesValue(f.Name) || isGlued) {
		if len(words) == 1 {
			return f, 1, fmt.Errorf("%s needs a value", word)
		}
		f.Value, length = words[1], 2
	}
	if !takesValue(f.Name) {
		f = Flag{Name: strings.Replace(f.Name, "-m=", "-m", 1) + f.Value}
	}
	return f, length, nil
}

// Split returns the flags of a command line that was run in dir, and leaves out its other
// words. It reads response files, and unwraps what -Wp, -Xpreprocessor and -Xclang pass on.
func Split(words []string, dir string) ([]Flag, error) {
	words, err := expandFiles(words, dir, shlex.Split)
	if err != nil {
		return nil, err
	}
	var flags []Flag
	var passed []string // these come after the others, as they do on the compiler proper's command line
	for len(words) > 0 {
		f, length, err := next(words)
		switch list, isList := strings.CutPrefix(f.Name, "-Wp,"); {
		case err != nil:
			return nil, err
		case isList:
			passed = append(passed, strings.Split(list, ",")...)
		case passesOn(f.Name) && len(words) > 1:
			passed, length = append(passed, words[1]), 2
		case f.Name != "":
			flags = append(flags, f)
		}
		words = words[length:]
	}
	for len(passed) > 0 {
		f, length, err := next(passed)
		if err != nil {
			return nil, err
		}
		if passed = passed[length:]; f.Name != "" {
			flags = append(flags, f)
		}
	}
	return flags, nil
}

func passesOn(flag string) bool { return flag == "-Xclang" || flag == "-Xpreprocessor" }

// expandFiles replaces each word "@file" by the words in that file.
func expandFiles(words []string, dir string, split func(string) ([]string, error)) ([]string, error) {
	const mostFiles = 100
	words = slices.Clone(words)
	for i, files := 0, 0; i < len(words); {
		name, isFile := strings.CutPrefix(words[i], "@")
		if !isFile {
			i++
			continue
		}
		if files++; files > mostFiles {
			return nil, fmt.Errorf("%s: there are more than %d response files; does one name itself?", words[i], mostFiles)
		}
		inner, err := readWords(source.Join(dir, name), split)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", words[i], err)
		}
		words = slices.Replace(words, i, i+1, inner...)
	}
	return words, nil
}

func readWords(path string, split func(string) ([]string, error)) ([]string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := source.Decode(raw)
	if err != nil {
		return nil, err
	}
	return split(string(text))
}

// Within returns flags that were given in dir, with their paths resolved.
func Within(dir string, flags []Flag) []Flag {
	flags = slices.Clone(flags)
	for i, f := range flags {
		path := source.Join(dir, f.Value)
		switch _, inSysroot := cutSysroot(f.Value); f.Name {
		case "-I", "-iquote", "-isystem", "-idirafter", "--sysroot", "-isysroot":
			if !inSysroot && f != (Flag{"-I", "-"}) {
				flags[i].Value = path
			}
		case "-iprefix":
			if strings.HasSuffix(f.Value, "/") && !strings.HasSuffix(path, "/") {
				path += "/"
			}
			flags[i].Value = path
		case "-include", "-imacros": // one that is not there is looked for as any header is
			if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
				flags[i].Value = path
			} else if err == nil {
				flags[i].Value = "./" + path
			}
		}
	}
	return flags
}

// IsFound reports whether [Within] found the file of -include or -imacros in the folder where
// the flag was given.
func IsFound(name string) bool { return filepath.IsAbs(name) || strings.HasPrefix(name, "./") }

// cutSysroot returns the rest of a folder's name that starts at the system root.
func cutSysroot(dir string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(dir, "="); found {
		return rest, true
	}
	return strings.CutPrefix(dir, "$SYSROOT")
}
