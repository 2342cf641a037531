package cpp

import (
	"context"
	"fmt"
)

// The limits. Each is far above what a real program needs.
const (
	MaxIncludeDepth = 200
	MaxNesting      = 4096       // of macro arguments, and of the expression of an #if
	MaxWork         = 10_000_000 // tokens handled, beyond a few times those of the sources
	maxTokenBytes   = 64 << 20   // made by "#" and "##", in all
)

// Config says how to find what a unit includes.
type Config struct {
	Dirs    []Dir
	Dialect Dialect
	// Open returns a file, or nil and no error if there is none of that name.
	Open func(name string) (*File, error)
	// Buffer, if not nil, is overwritten with the tokens of the output.
	Buffer []Token
	// These answer __has_builtin and __has_attribute.
	HasBuiltin, HasAttribute func(name string) bool
	// TestedUndefined, if not nil, is told of each name that a condition finds undefined.
	TestedUndefined func(name, file string, line int32)
}

// Output is a preprocessed unit.
type Output struct {
	Tokens   []Token
	Files    []string
	Weak     []string // the names in "#pragma weak"
	Warnings []*Error
	// Invocations are the outermost uses of macros that leave tokens, in order.
	Invocations []Invocation
}

// Invocation says that Output.Tokens[Start:End] come from a macro, whose name or
// arguments end at a line and a column.
type Invocation struct {
	Start, End      int
	EndLine, EndCol int32
}

// noteInvocation is called before a token that comes from a macro is put out.
func (p *preprocessor) noteInvocation() {
	at, list := len(p.out.Tokens), p.out.Invocations
	next := Invocation{at, at + 1, p.last.Line, p.last.Col + int32(len(p.last.Text)) - 1}
	if n := len(list); n > 0 && list[n-1].EndLine == next.EndLine && list[n-1].EndCol == next.EndCol && list[n-1].End == at {
		list[n-1].End++
		return
	}
	p.out.Invocations = append(list, next)
}

// Run preprocesses files, one after the other, as one unit.
func Run(ctx context.Context, config Config, files ...*File) (out *Output, err error) {
	p := &preprocessor{
		Config: config, ctx: ctx, base: files[len(files)-1].name, allowed: MaxWork,
		macros: make(map[string]*macro, 256), fileNumbers: map[string]int32{}, opened: map[*File]bool{},
	}
	p.defineDynamic()
	p.out.Tokens = config.Buffer[:0]
	// slices.Grow would touch every page at once, in a step that no memory limit can interrupt.
	if expected := len(files[len(files)-1].tokens) + 512; cap(p.out.Tokens) < expected {
		p.out.Tokens = make([]Token, 0, expected)
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			out, err = nil, cause.err
		default:
			panic(cause)
		}
	}()
	for _, f := range files {
		start := len(p.out.Tokens)
		p.enter(f, -1)
		for t := p.expanded(); t.Kind != End; t = p.expanded() {
			if len(p.expansions) > 0 && !f.macrosOnly {
				p.noteInvocation()
			}
			p.out.Tokens = append(p.out.Tokens, t)
		}
		p.readers = p.readers[:0]
		if f.macrosOnly {
			p.out.Tokens = p.out.Tokens[:start]
		}
	}
	p.Dialect.respell(p.out.Tokens)
	return &p.out, nil
}

// failure carries an error up to Run.
type failure struct{ err error }

type preprocessor struct {
	Config
	ctx  context.Context
	out  Output
	base string

	readers     []reader // the files that are being read, innermost last
	fileNumbers map[string]int32
	opened      map[*File]bool
	once        map[string]bool

	macros     map[string]*macro
	pushed     map[string][]*macro
	expansions []expansion // innermost last
	floor      int         // how many of them belong to an outer scan
	nesting    int
	inArgs     bool // the arguments of a macro are being read
	inIf       bool
	counter    int

	work, allowed, madeBytes int
	last                     Token // read from a file; the place of a limit's error
}

// reader is a position in a file.
type reader struct {
	*File
	at        int
	dir       int   // where in Config.Dirs the file was found, or -1
	number    int32 // of the name that it goes by
	lineShift int32 // from #line
}

func (p *preprocessor) errorAt(t Token, format string, args ...any) *Error {
	return &Error{File: p.out.Files[t.File], Line: t.Line, Message: fmt.Sprintf(format, args...)}
}

func (p *preprocessor) fail(t Token, format string, args ...any) {
	panic(failure{p.errorAt(t, format, args...)})
}

// spend counts work, and is where a run that has gone on too long stops.
func (p *preprocessor) spend(tokens int) {
	const between = 1 << 14
	if p.work += tokens; p.work%between >= tokens {
		return
	}
	if p.work > p.allowed {
		p.fail(p.last, "macros or includes expand to more than the limit of %d tokens", MaxWork)
	}
	if err := p.ctx.Err(); err != nil {
		panic(failure{err})
	}
}

func (p *preprocessor) fileNumber(name string) int32 {
	n, ok := p.fileNumbers[name]
	if !ok {
		n = int32(len(p.out.Files))
		p.fileNumbers[name], p.out.Files = n, append(p.out.Files, name)
	}
	return n
}

func (p *preprocessor) enter(f *File, dir int) {
	if !p.opened[f] {
		p.opened[f] = true
		p.allowed += 16 * len(f.tokens)
	}
	if p.Dialect.Trigraphs {
		var err error
		if f, err = f.withTrigraphs(); err != nil {
			panic(failure{err})
		}
	}
	p.readers = append(p.readers, reader{File: f, dir: dir, number: p.fileNumber(f.name)})
}

func (r *reader) place(t Token) Token {
	t.File, t.Line = r.number, max(t.Line+r.lineShift, 1)
	return t
}

// fromFile returns the next token of the text, after any directives.
func (p *preprocessor) fromFile() Token {
	for {
		r := &p.readers[len(p.readers)-1]
		switch t := &r.tokens[r.at]; {
		case t.startsDirective():
			p.directive(r)
		case t.Kind != End:
			r.at++
			p.last = r.place(*t)
			return p.last
		case len(p.readers) == 1 || p.inArgs:
			return r.place(*t)
		default:
			p.readers = p.readers[:len(p.readers)-1]
		}
	}
}
