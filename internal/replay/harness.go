package replay

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/lutra/lutra/symbolic"
)

//go:embed runtime/harness.c
var harnessRuntime string

const (
	harnessName = "lutra-harness.c"
	wrapFlag    = "-Wl,--wrap=main"
	programName = "program"
)

const harnessHead = `/* A witness from Lutra, as a harness. Build it with the program's own files:

     cc -g -fsanitize=address ` + wrapFlag + ` FILE... THIS_FILE && ./a.out

   It supplies the inputs, the arguments, the standard input and the files.
   For <lutra.h> or <klee/klee.h>, run "lutra replay --headers DIR" and add -IDIR. */
#define _GNU_SOURCE 1
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct item {
  const char *name, *bytes;
  size_t size;
};

`

// Witness is the input of a run.
type Witness struct {
	Inputs, Files []Item
	Args          [][]byte
	Stdin         []byte
	// Schedule, unless it is nil, is forced at the calls that synchronise. Even an empty one has those watched.
	Schedule []symbolic.Turn
	// Failures are injected by [Program.Run]. A harness alone cannot.
	Failures []Failure
}

// Item is a named run of bytes.
type Item struct {
	Name  string
	Bytes []byte
}

// WriteHarness writes a C file that, linked with the program, runs it on w.
// Unless entry is empty, that function is called in place of main.
func WriteHarness(to io.Writer, w *Witness, entry string) error {
	for _, file := range w.Files {
		if !filepath.IsLocal(file.Name) {
			return fmt.Errorf("the witness's file %q would lie outside the scratch folder; use a relative name", file.Name)
		}
	}
	out := bufio.NewWriter(to)
	fmt.Fprint(out, harnessHead)
	if w.Schedule != nil {
		fmt.Fprintf(out, "/* It also forces a schedule, for which the command needs these flags:\n\n     %s */\n\n", strings.Join(scheduleFlags(), " "))
	}
	if entry != "" && entry != "main" {
		if strings.ContainsFunc(entry, func(r rune) bool { return !isWordCharacter(r) }) {
			return fmt.Errorf("%q is not the name of a function", entry)
		}
		fmt.Fprintf(out, "#define LUTRA_ENTRY %s\n\n", entry)
	}
	arguments := []Item{{Bytes: []byte(programName)}}
	for _, arg := range w.Args {
		arguments = append(arguments, Item{Bytes: arg})
	}
	writeTable(out, "inputs", w.Inputs)
	writeTable(out, "arguments", arguments)
	writeTable(out, "files", w.Files)
	fmt.Fprintf(out, "static const struct item standard_input = %s;\n\n", initialiser(Item{Bytes: w.Stdin}))
	fmt.Fprint(out, harnessRuntime)
	if w.Schedule != nil {
		writeSchedule(out, w.Schedule)
	}
	return out.Flush()
}

// IsHarness reports whether text is what WriteHarness writes.
func IsHarness(text []byte) bool {
	first, _, _ := strings.Cut(harnessHead, "\n")
	return strings.HasPrefix(string(text), first)
}

func isWordCharacter(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

func writeTable(out io.Writer, name string, items []Item) {
	fmt.Fprintf(out, "static const struct item %s[] = {\n", name)
	for _, item := range items {
		fmt.Fprintf(out, "  %s,\n", initialiser(item))
	}
	fmt.Fprint(out, "  {0},\n};\n")
}

func initialiser(item Item) string {
	return fmt.Sprintf("{%s, %s, %d}", Literal([]byte(item.Name)), Literal(item.Bytes), len(item.Bytes))
}

// Literal quotes bytes for C. Escapes are octal, because a hexadecimal one
// would swallow a digit that follows it, and "?" could start a trigraph.
func Literal(bytes []byte) string {
	const bytesPerLine = 32
	var text strings.Builder
	text.WriteByte('"')
	for i, b := range bytes {
		if i > 0 && i%bytesPerLine == 0 {
			text.WriteString("\"\n    \"")
		}
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '?' {
			fmt.Fprintf(&text, `\%03o`, b)
		} else {
			text.WriteByte(b)
		}
	}
	text.WriteByte('"')
	return text.String()
}
