package ccflags

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/lutra/lutra/internal/machine"
)

// Compiler is the first word of a command line: a name or a path.
type Compiler string

// name is the compiler's name without its folder or ".exe".
func (c Compiler) name() string {
	return strings.TrimSuffix(path.Base(strings.ToLower(strings.ReplaceAll(string(c), `\`, "/"))), ".exe")
}

// compilerName matches the name of gcc or clang, and gives what comes before and the tool itself.
var compilerName = regexp.MustCompile(`^(?:(.+?)-)??(gcc|cc|clang-cl|clang|[gc]\+\+|clang\+\+)(?:-?\d[\d.]*)?(?:-posix|-win32|\.br_real)?$`)

func (c Compiler) isClang() bool { return strings.Contains(c.name(), "clang") }

// isMicrosoft reports whether c takes cl.exe's flags.
func (c Compiler) isMicrosoft() bool {
	return c.name() == "cl" || strings.HasPrefix(c.name(), "clang-cl")
}

// Triple returns the machine that a cross compiler's name starts with, or "". A compiler that
// is only for machines that Lutra lacks gives its own name, which is then refused as a triple.
func (c Compiler) Triple() string {
	if match := compilerName.FindStringSubmatch(c.name()); match != nil && machine.IsTriple(match[1]) {
		return match[1]
	}
	if slices.Contains(strings.Fields("armcc iccarm iccavr iccrx iccrl78 icc430 iccriscv sdcc cl430 cl2000 cl6x armcl tiarmclang c51 cc65 emcc xc8"), c.name()) {
		return c.name()
	}
	return ""
}

// isLauncher reports whether a word comes before the compiler on a command line.
func isLauncher(word string) bool {
	isAssignment := strings.Contains(word, "=") && !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "/")
	return isAssignment || slices.Contains([]string{"ccache", "sccache", "buildcache", "distcc", "icecc", "env", "nice", "time"}, Compiler(word).name())
}

// windowsCommand matches a command whose first word is a program of Windows.
var windowsCommand = regexp.MustCompile(`(?i)^\s*("?[a-z]:\\|("[^"]*|\S*)\.exe\b|(\S*[\\/])?(clang-)?cl\s)`)

// SplitLine cuts a command into words, by the rules of the system that it was written for.
func SplitLine(command string) ([]string, error) {
	if windowsCommand.MatchString(command) {
		return splitWindows(command)
	}
	return shlex.Split(command)
}

// SplitCommand returns the compiler and the flags of a command that was run in dir.
func SplitCommand(words []string, dir string) (Compiler, []Flag, error) {
	for len(words) > 1 && isLauncher(words[0]) && !strings.HasPrefix(words[1], "-") {
		words = words[1:]
	}
	var compiler Compiler
	if len(words) > 0 && !strings.HasPrefix(words[0], "-") {
		compiler, words = Compiler(words[0]), words[1:]
	}
	var err error
	if compiler.isMicrosoft() || slices.Contains(words, MicrosoftMark) {
		if words, err = fromMicrosoft(words, dir); err != nil {
			return "", nil, err
		}
	}
	flags, err := Split(words, dir)
	return compiler, flags, err
}
