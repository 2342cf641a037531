package cfront

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/libc"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/internal/source"
)

// flags lists the options of u, with their paths resolved.
func (u Unit) flags() ([]ccflags.Flag, error) {
	var flags []ccflags.Flag
	add := func(name string, values []string) {
		for _, value := range values {
			flags = append(flags, ccflags.Flag{Name: name, Value: value})
		}
	}
	add("-I", u.IncludeDirs)
	add("-D", u.Defines)
	add("-U", u.Undefines)
	add("-include", u.Includes)
	more, err := ccflags.Split(u.Flags, u.Dir)
	return ccflags.Within(u.Dir, append(flags, more...)), err
}

// read works out what the flags of a unit mean. fallback is the machine if nothing names one.
func (c *Config) read(u Unit, fallback string) (*ccflags.Options, error) {
	own, err := u.flags()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(c.Units, func(u Unit) bool { return u.Compiler != "" && !u.Library }); i >= 0 && u.Stub && u.Compiler == "" {
		inherited, err := c.Units[i].flags()
		if err != nil {
			return nil, err
		}
		u.Compiler, own = c.Units[i].Compiler, append(inherited, own...)
	}
	shared, err := Unit{IncludeDirs: c.IncludeDirs, Defines: c.Defines, Undefines: c.Undefines, Includes: c.Includes, Flags: c.Flags}.flags()
	if err != nil {
		return nil, err
	}
	flags := slices.Concat(own, shared)
	o, err := ccflags.Read(ccflags.Compiler(u.Compiler), flags, c.Triple, fallback)
	if err == nil && c.DataModel == ILP32 && o.Machine.Family == machine.X86 {
		o, err = ccflags.Read(ccflags.Compiler(u.Compiler), slices.Insert(flags, 0, ccflags.Flag{Name: "-m32"}), c.Triple, fallback)
	}
	if err == nil && c.DataModel == ILP32 && o.Machine.PointerSize != 4 {
		return nil, fmt.Errorf("it is compiled for %s; choose the data model LP64", o.Machine.Triple())
	}
	return o, err
}

// machine returns the machine of the program, and the unit that decides it: the first that
// names one, or else the first of all. Members of an archive count only if there is no other unit.
func (c *Config) machine() (*machine.Machine, Unit, error) {
	deciding := c.Units[max(slices.IndexFunc(c.Units, func(u Unit) bool { return !u.Library }), 0)]
	for _, u := range c.Units {
		if u.Library {
			continue
		}
		if o, err := c.read(u, machine.Default); u.Compiler != "" || err == nil && o.NamesMachine {
			deciding = u
			break
		}
	}
	o, err := c.read(deciding, machine.Default)
	if err != nil {
		return nil, deciding, &Error{icfg.Pos{File: deciding.name()}, err.Error()}
	}
	return o.Machine, deciding, nil
}

// NativeFlags returns flags with which gcc or clang gives a unit of c the meaning that [Load]
// does, in any working directory. Flags that optimise or instrument are replaced by the macros
// that they define.
func (c Config) NativeFlags(u Unit) ([]string, error) {
	o, err := c.read(u, machine.Default)
	if err != nil {
		return nil, &Error{icfg.Pos{File: u.name()}, err.Error()}
	}
	return o.Native(), nil
}

// optionsOf reads the flags of a unit, and refuses one for another machine than the program's.
func (t *translator) optionsOf(u Unit) (*ccflags.Options, error) {
	o, err := t.config.read(u, t.machine.Triple())
	switch {
	case err != nil:
	case o.Machine.Triple() != t.machine.Triple():
		err = fmt.Errorf("it is compiled for %s, and %s for %s; choose the files of one program", o.Machine.Triple(), t.machineFrom, t.machine.Triple())
	case o.Machine.Scalars != t.machine.Scalars:
		err = fmt.Errorf("its flags give double or long double another layout than those of %s do", t.machineFrom)
	default:
		return o, nil
	}
	return nil, &Error{icfg.Pos{File: u.name()}, err.Error()}
}

// commandLine spells -D and -U, -imacros, and -include as three files of directives.
func commandLine(o *ccflags.Options) ([]*cpp.File, error) {
	bad := func(option, text string) ([]*cpp.File, error) {
		return nil, &Error{icfg.Pos{File: commandLineName}, fmt.Sprintf("%s %q is not valid", option, text)}
	}
	var texts [3]strings.Builder
	for _, f := range o.Macros {
		name, text, hasText := strings.Cut(f.Value, "=")
		macro, _, _ := strings.Cut(name, "(")
		switch {
		case !cpp.IsIdentifier(macro) || strings.ContainsAny(f.Value, "\r\n") || f.Name == "-U" && macro != f.Value:
			return bad(f.Name, f.Value)
		case f.Name == "-U":
			fmt.Fprintf(&texts[0], "#undef %s\n", name)
		case hasText:
			fmt.Fprintf(&texts[0], "#define %s %s\n\n", name, text)
		default:
			fmt.Fprintf(&texts[0], "#define %s 1\n", name)
		}
	}
	for i, names := range [][]string{o.Headers.MacroIncludes, o.Headers.Includes} {
		for _, name := range names {
			if strings.ContainsAny(name, "\"\r\n") {
				return bad("--include", name)
			}
			directive := "include_next" // which does not look in the working directory
			if ccflags.IsFound(name) {
				directive = "include"
			}
			fmt.Fprintf(&texts[1+i], "#%s \"%s\"\n", directive, name)
		}
	}
	var files []*cpp.File
	for i := range texts {
		file := newSourceFile(commandLineName, []byte(texts[i].String()+"\n"))
		if file.err != nil {
			return nil, file.err
		}
		files = append(files, file.tokens)
	}
	files[1] = files[1].MacrosOnly()
	return files, nil
}

// name is what positions call the file of u.
func (u Unit) name() string {
	if u.Dir == "" {
		return u.Path
	}
	return source.Join(u.Dir, u.Path)
}

// dialectOf says how a unit's flags change the meaning of its tokens.
func dialectOf(o *ccflags.Options) cpp.Dialect {
	d := cpp.Dialect{UnsignedChar: o.Machine.UnsignedChar, SingleConstants: o.SingleConstants, Trigraphs: o.Trigraphs, PlainNames: o.PlainNames()}
	if wchar := o.Machine.Wchar(); !wchar.Signed {
		d.UnsignedWchar = int(wchar.Size)
	}
	return d
}

// noteFlags starts the warnings about the flags of u. It returns a function that adds one when
// the program tests a macro that gcc would have defined.
func (u *unit) noteFlags() func(name, file string, line int32) {
	for _, message := range u.options.Warnings {
		u.flagWarnings = append(u.flagWarnings, &Error{icfg.Pos{File: u.name}, message})
	}
	withheld := u.options.Machine.Withheld()
	return func(name, file string, line int32) {
		if !u.model && !isEmbedded(file) && libc.LacksMacro(name) {
			u.lacked = append(u.lacked, macroTest{name, icfg.Pos{File: file, Line: line}})
		}
		if slices.Contains(withheld, name) && !isSystemHeader(file) && !slices.Contains(u.options.Macros, ccflags.Flag{Name: "-U", Value: name}) {
			message := fmt.Sprintf("gcc defines %s, and Lutra does not, as it cannot run vector code; choose with -D%[1]s or -U%[1]s", name)
			u.flagWarnings = append(u.flagWarnings, &Error{icfg.Pos{File: file, Line: line}, message})
		}
	}
}

// warnOfFlags reports what is lost of the flags of u, but each thing once for the program.
func (l *linker) warnOfFlags(u *unit) {
	for _, w := range u.flagWarnings {
		if !l.warnedOfFlags[w.Message] {
			l.warnedOfFlags[w.Message] = true
			l.program.Warnings = append(l.program.Warnings, w.Error())
		}
	}
}
