package cfront

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/ccfix"
	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
)

const (
	// cc needs this to come first.
	ccPredefined = "int __predefined_declarator;\n"
	// Without this after it, cc hangs on some units that are cut short.
	endName, endText = "<end>", "_Static_assert(1, \"\"); extern int __lutra_end;\n"
)

// check has cc parse and check the tokens of a unit.
func (t *translator) check(u *unit, tokens []cpp.Token, files []string) error {
	var err error
	u.ast, err = t.runCC(u, render(tokens, files))
	if err != nil && strings.Contains(err.Error(), excessMessage) {
		u.ast, err = t.runCC(u, render(t.dropExcess(u, tokens, files), files))
	}
	if err == nil || t.ctx.Err() != nil {
		return t.ctx.Err()
	}
	e := firstError(u.name, err)
	if e.Pos.File == endName {
		e.Pos, e.Message = ccfix.Position(files, tokens[len(tokens)-1]), "unexpected end of file"
	}
	if e.Pos.Line == 0 {
		e.Pos = t.culprit(u, tokens, files)
	}
	return e
}

func render(tokens []cpp.Token, files []string) []byte {
	return ccfix.Render(tokens, files, isEmbedded)
}

func (t *translator) runCC(u *unit, text []byte) (ast *cc.AST, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			ast, err = nil, fmt.Errorf("%v", cause)
		}
	}()
	config := &cc.Config{
		ABI: t.abi, ABILayout: true, IgnoreNegativeShiftAmounts: true,
		DefaultSizeT: cc.ULong, DefaultPtrdiffT: cc.Long, DefaultWcharT: cc.Int,
		PragmaHandler: func([]cc.Token) error {
			if err := t.ctx.Err(); err != nil {
				panic(err) // an error that is returned would not stop cc
			}
			return nil
		},
	}
	if t.machine.PointerSize == 4 {
		config.DefaultSizeT, config.DefaultPtrdiffT, config.DefaultWcharT = cc.UInt, cc.Int, cc.Long
	}
	return cc.Translate(config, []cc.Source{
		{Name: predefinedName, Value: ccPredefined}, {Name: "<unit>", Value: text}, {Name: endName, Value: endText},
	})
}

const excessMessage = "too many items in initializer"

// dropExcess removes the values that an initialiser has too many of, as gcc
// does. To learn which those are, it gives each token a line of its own.
func (t *translator) dropExcess(u *unit, tokens []cpp.Token, files []string) []cpp.Token {
	numbered := slices.Clone(tokens)
	for i := range numbered {
		numbered[i].File, numbered[i].Line, numbered[i].Col = 0, int32(i+1), 1
	}
	_, err := t.runCC(u, render(numbered, files))
	if err == nil {
		return tokens
	}
	for _, m := range regexp.MustCompile(`:(\d+):\d+: `+excessMessage).FindAllStringSubmatch(err.Error(), -1) {
		line, _ := strconv.Atoi(m[1])
		for i := line - 1; i >= 0 && i < len(tokens) && !tokens[i].Is("}") && numbered[i].Kind != cpp.End; {
			for end := ccfix.SkipBrackets(tokens, i); i <= end; i++ {
				numbered[i].Kind = cpp.End
			}
		}
	}
	var kept []cpp.Token
	for i, token := range tokens {
		if numbered[i].Kind != cpp.End {
			kept = append(kept, token)
		}
	}
	return kept
}

// culprit finds the declaration at which cc fails without saying where.
func (t *translator) culprit(u *unit, tokens []cpp.Token, files []string) icfg.Pos {
	var starts []int
	for at := 0; at < len(tokens); at += ccfix.DeclarationLength(tokens[at:]) {
		starts = append(starts, at)
	}
	after, _ := slices.BinarySearchFunc(starts, 0, func(start, _ int) int {
		if _, err := t.runCC(u, render(tokens[:start], files)); err != nil && firstError("", err).Pos.Line == 0 {
			return 1
		}
		return -1
	})
	if after == 0 {
		return icfg.Pos{File: u.name}
	}
	return ccfix.Position(files, tokens[starts[after-1]])
}

// firstError picks the first message with a place out of cc's list, and drops
// the references to cc's own source.
func firstError(file string, err error) *Error {
	placed := regexp.MustCompile(`^(?:TODO )?([^:]+):(\d+):(?:(\d+):)? (.*)$`)
	origin := regexp.MustCompile(`:? \(\w+\.go:\d+:.*$`)
	for line := range strings.Lines(err.Error()) {
		if m := placed.FindStringSubmatch(origin.ReplaceAllString(strings.TrimSpace(line), "")); m != nil {
			row, _ := strconv.ParseInt(m[2], 10, 32)
			col, _ := strconv.ParseInt(m[3], 10, 32)
			message := strings.TrimSuffix(m[4], ":")
			if strings.Contains(message, "TODO") || strings.Contains(message, "internal error") {
				message = cannotTranslate
			}
			return &Error{icfg.Pos{File: ccfix.UnescapeName(m[1]), Line: int32(row), Col: int32(col)}, message}
		}
	}
	return &Error{icfg.Pos{File: file}, cannotTranslate}
}
