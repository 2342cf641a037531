package replay

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/source"
)

// Fault is a fault of a native run.
type Fault struct {
	// Kinds are the names of the kinds of fault that it may be, likeliest first:
	// the hardware does not tell a wild pointer from an index far out of bounds.
	// It is empty for a complaint that Lutra has no kind for.
	Kinds []string
	// Seen is the sanitizer's name for it, such as "heap-buffer-overflow".
	Seen string
	// File and Line are the innermost place in the user's code, if it is known.
	File string
	Line int
}

// String returns the fault as in "out-of-bounds at a.c:12".
func (f Fault) String() string {
	kind := f.Seen
	if len(f.Kinds) > 0 {
		kind = f.Kinds[0]
	}
	if f.File == "" {
		return kind + " at an unknown place"
	}
	return fmt.Sprintf("%s at %s:%d", kind, f.File, f.Line)
}

// Is reports whether f may be a fault of the named kind in the given lines of a
// file. Compilers differ on which line of a long statement faults.
func (f Fault) Is(kind, file string, firstLine, lastLine int) bool {
	// A native stack runs out wherever the compiler's own frames make it.
	isThere := kind == "stack-overflow" || firstLine <= f.Line && f.Line <= lastLine && sameFile(f.File, file)
	return slices.Contains(f.Kinds, kind) && isThere
}

// sameFile compares an absolute name with one relative to an unknown folder.
func sameFile(absolute, name string) bool {
	name = filepath.ToSlash(filepath.Clean(name))
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return source.HasSuffix(absolute, name)
}

// parseLog reads what the sanitizers wrote.
func parseLog(log string) []Fault {
	var faults []Fault
	lines := strings.Split(log, "\n")
	for i, line := range lines {
		if place, complaint, ok := strings.Cut(line, ": runtime error: "); ok {
			fault := Fault{Kinds: undefinedKinds(complaint), Seen: complaint}
			fault.File, fault.Line = parsePlace(place)
			faults = append(faults, fault)
		} else if _, complaint, ok := strings.Cut(line, "ERROR: AddressSanitizer: "); ok {
			stack := firstStack(lines[i:])
			seen := strings.Fields(strings.TrimPrefix(complaint, "attempting ") + " ?")[0]
			seen = strings.TrimSuffix(seen, ":")
			faults = append(faults, locate(Fault{Kinds: addressKinds(seen, complaint, stack), Seen: seen}, stack))
		} else if strings.Contains(line, "WARNING: MemorySanitizer: use-of-uninitialized-value") {
			faults = append(faults, locate(Fault{Kinds: []string{"uninitialised"}, Seen: "use-of-uninitialized-value"}, firstStack(lines[i:])))
		} else if strings.HasPrefix(line, "WARNING: ThreadSanitizer: data race") || strings.HasPrefix(line, "WARNING: ThreadSanitizer: heap-use-after-free") {
			faults = append(faults, parseRace(lines[i:])...)
		} else if strings.HasPrefix(line, "Direct leak of ") || strings.HasPrefix(line, "Indirect leak of ") {
			faults = append(faults, locate(Fault{Kinds: []string{"leak"}, Seen: "leak"}, firstStack(lines[i:])))
		}
	}
	return faults
}

// firstStack returns the first run of lines such as
// "#1 0x4012ab in main /src/a.c:12:3".
func firstStack(lines []string) []string {
	var stack []string
	for _, line := range lines {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			stack = append(stack, line)
		} else if stack != nil {
			break
		}
	}
	return stack
}

// locate gives a fault the place of the innermost frame of the user's. The
// frames of libc and of the sanitizers mostly have relative names, or none.
func locate(fault Fault, stack []string) Fault {
	for _, frame := range stack {
		fields := strings.SplitN(frame, " ", 5)
		if len(fields) < 5 {
			continue
		}
		file, line := parsePlace(fields[4])
		if line > 0 && filepath.IsAbs(file) && !isRuntime(file) {
			fault.File, fault.Line = filepath.Clean(file), line
			break
		}
	}
	return fault
}

// isRuntime reports whether a file is the harness, or a source of the sanitizers or of
// glibc, which some builds of them name in full.
func isRuntime(file string) bool {
	folders := []string{"/compiler-rt/", "/libsanitizer/", "/sanitizer_common/", "/usr/src/debug/"}
	return filepath.Base(file) == harnessName || filepath.Base(file) == playbackName || slices.ContainsFunc(folders, func(folder string) bool { return strings.Contains(file, folder) })
}

// parsePlace reads "file:line" or "file:line:column".
func parsePlace(place string) (file string, line int) {
	file = place
	for range 2 {
		colon := strings.LastIndexByte(file, ':')
		number, err := strconv.Atoi(file[colon+1:])
		if colon < 0 || err != nil {
			break
		}
		file, line = file[:colon], number
	}
	return file, line
}

func addressKinds(seen, complaint string, stack []string) []string {
	calls := func(function string) bool {
		return slices.ContainsFunc(stack, func(frame string) bool { return strings.Contains(frame, function) })
	}
	switch seen {
	case "ABRT":
		if calls("__assert_fail") || calls("__assert_perror_fail") || calls("lutra_assertion_failed") {
			return []string{"assertion"}
		}
		return []string{"abort"}
	case "FPE":
		return []string{"division"}
	case "SEGV", "BUS":
		return signalKinds(complaint, calls(" in __interceptor_free ") || calls(" in free "))
	case "heap-use-after-free", "stack-use-after-return", "stack-use-after-scope":
		return []string{"use-after-free"}
	case "stack-overflow":
		return []string{"stack-overflow", "out-of-bounds"}
	case "memcpy-param-overlap", "strcpy-param-overlap", "strncpy-param-overlap", "strcat-param-overlap", "strncat-param-overlap":
		return []string{"overlap"}
	case "invalid":
		return []string{"invalid-value"} // "invalid alignment requested"
	case "double-free", "free":
		return []string{"invalid-free"}
	case "heap-buffer-overflow", "stack-buffer-overflow", "stack-buffer-underflow", "dynamic-stack-buffer-overflow",
		"global-buffer-overflow", "use-after-poison", "negative-size-param", "unknown-crash":
		return []string{"out-of-bounds"}
	}
	return nil
}

// signalKinds classifies an access that the hardware refused.
func signalKinds(complaint string, inFree bool) []string {
	if inFree {
		return []string{"invalid-free"}
	}
	const pageSize = 4096
	var address uint64
	_, rest, _ := strings.Cut(complaint, "address ")
	if _, err := fmt.Sscanf(rest, "0x%x", &address); err == nil && address < pageSize {
		return []string{"null-dereference", "invalid-pointer"}
	}
	return []string{"invalid-pointer", "out-of-bounds", "read-only-write", "null-dereference"}
}
