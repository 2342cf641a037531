package cfront

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/lutra/lutra/icfg"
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
		u, isC, err := c.unit(filepath.Dir(path))
		if err != nil {
			return fail(0, "entry %d: %v", i+1, err)
		}
		if name := filepath.Clean(within(u.Dir, u.Path)); isC && !seen[name] {
			seen[name], units = true, append(units, u)
		}
	}
	if len(units) == 0 {
		return fail(0, "it lists no C files")
	}
	if units, err = chooseProgram(units, program); err != nil {
		return fail(0, "%v", err)
	}
	return units, nil
}

func explainJSON(text []byte, err error) (line int, problem string) {
	lineAt := func(offset int64) int { return 1 + strings.Count(string(text[:min(int(offset), len(text))]), "\n") }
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
	args := c.Arguments
	switch {
	case c.File == "":
		return u, false, errors.New(`it has no "file"`)
	case args == nil && c.Command == "":
		return u, false, errors.New(`it has neither "arguments" nor "command"`)
	case args == nil:
		if args, err = shlex.Split(c.Command); err != nil {
			return u, false, fmt.Errorf("its command cannot be split into words: %w", err)
		}
	}
	u = Unit{Path: c.File, Dir: within(base, c.Directory)}
	if args, err = expandArguments(u.Dir, args); err != nil {
		return u, false, err
	}
	extension := filepath.Ext(c.File)
	isC = extension == ".c" || extension == ".i"
	var late []string // the system directories, which are searched after the others
	for i := 0; i < len(args); i++ {
		flag, text := splitFlag(args[i])
		if flag != "" && text == "" && i+1 < len(args) {
			i++
			text = args[i]
		}
		switch flag {
		case "-I", "-iquote":
			u.IncludeDirs = append(u.IncludeDirs, text)
		case "-isystem", "-idirafter":
			late = append(late, text)
		case "-include", "-imacros":
			u.Includes = append(u.Includes, text)
		case "-D":
			name, _, _ := strings.Cut(text, "=")
			u.Defines = append(u.Defines, text)
			u.Undefines = slices.DeleteFunc(u.Undefines, func(other string) bool { return other == name })
		case "-U":
			u.Undefines = append(u.Undefines, text)
		case "-x":
			isC = text == "c" || text == "cpp-output" || text == "none" && isC
		case "":
			u.readSwitch(args[i])
		}
	}
	u.IncludeDirs = append(u.IncludeDirs, late...)
	return u, isC, nil
}

// expandArguments spells out response files and -Wp.
func expandArguments(dir string, args []string) ([]string, error) {
	var all []string
	for _, arg := range args {
		if list, ok := strings.CutPrefix(arg, "-Wp,"); ok {
			all = append(all, strings.Split(list, ",")...)
		} else if name, ok := strings.CutPrefix(arg, "@"); ok {
			text, err := readRegular(within(dir, name))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", arg, err)
			}
			words, err := shlex.Split(string(text))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", arg, err)
			}
			all = append(all, words...)
		} else if arg != "-Xclang" && arg != "-Xpreprocessor" {
			all = append(all, arg)
		}
	}
	return all, nil
}

// splitFlag recognises a flag that takes a value, and returns as much of the
// value as is joined to it.
func splitFlag(arg string) (flag, text string) {
	if arg == "-o" || arg == "-MF" || arg == "-MT" || arg == "-MQ" || arg == "-include-pch" || arg == "-Xlinker" {
		return arg, ""
	}
	for _, flag := range [...]string{"-I", "-D", "-U", "-x", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"} {
		if text, ok := strings.CutPrefix(arg, flag); ok {
			return flag, text
		}
	}
	return "", ""
}

// readSwitch takes note of a flag without a value that changes what a unit means.
func (u *Unit) readSwitch(arg string) {
	if arg == "-ansi" {
		arg = "-std=c90"
	}
	if arg == "-m32" || arg == "-m64" || strings.HasPrefix(arg, "-std=") || changesMeaning(arg) {
		u.Flags = append(u.Flags, arg)
	}
}

// chooseProgram marks all units but the main one of a program as libraries.
func chooseProgram(units []Unit, program string) ([]Unit, error) {
	if program == "" {
		return units, nil
	}
	var mains, chosen []string
	for _, u := range units {
		name := filepath.Clean(within(u.Dir, u.Path))
		named := func(suffix string) bool {
			return strings.HasSuffix("/"+name, "/"+filepath.Clean(program)+suffix)
		}
		// What is wrong with a file is for Load to report.
		if file := new(fileStore).read(name); file.err != nil || file.tokens.Mentions("main") {
			if mains = append(mains, name); named("") || named(".c") || named(".i") {
				chosen = append(chosen, name)
			}
		}
	}
	switch {
	case len(chosen) == 0:
		return nil, fmt.Errorf("no unit named %s defines main; those that do: %s", program, listSome(mains))
	case len(chosen) > 1:
		return nil, fmt.Errorf("%s names several programs: %s", program, listSome(chosen))
	}
	for i, u := range units {
		units[i].Library = filepath.Clean(within(u.Dir, u.Path)) != chosen[0]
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
