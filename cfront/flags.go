package cfront

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
)

// commandLine spells the preprocessor options of a unit as directives.
func (t *translator) commandLine(source Unit) (string, error) {
	var b strings.Builder
	bad := func(option, text string) (string, error) {
		return "", &Error{icfg.Pos{File: commandLineName}, fmt.Sprintf("%s %q is not valid", option, text)}
	}
	for _, flag := range source.Flags {
		directives, problem := readFlag(flag, t.config.DataModel)
		if problem != "" {
			return "", &Error{icfg.Pos{File: within(source.Dir, source.Path)}, "it is compiled with " + flag + problem}
		}
		b.WriteString(directives)
	}
	for _, options := range []Unit{source, {Defines: t.config.Defines, Undefines: t.config.Undefines}} {
		for _, define := range options.Defines {
			name, text, ok := strings.Cut(define, "=")
			if !ok {
				text = "1"
			}
			if macro, _, _ := strings.Cut(name, "("); !cpp.IsIdentifier(macro) || strings.ContainsAny(define, "\r\n") {
				return bad("-D", define)
			}
			fmt.Fprintf(&b, "#define %s %s\n\n", name, text)
		}
		for _, name := range options.Undefines {
			if !cpp.IsIdentifier(name) {
				return bad("-U", name)
			}
			fmt.Fprintf(&b, "#undef %s\n", name)
		}
	}
	for i, name := range slices.Concat(source.Includes, t.config.Includes) {
		if strings.ContainsAny(name, "\"\r\n") {
			return bad("--include", name)
		}
		if local := within(source.Dir, name); i < len(source.Includes) && t.files.read(local).err == nil {
			name = local
		}
		fmt.Fprintf(&b, "#include \"%s\"\n", name)
	}
	return b.String() + "\n", nil
}

// readFlag returns the directives that a flag of the compiler comes to, or why
// it is refused.
func readFlag(flag string, model DataModel) (directives, problem string) {
	if standard, ok := strings.CutPrefix(flag, "-std="); ok {
		if !strings.HasPrefix(standard, "gnu") {
			directives = "#define __STRICT_ANSI__ 1\n#undef linux\n#undef unix\n"
		}
		switch standard[max(len(standard)-2, 0):] {
		case "89", "90":
			directives += "#undef __STDC_VERSION__\n"
		case "99":
			directives += "#define __STDC_VERSION__ 199901L\n"
		case "11":
			directives += "#define __STDC_VERSION__ 201112L\n"
		}
		return directives, ""
	}
	switch {
	case flag == "-m32" && model != ILP32:
		return "", "; choose the data model ILP32"
	case flag == "-m64" && model != LP64:
		return "", "; choose the data model LP64"
	case changesMeaning(flag):
		return "", ", which is not supported"
	}
	return "", ""
}

func changesMeaning(flag string) bool {
	return slices.Contains([]string{"-funsigned-char", "-fno-signed-char", "-fshort-enums", "-fshort-wchar", "-fpack-struct",
		"-funsigned-bitfields", "-mms-bitfields", "-fsingle-precision-constant"}, flag)
}
