package cfront

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/source"
)

// command is an entry of a compilation database.
type command struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Arguments []string `json:"arguments"`
	Command   string   `json:"command"`
}

// ReadCompileCommands returns the C units of a compile_commands.json. Of a file
// that is listed more than once, the first entry counts.
//
// A database that builds several programs has several units that define main.
// program chooses one, by a path suffix of its file, with or without ".c", and
// makes every other unit a [Unit.Library]. If it is empty, all units are linked.
func ReadCompileCommands(path, program string) ([]Unit, error) {
	fail := func(line int, format string, args ...any) ([]Unit, error) {
		return nil, &Error{icfg.Pos{File: path, Line: int32(line)}, fmt.Sprintf(format, args...)}
	}
	raw, err := readRegular(path)
	if err != nil {
		return fail(0, "%v", err)
	}
	text, err := decode(path, raw)
	if err != nil {
		return nil, err
	}
	var commands []command
	if err := json.Unmarshal(text, &commands); err != nil {
		line, problem := explainJSON(text, err)
		return fail(line, "not a compilation database: %s", problem)
	}
	var units []Unit
	seen := map[string]bool{}
	for i, c := range commands {
		u, isC, err := c.unit(source.Dir(path))
		if err != nil {
			return fail(0, "entry %d: %v", i+1, err)
		}
		if name := u.name(); isC && !seen[name] {
			seen[name], units = true, append(units, u)
		}
	}
	if len(units) == 0 {
		return fail(0, "it lists no C files")
	}
	if units, err = ChooseProgram(units, program); err != nil {
		return fail(0, "%v", err)
	}
	return units, nil
}

func explainJSON(text []byte, err error) (line int, problem string) {
	lineAt := func(offset int64) int { return source.LineAt(text, int(offset)) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return lineAt(syntax.Offset), err.Error()
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return lineAt(mismatch.Offset), "it must be a list of objects"
		}
		return lineAt(mismatch.Offset), fmt.Sprintf("%q cannot hold a JSON %s", mismatch.Field, mismatch.Value)
	}
	return 0, err.Error()
}

// unit reads an entry of a database that lies in the directory base.
func (c command) unit(base string) (u Unit, isC bool, err error) {
	words := c.Arguments
	switch {
	case c.File == "":
		return u, false, errors.New(`it has no "file"`)
	case words == nil && c.Command == "":
		return u, false, errors.New(`it has neither "arguments" nor "command"`)
	case words == nil:
		if words, err = ccflags.SplitLine(c.Command); err != nil {
			return u, false, fmt.Errorf("its command cannot be split into words: %w", err)
		}
	}
	u = Unit{Path: c.File, Dir: source.Join(base, c.Directory)}
	compiler, flags, err := ccflags.SplitCommand(words, u.Dir)
	if err != nil {
		return u, false, err
	}
	u.Compiler = string(compiler)
	if slices.Contains(flags, ccflags.Flag{Name: ccflags.MicrosoftMark}) {
		u.Path = strings.ReplaceAll(u.Path, `\`, "/")
	}
	u.take(ccflags.Significant(flags))
	language := "none"
	for _, f := range flags {
		if f.Name == "-x" {
			language = f.Value
		}
	}
	extension := filepath.Ext(c.File)
	return u, language == "c" || language == "cpp-output" || language == "none" && (extension == ".c" || extension == ".i"), nil
}

// take puts flags into the fields of u.
func (u *Unit) take(flags []ccflags.Flag) {
	var rest []ccflags.Flag
	var systemDirs []string
	for _, f := range flags {
		switch f.Name {
		case "-I":
			u.IncludeDirs = append(u.IncludeDirs, f.Value)
		case "-include":
			u.Includes = append(u.Includes, f.Value)
		case "-D":
			name := f.Value[:strings.IndexAny(f.Value+"=", "=(")]
			u.Defines = append(u.Defines, f.Value)
			u.Undefines = slices.DeleteFunc(u.Undefines, func(other string) bool { return other == name })
		case "-U":
			u.Undefines = append(u.Undefines, f.Value)
		case "-isystem", "-idirafter": // IncludeDirs lists these too, and the flag decides when they are searched
			systemDirs, rest = append(systemDirs, f.Value), append(rest, f)
		default:
			rest = append(rest, f)
		}
	}
	u.IncludeDirs, u.Flags = append(u.IncludeDirs, systemDirs...), ccflags.Words(rest)
}

// ChooseProgram makes a [Unit.Library] of each unit but the stubs and the main one of a
// program, which is named as for [ReadCompileCommands].
func ChooseProgram(units []Unit, program string) ([]Unit, error) {
	if program == "" {
		return units, nil
	}
	var mains, chosen []string
	for _, u := range units {
		name := u.name()
		named := func(suffix string) bool {
			return name == program || strings.HasSuffix("/"+name, "/"+filepath.Clean(program)+suffix)
		}
		// What is wrong with a file is for Load to report.
		if file := new(fileStore).read(name); file.err != nil || file.tokens.Mentions("main") || file.tokens.Mentions(fuzzTargetName) {
			if mains = append(mains, name); named("") || named(".c") || named(".i") {
				chosen = append(chosen, name)
			}
		}
	}
	if slices.Contains(chosen, program) {
		chosen = []string{program}
	}
	switch {
	case len(chosen) == 0:
		return nil, fmt.Errorf("no unit named %s defines main; those that do: %s", program, listSome(mains))
	case len(chosen) > 1:
		return nil, fmt.Errorf("%s names several programs: %s", program, listSome(chosen))
	}
	units = slices.Clone(units)
	for i, u := range units {
		units[i].Library = !u.Stub && u.name() != chosen[0]
	}
	return units, nil
}

func listSome(names []string) string {
	const most = 20
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
