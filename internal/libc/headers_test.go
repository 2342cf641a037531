package libc_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/internal/libc"
)

// standardHeaders returns an #include of each header that the host has too.
func standardHeaders(t *testing.T) []string {
	var lines []string
	err := fs.WalkDir(libc.Headers(), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !strings.HasPrefix(name, "lutra") && !strings.HasPrefix(name, "klee") {
			lines = append(lines, "#include <"+name+">\n")
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	// This one renames a word that other headers use.
	return slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "stdnoreturn") })
}

func ourHeaders(t *testing.T) []string {
	dir, err := filepath.Abs("include")
	if err != nil {
		t.Fatal(err)
	}
	return []string{"-nostdinc", "-I", dir}
}

func write(t *testing.T, dir, name, text string) string {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestEachHeaderStandsAlone(t *testing.T) {
	require(t, "gcc")
	dir := t.TempDir()
	args := append(ourHeaders(t), "-fsyntax-only", "-Werror", "-std=c11")
	for i, line := range standardHeaders(t) {
		args = append(args, write(t, dir, fmt.Sprintf("%d.c", i), line+line))
	}
	output(t, dir, "gcc", args...)
}

// layouts are expressions, other than macros, that must have glibc's values.
const layouts = `sizeof(struct stat); offsetof(struct stat, st_ino); offsetof(struct stat, st_mode);
	offsetof(struct stat, st_nlink); offsetof(struct stat, st_uid); offsetof(struct stat, st_rdev);
	offsetof(struct stat, st_size); offsetof(struct stat, st_blocks); offsetof(struct stat, st_mtim);
	sizeof(struct dirent); offsetof(struct dirent, d_name); sizeof(struct tm); sizeof(struct option);
	sizeof(struct sigaction); offsetof(struct sigaction, sa_flags); sizeof(siginfo_t); offsetof(siginfo_t, si_pid);
	sizeof(struct lconv); sizeof(struct flock); sizeof(mbstate_t); sizeof(fpos_t); sizeof(fd_set); sizeof(jmp_buf);
	sizeof(max_align_t); sizeof(off_t); sizeof(ino_t); sizeof(dev_t); sizeof(nlink_t); sizeof(time_t); sizeof(wctype_t);
	sizeof(int_fast16_t); offsetof(FILE, _IO_read_end); offsetof(FILE, _IO_write_ptr); offsetof(FILE, _fileno);
	sizeof(pthread_mutex_t); sizeof(pthread_cond_t); sizeof(pthread_rwlock_t); sizeof(pthread_barrier_t); sizeof(pthread_attr_t);
	sizeof(pthread_rwlockattr_t); sizeof(sem_t); sizeof(mtx_t); sizeof(cnd_t); thrd_timedout; thrd_nomem; mtx_timed`

// TestHeadersAgreeWithGlibc compares the value of every constant, the layout of
// the structures, and the type of every function.
func TestHeadersAgreeWithGlibc(t *testing.T) {
	require(t, "gcc")
	constant := regexp.MustCompile(`(?m)^#define ((?:[A-Z]|_SC_|_PC_|_POSIX|_IO[FLN])\w*) \S`)
	// These are no numbers, or tell how a unit was compiled.
	skipped := regexp.MustCompile(`^(PRI|SCN|P_tmpdir|MB_CUR_MAX|FLT_EVAL_METHOD|SIGRT|NULL|SIG_(DFL|IGN|ERR)|MAP_FAILED|LC_GLOBAL|PTHREAD_.*INITIALIZER|PTHREAD_CANCELED|ONCE_FLAG_INIT|SEM_FAILED)`)
	for _, model := range [][]string{{"-m64"}, {"-m32"}, {"-m32", "-D_FILE_OFFSET_BITS=64"}} {
		t.Run(strings.Join(model, " "), func(t *testing.T) {
			if model[0] == "-m32" {
				if testing.Short() {
					t.Skip("not short")
				}
				require32Bits(t)
			}
			dir := t.TempDir()
			theirs := append([]string{"-D_GNU_SOURCE", "-w"}, model...)
			ours := slices.Concat(theirs, ourHeaders(t))
			includes := strings.Join(standardHeaders(t), "")
			write(t, dir, "all.c", includes)

			expressions := strings.Split(layouts, ";")
			for _, m := range constant.FindAllStringSubmatch(output(t, dir, "gcc", append(ours, "-E", "-dM", "all.c")...), -1) {
				if !skipped.MatchString(m[1]) {
					expressions = append(expressions, m[1])
				}
			}
			// The assembly shows the values, so nothing has to run.
			program := includes
			for i, e := range expressions {
				program += fmt.Sprintf("struct { char name[%d]; long double value; } v%d = {%q, %s};\n", len(e), i, e, e)
			}
			write(t, dir, "values.c", program)
			values := func(flags []string) []string {
				return strings.Split(output(t, dir, "gcc", append(slices.Clip(flags), "-S", "-o-", "values.c")...), "\n")
			}
			if diff := cmp.Diff(values(theirs), values(ours)); diff != "" {
				t.Errorf("values (-glibc +ours):\n%s", diff)
			}

			if len(model) > 1 {
				return // here we rename functions with macros, and glibc with labels
			}
			output(t, dir, "gcc", append(ours, "-fsyntax-only", "-aux-info", "prototypes.h", "all.c")...)
			write(t, dir, "both.c", includes+undefineFunctions(t, dir)+"#include \"prototypes.h\"\n")
			output(t, dir, "gcc", append(theirs, "-fsyntax-only", "both.c")...)
		})
	}
}

// undefineFunctions removes the macros behind which glibc hides functions, and
// names a type as gcc's list of prototypes does.
func undefineFunctions(t *testing.T, dir string) string {
	prototypes, err := os.ReadFile(filepath.Join(dir, "prototypes.h"))
	if err != nil {
		t.Fatal(err)
	}
	text := "#define __va_list_tag __typeof__(**(__builtin_va_list *)0)\n"
	for _, m := range regexp.MustCompile(`(?m)^/\*.*?(\w+) \(`).FindAllSubmatch(prototypes, -1) {
		text += fmt.Sprintf("#undef %s\n", m[1])
	}
	return text
}
