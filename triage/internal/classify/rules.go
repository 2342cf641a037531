package classify

import (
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
)

// traits are what is known of all the warnings of a rule.
type traits uint8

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
)

// rule describes some rule IDs. With several kinds, the message chooses; with none, Lutra
// has no check for the defect.
type rule struct {
	ids    string // separated by spaces; one that ends in "*" is a prefix
	kinds  []semantics.Kind
	traits traits
}

func of(kinds ...semantics.Kind) []semantics.Kind { return kinds }

var rules = []rule{
	// The clang static analyser.
	{"core.NullDereference", of(null, unset), exact},
	{"core.NonNullParamChecker unix.cstring.NullArg", of(null), exact | passed},
	{"core.CallAndMessage", of(unset, null), exact | assigned | copied},
	{"core.uninitialized.* core.UndefinedBinaryOperatorResult", of(unset, bounds, shift), exact | assigned | copied},
	{"core.BitwiseShift", of(shift, overflow), exact},
	{"core.DivideZero optin.taint.TaintedDiv", of(division), exact},
	{"unix.Malloc", of(leak, badFree, dangling), exact},
	{"security.ArrayBound alpha.security.ArrayBound alpha.security.ArrayBoundV2", of(bounds), exact | indexed},
	{"unix.cstring.OutOfBounds alpha.unix.cstring.OutOfBounds unix.cstring.BadSizeArg", of(bounds), exact | sized},
	{"core.StackAddressEscape core.VLASize core.NullPointerArithm alpha.security.ReturnPtrRange unix.MismatchedDeallocator valist.* security.VAList", nil, 0},
	{"deadcode.* alpha.deadcode.* unix.MallocSizeof security.insecureAPI.DeprecatedOrUnsafeBufferHandling optin.performance.*", nil, style},

	// gcc's analyser, and the warnings of both compilers.
	{"-Wanalyzer-null-dereference -Wanalyzer-possible-null-dereference", of(null), exact},
	{"-Wanalyzer-null-argument -Wanalyzer-possible-null-argument -Wnonnull", of(null), exact | passed},
	{"-Wanalyzer-use-of-uninitialized-value", of(unset), exact | assigned | copied},
	{"-Wuninitialized -Wmaybe-uninitialized -Wconditional-uninitialized", of(unset), exact | assigned},
	{"-Wanalyzer-malloc-leak", of(leak), exact},
	{"-Wanalyzer-double-free -Wanalyzer-free-of-non-heap -Wfree-nonheap-object", of(badFree), exact},
	{"-Wanalyzer-use-after-free -Wanalyzer-use-of-pointer-in-stale-stack-frame -Wuse-after-free", of(dangling), exact},
	{"-Wanalyzer-out-of-bounds", of(bounds), exact},
	{"-Wanalyzer-tainted-array-index -Wanalyzer-tainted-offset", of(bounds), exact | indexed},
	{"-Warray-bounds", of(bounds), indexed},
	{"-Wstringop-overflow -Wstringop-overread -Wanalyzer-tainted-size -Wfortify-source", of(bounds), sized},
	{"-Wanalyzer-shift-count-negative -Wanalyzer-shift-count-overflow -Wshift-count-negative -Wshift-count-overflow", of(shift), exact},
	{"-Wanalyzer-tainted-divisor -Wdiv-by-zero -Wdivision-by-zero", of(division), exact},
	{"-Wanalyzer-write-to-const -Wanalyzer-write-to-string-literal", of(readOnly), exact},
	{"-Wanalyzer-file-leak -Wanalyzer-fd-* -Wanalyzer-va-* -Wanalyzer-double-fclose -Wanalyzer-mismatching-deallocation " +
		"-Wanalyzer-deref-before-check -Wanalyzer-allocation-size -Wnonnull-compare -Wreturn-local-addr -Wreturn-stack-address -Wsometimes-uninitialized", nil, 0},
	{"-Wunused-variable -Wunused-parameter -Wunused-function -Wunused-label -Wunused-value -Wunused-const-variable -Wunused-but-set-* " +
		"-Wshadow -Wparentheses -Wmisleading-indentation -Wmissing-prototypes -Wmissing-braces -Wcomment -Wpedantic readability-* modernize-*", nil, style},

	// cppcheck.
	{"nullPointerRedundantCheck nullPointerOutOfMemory nullPointerOutOfResources ctunullpointer*", of(null), exact},
	{"nullPointer nullPointerDefaultArg", of(null), 0},
	{"arrayIndexOutOfBounds arrayIndexOutOfBoundsCond negativeIndex", of(bounds), exact | indexed},
	{"objectIndex ctuArrayIndex", of(bounds), indexed},
	{"bufferAccessOutOfBounds argumentSize invalidScanfFormatWidth", of(bounds), sized},
	{"uninitvar legacyUninitvar uninitdata uninitStructMember", of(unset), assigned},
	{"ctuuninitvar", of(unset), 0},
	{"memleak memleakOnRealloc", of(leak), exact},
	{"leakReturnValNotUsed leakNoVarFunctionCall", of(leak), 0},
	{"doubleFree invalidFree autovarInvalidDeallocation", of(badFree), 0},
	{"deallocuse deallocret invalidLifetime", of(dangling), 0},
	{"zerodiv zerodivcond", of(division), exact},
	{"shiftNegative shiftTooManyBits", of(shift), exact},
	{"integerOverflow integerOverflowCond", of(overflow), exact},
	{"stringLiteralWrite", of(readOnly), 0},
	{"nullPointerArithmetic* pointerOutOfBounds* ctuPointerArith resourceLeak mismatchAllocDealloc returnDanglingLifetime danglingLifetime " +
		"autoVariables shiftNegativeLHS shiftTooManyBitsSigned invalidTestForOverflow arrayIndexThenCheck unassignedVariable va_*", nil, 0},
	{"unreadVariable unusedVariable unusedFunction unusedStructMember unusedLabel* variableScope constParameter* constVariable* " +
		"shadow* redundantAssignment redundantInitialization uselessAssignmentArg uselessAssignmentPtrArg", nil, style},

	// Infer.
	{"NULL_DEREFERENCE NULLPTR_DEREFERENCE", of(null), 0},
	{"BUFFER_OVERRUN_*", of(bounds), indexed},
	{"MEMORY_LEAK MEMORY_LEAK_C", of(leak), 0},
	{"USE_AFTER_FREE USE_AFTER_LIFETIME", of(dangling), 0},
	{"UNINITIALIZED_VALUE PULSE_UNINITIALIZED_VALUE", of(unset), 0},
	{"DIVIDE_BY_ZERO", of(division), 0},
	{"DEAD_STORE", nil, style},

	// MSVC's code analysis.
	{"C6011 C28182", of(null), 0},
	{"C6387", of(null), passed},
	{"C6200 C6201", of(bounds), indexed},
	{"C6385 C6386", of(bounds), sized},
	{"C6001", of(unset, dangling), 0},
	{"C4700 C4701 C4703", of(unset), exact | assigned},
	{"C4723 C4724", of(division), 0},
	{"C6308", of(leak), exact},
	{"C4100 C4101 C4189", nil, style},
}

// kindsByWeakness has the entries of the Common Weakness Enumeration that name one fault.
var kindsByWeakness = map[int]semantics.Kind{
	119: bounds, 120: bounds, 121: bounds, 122: bounds, 123: bounds, 124: bounds, 125: bounds, 126: bounds, 127: bounds, 129: bounds,
	786: bounds, 787: bounds, 788: bounds, 805: bounds,
	369: division, 1335: shift, 401: leak, 617: assertion,
	415: badFree, 590: badFree, 761: badFree, 763: badFree, 416: dangling, 825: dangling,
	457: unset, 824: unset, 908: unset, 476: null, uncheckedResult: null,
}

// uncheckedResult is the weakness "Unchecked Return Value to NULL Pointer Dereference".
const uncheckedResult = 690

var rulesByID = sync.OnceValue(func() map[string]rule {
	byID := map[string]rule{}
	for _, r := range rules {
		for id := range strings.FieldsSeq(r.ids) {
			byID[id] = r
		}
	}
	return byID
})

// spellings turns the other forms of an ID into the one in the table.
var spellings = strings.NewReplacer("clang-analyzer-", "", "clang-diagnostic-", "-W", "-Werror=", "-W", "-Werror,", "")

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
