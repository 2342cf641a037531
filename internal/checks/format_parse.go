package checks

import (
	"regexp"
	"strconv"
	"strings"
)

// conversion is the use that a format makes of one argument.
type conversion struct {
	text   string // as in "%5ld"
	index  int    // of the argument, from 0
	letter byte   // '*' for a width or a precision, and '[' for a set
	length string // "", "hh", "l" and so on
	// limited says that there is a precision, and allocates that scanf stores a pointer to new memory.
	limited, allocates bool
}

// The syntax of a conversion in glibc. Each submatch has the same number in both.
var (
	printSyntax = regexp.MustCompile(`^%(\d+\$)?[-+ #0'I]*(\*(?:\d+\$)?|\d*)(\.\*(?:\d+\$)?|\.\d*)?(hh|ll|[hlLqjzZt]|)([diouxXbBeEfFgGaAcCsSpnm%])`)
	scanSyntax  = regexp.MustCompile(`^%(\d+\$)?(['I]*\*|)['I]*\d*(m?)(hh|ll|[hlLqjzt]|)([diouxXbeEfFgGaAcCsSpn%]|\[\^?\]?[^\]]*\])`)
)

// parseFormat returns the conversions of a format whose first argument has an index. It stops at one that it
// does not know, since a program may have registered that.
func parseFormat(format string, scans bool, first int) (all []conversion) {
	syntax, next := printSyntax, first
	if scans {
		syntax = scanSyntax
	}
	take := func(c conversion, position string) {
		if n, err := strconv.ParseUint(strings.Trim(position, ".*$"), 10, 16); err == nil && n > 0 {
			c.index = first + int(n) - 1
		} else {
			c.index, next = next, next+1
		}
		all = append(all, c)
	}
	for at := strings.IndexByte(format, '%'); at >= 0; at = strings.IndexByte(format, '%') {
		match := syntax.FindStringSubmatch(format[at:])
		if match == nil {
			break
		}
		format = format[at+len(match[0]):]
		c := conversion{text: match[0], letter: match[5][0], length: match[4]}
		if scans {
			c.allocates = match[3] != ""
		} else {
			c.limited = match[3] != ""
			for _, part := range match[2:4] {
				if strings.Contains(part, "*") {
					take(conversion{text: c.text, letter: '*'}, part)
				}
			}
		}
		if isSuppressed := scans && match[2] != ""; c.letter != '%' && c.letter != 'm' && !isSuppressed {
			take(c, match[1])
		}
	}
	return all
}
