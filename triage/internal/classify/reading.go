package classify

import (
	"slices"
	"strconv"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/triage/internal/pattern"
)

// Reading is all that a warning of some kind may mean. A refutation must cover all of it.
type Reading struct {
	// OtherKinds are those that its CWE numbers or its words name besides.
	OtherKinds []semantics.Kind
	// Causes, unless it is empty, are the only ones that confirm it.
	Causes []semantics.Cause
	// Unchecked says that its words describe a defect which Lutra has no check for.
	Unchecked bool

	// Exact says that it stands at the fault, or for a leak at the loss. Otherwise the fault
	// may lie below a call on its line.
	Exact bool
	// AtOrigin says that it may also stand where the object or the pointer is made, with the
	// fault anywhere after that.
	AtOrigin bool

	// FailedRealloc says that the leak is of the object which a failed realloc leaves.
	FailedRealloc bool

	// Subject is the value at fault, if the warning names it.
	Subject Name
	// Known says that its rule is in the table.
	Known bool
	// Tested says that the pointer is thought to be null because the program compares it with NULL.
	Tested bool
	// AtColumn says that its column lies in the expression at fault.
	AtColumn bool
	// AtCall says that its column is the start of the call at fault.
	AtCall bool
	// Members says that it lists the members of a variable, or of one that the subject points to.
	Members bool
	// Dereferenced says that the uninitialised value is a pointer, which the statement follows.
	Dereferenced bool
	// Passed says that to pass a null pointer is the defect.
	Passed bool
	// Argument and Operand are the subject's place in a call or in a binary operation, from 1, or 0.
	Argument, Operand int
	// Field is the member that is accessed through the subject, if the warning names it.
	Field string
	// Object is the local variable whose bounds are left, if the warning is about no other.
	Object string
	// Value says that a value is uninitialised, and not what it points to. Operands says besides
	// that it is an operand of the statement, whether or not it has a name.
	Value, Operands bool

	// Written says that the buffer which is too small is one that is written.
	Written bool

	// ByZero leaves out the division that overflows.
	ByZero bool
	// Count confines a warning of a shift to its count.
	Count bool
	// Indexed makes a subscript a defect even if the element is not accessed.
	Indexed bool
	// Sized makes it a defect that a buffer is smaller than a function of the program expects.
	Sized bool
	// Member makes it a defect to leave any member of a struct, and not only an array.
	Member bool
	// Assigned says that the subject has had no assignment. Otherwise it may have been given
	// an uninitialised value.
	Assigned bool
	// Copied, with Assigned, says that the program may also have given it an uninitialised value.
	Copied bool
	// Pointee says that a pointer which is passed to a call may stand for what it points to.
	Pointee bool
	// Allocated says that the subject is a pointer to new memory, and stands for that.
	Allocated bool
}

// Name is what a warning calls a value.
type Name struct {
	// Text is a variable, or an expression as the analyser prints it. It may be empty.
	Text string
	// IsField says that Text is only the last member of the expression.
	IsField bool
}

var (
	ofUse         = pattern.New(`deref|\buse|access|\bread|\bwrit|\bload|\bstore|index|subscript|passed|argument|operand|double.?free`)
	ofResult      = pattern.New(`unchecked|not checked|without check|return(ed)? value|result of|(may|might|can|could) return`)
	ofArgument    = pattern.New(`non-?null|null.?arg|null (pointer )?(is )?passed|null pointer argument|argument is null`)
	ofTest        = pattern.New(`either the condition .* is redundant`)
	ofMembers     = pattern.New(`uninitialized variables: `)
	ofWildPointer = pattern.New(`undefined pointer`)
	ofIndex       = pattern.New(`index|subscript|offset|array.?bound`)
	ofSize        = pattern.New(`(accessing|reading|writing) .*bytes? .*a region|too small|specified (bound|size)|size argument`)
	ofMember      = pattern.New(`subobject|\b(member|field)\b`)
	ofValue       = pattern.New(`use of uninitialized value`)
	ofOperands    = pattern.New(`argument is an uninitialized value|garbage value|value is garbage`)
	ofObject      = pattern.New(`^The address of (?:local )?variable '(\w+)' (?:is|might be) accessed at non-zero index`)
	ofCount       = pattern.New(`count|exponent|right operand|shift(ing)? by`)
	ofRealloc     = pattern.New(`realloc mistake|leakonrealloc|suspicious-realloc|failed.call.to.realloc|realloc.* fail`)
	ofZero        = pattern.New(`zero`)
	ofPointee     = pattern.New(`used uninitialized`)
	ofDestination = pattern.New(`destination|\bwriting\b|based buffer overflow`)
	// ofShifting is on the message as it is.
	ofShifting = pattern.New(`for expression .*<<`)
	// ofClosing is on the message as it is. To use a standard stream or a descriptor that was closed is no fault.
	ofClosing = pattern.New(`fclose|already closed|previously closed|file that is not opened|^Resource handle`)
	// ofScalarMember is on the message as it is, since only the quoted name tells.
	ofScalarMember = pattern.New(`'[^' ]*(\.|->)\w+' (is|might be) accessed at non-zero index`)
)

// Read returns what w may mean, if it foretells a fault of the given kind.
func (w Warning) Read(kind semantics.Kind) Reading {
	r, known := ruleNamed(w.Rule)
	if !slices.Contains(r.kinds, kind) {
		r, known = rule{}, false // the caller knows better than the table
	}
	words := w.words()
	has := func(t traits) bool { return r.traits&t != 0 }
	reading := Reading{
		Exact:        has(exact),
		Subject:      w.subject(kind),
		AtColumn:     kind == null && w.Rule == "nullPointer",
		AtCall:       kind == null && w.Rule == "core.NonNullParamChecker",
		Members:      kind == unset && ofMembers.Matches(words),
		Dereferenced: kind == unset && ofWildPointer.Matches(words),
		Allocated:    kind == unset && w.Rule == "uninitdata",
		Known:        known,
		Tested:       kind == null && ofTest.Matches(words),
		Passed:       kind == null && (has(passed) || ofArgument.Matches(words)),
		ByZero:       kind == division && ofZero.Matches(words),
		Count:        known || ofCount.Matches(words),
		Indexed:      has(indexed) || ofIndex.Matches(words),
		Sized:        has(sized) || ofSize.Matches(words),
		Member:       ofMember.Matches(words),
		Assigned:     has(assigned),
		Copied:       has(copied),
		Pointee:      kind == unset && ofPointee.Matches(words),
	}
	switch {
	case reading.Exact:
	case kind == leak, kind == unclosed, has(result):
		reading.AtOrigin = true
	case kind == null:
		reading.AtOrigin = !ofUse.Matches(words) || ofResult.Matches(words) || slices.Contains(w.Weaknesses, uncheckedResult)
	default:
		reading.AtOrigin = !known && !ofUse.Matches(words)
	}
	if reading.Passed || kind == unset {
		reading.Argument = w.argument()
	}
	if kind == unset {
		reading.Operand = operandPlaces[lastGroup(operandPlace, words)]
	}
	reading.Value, reading.Operands = kind == unset && ofValue.Matches(words), kind == unset && ofOperands.Matches(words)
	reading.Object = lastGroup(ofObject, w.Message)
	reading.Field = lastGroup(accessedField, w.Message)
	if !known {
		worded, found := w.wording()
		reading.Unchecked = found && worded.kind == "" && slices.Contains(w.weakKinds(), kind)
		for _, other := range append(w.weakKinds(), worded.kind) {
			if other != "" && other != kind && !slices.Contains(reading.OtherKinds, other) {
				reading.OtherKinds = append(reading.OtherKinds, other)
			}
		}
	}
	reading.Unchecked = reading.Unchecked || ofScalarMember.Matches(w.Message) || (kind == dangling || kind == badFree) && ofClosing.Matches(w.Message)
	for _, c := range causeWordings {
		if c.kind == kind && c.pattern.Matches(words) {
			reading.Causes = c.causes
			break
		}
	}
	reading.FailedRealloc = kind == leak && ofRealloc.Matches(words)
	reading.Written = kind == bounds && ofDestination.Matches(words)
	if kind == overflow && ofShifting.Matches(w.Message) {
		reading.OtherKinds = append(reading.OtherKinds, shift) // a count that is too large overflows too
	}
	if kind == badFree && ofClosing.Matches(w.Message) {
		reading.Causes = []semantics.Cause{semantics.DoubleFree, semantics.UseOfFreed} // fclose reads the stream first
	}
	return reading
}

// causeWordings are tried in order. They give the causes that some words of a kind allow.
var causeWordings = []struct {
	kind    semantics.Kind
	pattern pattern.Pattern
	causes  []semantics.Cause
}{
	{badFree, pattern.New(`double|twice|released`), []semantics.Cause{semantics.DoubleFree}},
	{badFree, pattern.New(`non.?heap|not on the heap`), []semantics.Cause{semantics.FreeOfNonHeap, semantics.FreeOfNoObject, semantics.FreeOfInterior}},
	// A second free is a use too.
	{dangling, pattern.New(``), []semantics.Cause{semantics.UseOfFreed, semantics.UseOutOfScope, semantics.DoubleFree}},
	// clang's word covers both.
	{unset, pattern.New(`garbage`), []semantics.Cause{semantics.UninitialisedUse, semantics.ReadOutside}},
	{bounds, pattern.New(`read.*writ|writ.*read`), nil},
	{bounds, pattern.New(`\b(over-?|under-?)?read(s|ing)?\b`), []semantics.Cause{semantics.ReadOutside}},
	{bounds, pattern.New(`\b(over|under)?writ(e|es|ing)\b`), []semantics.Cause{semantics.WriteOutside}},
}

var (
	operandPlace  = pattern.New(`the (left|right) operand`)
	operandPlaces = map[string]int{"left": 1, "right": 2}
	accessedField = pattern.New(`^Access to field ` + quotedName)
)

// naming is a way in which analysers name the value at fault. Its last group that matches
// is the name.
type naming struct {
	kind    semantics.Kind
	isField bool
	pattern pattern.Pattern
}

const (
	quotedName = `[‘'` + "`" + `]([A-Za-z_]\w*)[’'` + "`" + `]`
	quotedPath = `[‘'` + "`" + `]([(*]*[A-Za-z_][^’'` + "`" + `]*)[’'` + "`" + `]`
	onlyName   = `^[^‘']*` + quotedName + `[^‘']*$|: ([A-Za-z_]\w*)$`
)

var namings = []naming{
	{null, true, pattern.New(`\((?:loaded from|from|via) field ` + quotedName)},
	{null, false, pattern.New(`\((?:loaded from|from|via) variable ` + quotedName)},
	{null, false, pattern.New(`(?i:null(?: pointer)?|dereference of|dereferencing|^pointer) ` + quotedPath + `|dereference: ([A-Za-z_]\S*?)\.?$`)},
	{null, false, pattern.New("^(?:pointer )?`([A-Za-z_*][^`]*)` (?:last assigned on line \\d+ )?could be null")},
	{dangling, false, pattern.New(`(?:of|[Pp]ointer|[Dd]ereferencing) ` + quotedPath)},
	{badFree, false, pattern.New(`(?:of|pointed to by) ` + quotedPath)},
	{bounds, false, pattern.New(`(?:^Array|the array) [‘']([A-Za-z_]\w*)\[|out of bounds: ([A-Za-z_]\w*)$`)},
	{unset, true, pattern.New(`\bfield(?: chain)?:? ` + quotedName)},
	{unset, false, pattern.New(onlyName)},
	{unset, false, pattern.New(`uninitialized value ` + quotedPath + `|^Uninitialized (?:variable|struct member): (\S+)$|^Uninitialized variables: (\w+)\.`)},
	{leak, false, pattern.New(onlyName)},
	{leak, false, pattern.New(`(?:leak of(?: FILE| file descriptor)?|pointed to by) ` + quotedPath + `|leak: ([A-Za-z_]\S*)$`)},
	{overflow, false, pattern.New(`for expression ` + quotedPath)},
}

// declaredBare is clang's note on the variable of a warning that does not name it.
var declaredBare = pattern.New(`^'(\w+)' declared without an initial value`)

var quotedFunction = pattern.New(`(?:function|call to) ` + quotedName)

func (w Warning) subject(kind semantics.Kind) Name {
	if kind == unclosed {
		kind = leak
	}
	message := quotedFunction().ReplaceAllString(w.Message, "function")
	for _, n := range namings {
		if n.kind != kind {
			continue
		}
		if text := lastGroup(n.pattern, message); text != "" {
			return Name{text, n.isField}
		}
	}
	for _, note := range w.Notes {
		if text := lastGroup(declaredBare, note); text != "" && kind == unset {
			return Name{Text: text}
		}
	}
	return Name{}
}

var argumentPlace = pattern.New(`\b(\d{1,3})(?:st|nd|rd|th) (?:parameter|(?:function call )?argument)|\bargument (\d{1,3})\b`)

// argument returns the place that the message, or the last note, gives an argument.
func (w Warning) argument() int {
	text := lastGroup(argumentPlace, w.Message)
	if text == "" && len(w.Notes) > 0 {
		text = lastGroup(argumentPlace, w.Notes[len(w.Notes)-1])
	}
	place, _ := strconv.Atoi(text)
	return place
}

var allocationNote = pattern.New(`(?i)\ballocated\b|\ballocation\b|\bopened here\b|socket created here|\bacquired\b`)

// IsAllocationNote reports whether a step of a trace says that it allocates or opens the object.
func IsAllocationNote(note string) bool { return allocationNote.Matches(note) }

func lastGroup(p pattern.Pattern, text string) string {
	groups := p().FindStringSubmatch(text)
	for i := len(groups) - 1; i > 0; i-- {
		if groups[i] != "" {
			return groups[i]
		}
	}
	return ""
}
