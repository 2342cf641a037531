package command

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra/internal/cmdline"
)

// A message of the library names an option, and cmdline.Reword has a flag for that.
func TestLibraryMessagesNameOptions(t *testing.T) {
	p := &Process{}
	commands := []*cobra.Command{p.reachCommand(), p.checkCommand(), p.coverCommand(), p.TriageCommand(judgeHere)}
	flagWord, optionWord := regexp.MustCompile(`[ ("]--([a-z-]+)`), regexp.MustCompile(`\b(Options|Inputs)\.[A-Z]\w+`)
	isFlag := func(word []string) bool {
		return slices.ContainsFunc(commands, func(c *cobra.Command) bool { return c.Flags().Lookup(word[1]) != nil })
	}
	exempt := []string{"cmd", "command", "bench", "temporal", "examples", "testdata", "cmdline", "ccflags", "symtest", "difftest"}
	files, reworded := token.NewFileSet(), 0
	check := func(n ast.Node) bool {
		literal, ok := n.(*ast.BasicLit)
		if !ok || !strings.Contains(literal.Value, " ") {
			return true
		}
		if slices.ContainsFunc(flagWord.FindAllStringSubmatch(literal.Value, -1), isFlag) {
			t.Errorf("%s names a flag; name the option, and add it to cmdline.Reword", files.Position(literal.Pos()))
		}
		if text := cmdline.Reword(literal.Value); text != literal.Value && optionWord.MatchString(literal.Value) {
			reworded++
			if !slices.ContainsFunc(flagWord.FindAllStringSubmatch(text, -1), isFlag) {
				t.Errorf("%s becomes %s, which names no flag", files.Position(literal.Pos()), text)
			}
		}
		return true
	}
	err := filepath.WalkDir(moduleRoot, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != moduleRoot && entry.IsDir() && slices.Contains(exempt, entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, check)
		}
		return err
	})
	if err != nil || reworded == 0 {
		t.Errorf("%d messages were reworded: %v", reworded, err)
	}
}

const moduleRoot = "../.."
