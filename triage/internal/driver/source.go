package driver

// This file writes sequences as C. A driver includes no header, since the library's may not stand
// alone, and declares each function with void * for its pointers.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/replay"
)

const (
	// InputFile is the one that holds the text, for a sequence that opens one.
	InputFile = "input"
	// LongestText is the most that a fuzzer's program reads.
	LongestText = 1 << 16
	roomSize    = 16 * LongestText
	// filledSize is how much of a room is filled; see [Source].
	filledSize = 1024
)

// libraryFunctions are those of libc that a driver may call.
var libraryFunctions = []struct{ name, declaration string }{
	{"calloc", "void *calloc(__SIZE_TYPE__, __SIZE_TYPE__);"},
	{"malloc", "void *malloc(__SIZE_TYPE__);"},
	{"memcpy", "void *memcpy(void *, const void *, __SIZE_TYPE__);"},
	{"memset", "void *memset(void *, int, __SIZE_TYPE__);"},
	{"strdup", "char *strdup(const char *);"},
	{"fopen", "void *fopen(const char *, const char *);"},
	{"read", "long read(int, void *, __SIZE_TYPE__);"},
	{"_exit", "void _exit(int);"},
	{"lutra_symbolic", "void lutra_symbolic(void *, __SIZE_TYPE__, const char *);"},
}

const ownPrefix = "lutra_"

func isReserved(name string) bool {
	return name == "main" || strings.HasPrefix(name, ownPrefix) ||
		slices.ContainsFunc(libraryFunctions, func(f struct{ name, declaration string }) bool { return f.name == name })
}

var integers = map[int64]string{1: "char", 2: "short", 4: "int", 8: "long long"}

// spelling returns a type that is passed as t is, or "" if there is no simple one.
func spelling(t *icfg.Type) string {
	switch name := integers[t.Size]; {
	case t.Kind == icfg.Pointer:
		return "void *"
	case t.Kind == icfg.Opaque:
		return "void"
	case t.Kind == icfg.Bool:
		return "_Bool"
	case t.Kind == icfg.Float:
		return map[int64]string{4: "float", 8: "double"}[t.Size]
	case t.Kind == icfg.Unsigned && name != "":
		return "unsigned " + name
	case t.Kind == icfg.Signed && t.Size == 1:
		return "signed char"
	case t.Kind == icfg.Signed:
		return name
	}
	return ""
}

func declaration(f *icfg.Function) string {
	var types []string
	for i := range f.Params {
		types = append(types, spelling(parameter(f, i).Type))
	}
	if f.Varargs != icfg.NoReg {
		types = append(types, "...")
	} else if len(types) == 0 {
		types = []string{"void"}
	}
	return strings.Replace(fmt.Sprintf("%s %s(%s);\n", spelling(f.Result), f.Name, strings.Join(types, ", ")), "* ", "*", 1)
}

// Data is the input of a sequence.
type Data struct {
	Text    []byte
	Keys    [Keys]string
	Numbers [Numbers]byte
}

// defaultKey stands in for a short string that the input lacks.
const defaultKey = "a"

// writer writes the statements of a sequence: with constants if it has data, and otherwise for [Source].
type writer struct {
	*Sequence
	data *Data
}

// or returns the first text for a program that has constants, and else the second.
func (w writer) or(constant func() string, read string) string {
	if w.data == nil {
		return read
	}
	return constant()
}

func (w writer) variable(i int) string {
	return w.or(func() string { return fmt.Sprintf("%s_%d", cmp.Or(strings.Trim(w.names[i], "_"), "argument"), i+1) }, fmt.Sprintf("lutra_kept[%d]", i))
}

func (w writer) length(size int) string {
	return w.or(func() string { return strconv.Itoa(len(w.data.Text) / size) }, fmt.Sprintf("lutra_length / %d", size))
}

func (w writer) zeroed(size int) string {
	return w.or(func() string { return fmt.Sprintf("calloc(1, %d)", size) }, fmt.Sprintf("lutra_room(%d)", size))
}

func (w writer) value(v value) string {
	switch v.kind {
	case number:
		return w.or(func() string { return strconv.Itoa(int(w.data.Numbers[v.index])) }, fmt.Sprintf("lutra_numbers[%d]", v.index))
	case length:
		return w.length(v.index)
	case text:
		return "strdup(" + w.or(func() string {
			upToZero, _, _ := strings.Cut(string(w.data.Text), "\x00")
			return replay.Literal([]byte(upToZero))
		}, "lutra_text") + ")"
	case key:
		return "strdup(" + w.or(func() string { return replay.Literal([]byte(w.data.Keys[v.index])) }, fmt.Sprintf("lutra_keys[%d]", v.index)) + ")"
	case bytes:
		return fmt.Sprintf("memcpy(malloc(%[1]s), %[2]s, %[1]s)", w.length(1), w.or(func() string { return replay.Literal(w.data.Text) }, "lutra_text"))
	case room:
		return w.zeroed(roomSize)
	case object:
		return w.zeroed(v.index)
	case lengthCell:
		return fmt.Sprintf("memcpy(malloc(%[1]d), &(%[2]s){%[3]s}, %[1]d)", v.index, integers[int64(v.index)], w.length(1))
	case path:
		return strconv.Quote(InputFile)
	case format:
		return strconv.Quote(defaultKey)
	case inputStream:
		return fmt.Sprintf(`fopen(%q, "r")`, InputFile)
	case outputStream:
		return `fopen("output", "w")`
	case callback:
		return "lutra_zero"
	case realCallback:
		return "lutra_real_zero"
	case variable:
		return w.variable(v.index)
	case storedIn:
		return "*(void **)" + w.variable(v.index)
	}
	return "0"
}

// statement returns one that, but for its literals, has a single line.
func (w writer) statement(st statement) (line string) {
	for _, needed := range st.needs {
		line += w.or(func() string { return "" }, "lutra_need("+w.variable(needed)+"); ")
	}
	if st.variable >= 0 {
		line += w.variable(st.variable) + " = "
	}
	if st.callee == nil {
		return line + w.value(st.value) + ";"
	}
	args := make([]string, len(st.args))
	for i, arg := range st.args {
		args[i] = w.value(arg)
	}
	return line + st.callee.Name + "(" + strings.Join(args, ", ") + ");"
}

func (w writer) statements(count int) string {
	var b strings.Builder
	for _, st := range w.Sequence.statements[:count] {
		fmt.Fprintf(&b, "  %s\n", w.statement(st))
	}
	return b.String()
}

func (s *Sequence) body() string { return writer{Sequence: s}.statements(len(s.statements)) }

// head returns the declarations that some code needs.
func head(code string, statements []statement) string {
	var b strings.Builder
	for _, f := range libraryFunctions {
		if strings.Contains(code, f.name+"(") {
			fmt.Fprintln(&b, f.declaration)
		}
	}
	declared := map[*icfg.Function]bool{nil: true}
	for _, st := range statements {
		if !declared[st.callee] {
			declared[st.callee] = true
			b.WriteString(declaration(st.callee))
		}
	}
	for _, stub := range [][2]string{{"long", "lutra_zero"}, {"double", "lutra_real_zero"}} {
		if strings.Contains(code, stub[1]) {
			fmt.Fprintf(&b, "static %s %s() { return 0; }\n", stub[0], stub[1])
		}
	}
	return b.String()
}

// Program returns a program that runs the statements up to the one with an index, on some data.
// Its variables are static, so that what they hold is not lost.
func (s *Sequence) Program(last int, data Data) string {
	w := writer{s, &data}
	var variables []string
	for _, st := range s.statements[:last+1] {
		if st.variable >= 0 {
			variables = append(variables, "*"+w.variable(st.variable))
		}
	}
	code := "\nint main(void) {\n" + w.statements(last+1) + "  return 0;\n}\n"
	if len(variables) > 0 {
		code = "\nstatic void " + strings.Join(variables, ", ") + ";\n" + code
	}
	return head(code, s.statements[:last+1]) + code
}

// fuzzedSupport and fuzzedMain surround the sequences in [Source]. A sequence ends where it would
// pass an object that the library has not made, or has freed.
const (
	fuzzedSupport = `
static char lutra_text[%[1]d + 1], *lutra_keys[%[2]d], lutra_fill;
static unsigned char lutra_numbers[%[3]d];
static __SIZE_TYPE__ lutra_length;
static void *lutra_kept[%[4]d];

static void *lutra_room(__SIZE_TYPE__ size) {
  return memset(calloc(1, size), lutra_fill, !lutra_fill ? 0 : size < %[5]d ? size : %[5]d);
}

static void lutra_need(void *object) {
  char first;
  if (!object)
    _exit(0);
  memcpy(&first, object, 1);
}
`
	fuzzedMain = `
int main(int count, char **args) {
  unsigned short sequence;
  int i;
  lutra_fill = args[1][0];
  for (i = 0; i < %[1]d; i++)
    lutra_keys[i] = i + 2 < count ? args[i + 2] : %[2]q;
  lutra_symbolic(&sequence, sizeof sequence, "sequence");
  for (i = 0; i < %[3]d; i++)
    lutra_symbolic(lutra_numbers + i, 1, "number");
  lutra_length = read(0, lutra_text, %[4]d);
  lutra_sequences[sequence %% %[5]d]();
  return 0;
}
`
)

// Place is a statement of a sequence, by their indexes.
type Place struct{ Sequence, Statement int }

// Source returns a program that runs any of some sequences, and their statements by its lines.
//
// Its inputs are two bytes that choose the sequence, and then each number. Its standard input is
// the text. Its first argument's first byte fills the start of the memory that it hands out in
// place of an object, and the other arguments are the keys.
func Source(sequences []*Sequence) (source string, places map[int]Place) {
	support := fmt.Sprintf(fuzzedSupport, LongestText, Keys, Numbers, mostVariables, filledSize)
	var code strings.Builder
	var all []statement
	var names []string
	starts := make([]int, len(sequences))
	line := strings.Count(support, "\n")
	for i, s := range sequences {
		names, all = append(names, fmt.Sprintf("lutra_sequence_%d", i)), append(all, s.statements...)
		fmt.Fprintf(&code, "static void %s(void) {\n%s}\n", names[i], s.body())
		starts[i], line = line+2, line+len(s.statements)+2
	}
	fmt.Fprintf(&code, "static void (*const lutra_sequences[])(void) = {%s};\n", strings.Join(names, ", "))
	fmt.Fprintf(&code, fuzzedMain, Keys, defaultKey, Numbers, LongestText, len(sequences))
	declarations := head(support+code.String(), all)
	places = map[int]Place{}
	for i, s := range sequences {
		for j := range s.statements {
			places[strings.Count(declarations, "\n")+starts[i]+j] = Place{i, j}
		}
	}
	return declarations + support + code.String(), places
}

// NewData returns what the program of [Source] makes of its standard input, its arguments after
// the first, and its numbers.
func NewData(stdin []byte, keys []string, numbers []byte) Data {
	d := Data{Text: stdin[:min(len(stdin), LongestText)]}
	for i := range d.Keys {
		d.Keys[i] = defaultKey
	}
	copy(d.Keys[:], keys)
	copy(d.Numbers[:], numbers)
	return d
}
