package replay

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/libc"
)

//go:embed runtime/system.c
var systemRuntime string

const systemHead = `#define _GNU_SOURCE 1
#define _FILE_OFFSET_BITS 64
#define LUTRA_NATIVE 1
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#undef ENOTSUP
`

// throughSystem gives, for some functions whose models are not of the system, the private model
// by which they use it. They are replaced only if a program links that.
var throughSystem = map[string]string{
	"read": "__lutra_open_peer", "write": "__lutra_open_peer", "fdopen": "__lutra_open_peer",
	"wait": "__lutra_wait", "waitpid": "__lutra_wait", "wait4": "__lutra_wait", "isatty": "__lutra_is_terminal",
}

// writeSystem writes the models of the system that the program uses into dir, and returns the
// files to link: one or none.
func (p *Program) writeSystem(dir string) ([]string, error) {
	links := func(name string) bool { return slices.Contains(p.config.Models, name) }
	var aliases strings.Builder
	for _, name := range p.config.Models {
		needed, uses := throughSystem[name]
		hasPeers := needed == "__lutra_open_peer" && links("__lutra_share_pipes")
		if libc.IsOfSystem(name) && !strings.HasPrefix(name, "__lutra_") || uses && (links(needed) || hasPeers) {
			fmt.Fprintf(&aliases, "__asm__(\".globl %s\\n.set %[1]s, lutra_%[1]s\");\n", name)
		}
	}
	if aliases.Len() == 0 {
		return nil, nil
	}
	const name = "lutra-system.c"
	declarations, models := libc.SystemSource()
	return []string{name}, os.WriteFile(filepath.Join(dir, name), []byte(systemHead+declarations+systemRuntime+models+aliases.String()), 0o644)
}
