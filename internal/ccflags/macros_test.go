package ccflags_test

import (
	"flag"
	"maps"
	"math/big"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/internal/machine/crosstest"
)

var update = flag.Bool("update", false, "ask gcc 12 and Debian's cross compilers for the facts in testdata anew")

// leftOut matches the macros that Lutra does not define as gcc does. They describe types that it
// cannot compute with, the compiler's own output and tuning, C++, or the x87's excess precision.
var leftOut = regexp.MustCompile(`^(__(DEC\d|DEC_|DECIMAL_BID|FLT\d|U?(S|L|LL)?(FRACT|ACCUM)|U?[QHSDT][QA]_|FP_FAST|GXX_|SEG_|tune_|SIZEOF_FLOAT\d|GNUC_.*CHARSET|` +
	`GCC_(IEC|ASM|HAVE_DWARF|CONSTRUCTIVE|DESTRUCTIVE)|ATOMIC_HLE|HAVE_SPECULATION|PRAGMA_REDEFINE|ARM_FEATURE_COPROC|FLT_EVAL_METHOD|.*_IS_IEC|LUTRA|VERSION|GNUC_PATCH)|_STDC_PREDEF_H)`)

const macrosFile = "testdata/macros.txt"

// The file has a paragraph for each command: its triple and flags, and then each macro that
// differs from the paragraph of the same triple with no flags. A macro that is gone has no "=".
func TestPredefinedMacrosAreGCCs(t *testing.T) {
	text, err := os.ReadFile(macrosFile)
	if err != nil {
		t.Fatal(err)
	}
	var updated []string
	plain := map[string]machine.Macros{}
	for paragraph := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		words := strings.Fields(lines[0])
		base := plain[words[0]]
		if len(words) == 1 {
			base = plain[machine.Default]
		}
		want := applied(base, lines[1:])
		if *update {
			want = askGCC(t, words[0], words[1:])
			updated = append(updated, strings.Join(append(lines[:1], changes(base, want)...), "\n"))
		}
		if len(words) == 1 {
			plain[words[0]] = maps.Clone(want)
		}
		o := read(t, words[0]+"-gcc "+strings.Join(words[1:], " "))
		got := comparableMacros(o.Predefined())
		for _, name := range o.Machine.Withheld() {
			if got[name] == "" {
				delete(want, name)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || len(o.Warnings) > 0 && !strings.Contains(lines[0], "-fopen") {
			t.Errorf("%s: %q\ngcc has %q\nwe have %q", lines[0], o.Warnings, changes(got, want), changes(want, got))
		}
	}
	if *update {
		if err := os.WriteFile(macrosFile, []byte(strings.Join(updated, "\n\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func applied(base machine.Macros, changes []string) machine.Macros {
	d := machine.Macros{}
	maps.Copy(d, base)
	for change := range strings.SplitSeq(strings.Join(changes, ";"), ";") {
		name, text, isDefined := strings.Cut(change, "=")
		if d[name] = text; !isDefined {
			delete(d, name)
		}
	}
	return d
}

// changes returns lines that applied turns base into d with.
func changes(base, d machine.Macros) (lines []string) {
	var list []string
	for name := range base {
		if _, kept := d[name]; !kept {
			list = append(list, name)
		}
	}
	for name, text := range d {
		if old, had := base[name]; !had || old != text {
			list = append(list, name+"="+text)
		}
	}
	slices.Sort(list)
	for line := range slices.Chunk(list, 6) {
		lines = append(lines, strings.Join(line, ";"))
	}
	return lines
}

func askGCC(t *testing.T, triple string, flags []string) machine.Macros {
	d := machine.Macros{}
	for line := range strings.Lines(crosstest.Compile(t, triple, "", append(flags, "-dM", "-E")...)) {
		name, text, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "#define "), " ")
		d[name] = text
	}
	return comparableMacros(d)
}

// comparableMacros drops the macros that are left out, and spells floating constants one way.
func comparableMacros(d machine.Macros) machine.Macros {
	maps.DeleteFunc(d, func(name, _ string) bool { return leftOut.MatchString(name) })
	floating := regexp.MustCompile(`^(__L?(?:FLT|DBL)_)(NORM_MAX|MAX|MIN|DENORM_MIN|EPSILON)__$`)
	for name, text := range d {
		if match := floating.FindStringSubmatch(name); match != nil {
			digits, _ := strconv.Atoi(d[match[1]+"MANT_DIG__"])
			x, _, _ := big.ParseFloat(strings.TrimRight(strings.TrimPrefix(strings.TrimSuffix(text, "F64"), "((double)"), "FL)"), 0, 256, big.ToNearestEven)
			if match[2] == "DENORM_MIN" {
				digits = 1
			}
			d[name] = x.SetPrec(uint(digits)).Text('p', 0)
		}
	}
	return d
}

func read(t *testing.T, command string) *ccflags.Options {
	t.Helper()
	o, err := tryRead(command, "")
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return o
}

func tryRead(command, dir string) (*ccflags.Options, error) {
	words, err := ccflags.SplitLine(command)
	if err != nil {
		return nil, err
	}
	compiler, flags, err := ccflags.SplitCommand(words, dir)
	if err != nil {
		return nil, err
	}
	return ccflags.Read(compiler, ccflags.Within(dir, flags), "", machine.Default)
}
