package classify

import (
	_ "embed" // for the table
	"fmt"
	"strings"
	"sync"

	"github.com/lutra/lutra/internal/semantics"
)

// Short names for the tables.
const (
	null      = semantics.NullDereference
	bounds    = semantics.OutOfBounds
	dangling  = semantics.UseAfterFree
	badFree   = semantics.InvalidFree
	readOnly  = semantics.ReadOnlyWrite
	division  = semantics.Division
	shift     = semantics.Shift
	overflow  = semantics.SignedOverflow
	unset     = semantics.Uninitialised
	leak      = semantics.Leak
	assertion = semantics.Assertion
	unclosed  = semantics.DescriptorLeak
	overlap   = semantics.Overlap
)

// traits are what is known of all the warnings of a rule.
type traits uint16

const (
	// exact warnings stand at the faulting operation, or for a leak at the loss.
	exact traits = 1 << iota
	// assigned warnings say that a variable has had no assignment, and not that what was
	// assigned to it is uninitialised.
	assigned
	// copied warnings speak of a value, so what was assigned may be meant as well.
	copied
	// passed warnings are about an argument, whether or not the callee uses it.
	passed
	// sized warnings say that a buffer is smaller than a callee is told, or declares.
	sized
	// indexed warnings are about a subscript, whether or not the element is accessed.
	indexed
	// style warnings claim no fault at run time.
	style
	// harmless warnings are of what C leaves undefined, and has no effect on any machine of Lutra's.
	harmless
	// result warnings stand at a call whose result is not checked, with the fault anywhere after it.
	result
)

var traitsByName = map[string]traits{
	"exact": exact, "assigned": assigned, "copied": copied, "passed": passed, "sized": sized, "indexed": indexed,
	"style": style, "harmless": harmless, "result": result,
}

// rule is a line of rules.txt.
type rule struct {
	kinds  []semantics.Kind
	traits traits
}

//go:embed rules.txt
var ruleTable string

// parseRules returns the rules of a table by their IDs.
func parseRules(table string) (map[string]rule, error) {
	byID := map[string]rule{}
	items := func(list string) []string {
		return strings.FieldsFunc(strings.TrimPrefix(list, "-"), func(r rune) bool { return r == ',' })
	}
	var r rule
	for i, line := range strings.Split(table, "\n") {
		ids := strings.Fields(line)
		switch {
		case len(ids) == 0 || line[0] == '#':
			continue
		case line[0] == ' ':
		case len(ids) < 3:
			return nil, fmt.Errorf("line %d: want kinds, traits and IDs", i+1)
		default:
			r = rule{}
			for _, name := range items(ids[0]) {
				r.kinds = append(r.kinds, semantics.Kind(name))
			}
			for _, name := range items(ids[1]) {
				if traitsByName[name] == 0 {
					return nil, fmt.Errorf("line %d: %s is no trait", i+1, name)
				}
				r.traits |= traitsByName[name]
			}
			ids = ids[2:]
		}
		for _, id := range ids {
			if _, repeats := byID[id]; repeats {
				return nil, fmt.Errorf("line %d: %s is listed twice", i+1, id)
			}
			byID[id] = r
		}
	}
	return byID, nil
}

// kindsByWeakness has the entries of the Common Weakness Enumeration that name one fault.
var kindsByWeakness = map[int]semantics.Kind{
	119: bounds, 120: bounds, 121: bounds, 122: bounds, 123: bounds, 124: bounds, 125: bounds, 126: bounds, 127: bounds, 129: bounds,
	786: bounds, 787: bounds, 788: bounds, 805: bounds,
	369: division, 1335: shift, 401: leak, 775: unclosed, 617: assertion,
	415: badFree, 590: badFree, 761: badFree, 763: badFree, 416: dangling, 825: dangling,
	457: unset, 824: unset, 908: unset, 476: null, uncheckedResult: null,
}

// uncheckedResult is the weakness "Unchecked Return Value to NULL Pointer Dereference".
const uncheckedResult = 690

var rulesByID = sync.OnceValue(func() map[string]rule {
	byID, err := parseRules(ruleTable)
	if err != nil {
		panic("rules.txt: " + err.Error()) // a test reads it too
	}
	return byID
})

// spellings turns the other forms of an ID into the one in the table.
var spellings = strings.NewReplacer("clang-analyzer-", "", "clang-diagnostic-", "-W", "-Werror=", "-W", "-Werror,", "", "cppcheck-", "")

func ruleNamed(id string) (rule, bool) {
	id, _, _ = strings.Cut(spellings.Replace(id), "=") // a level, as in -Warray-bounds=2
	id, _, _ = strings.Cut(id, ",")
	byID := rulesByID()
	if r, known := byID[id]; known {
		return r, true
	}
	const longestPrefix = 40
	for end := min(len(id), longestPrefix); end > 0; end-- {
		if r, known := byID[id[:end]+"*"]; known {
			return r, true
		}
	}
	return rule{}, false
}
