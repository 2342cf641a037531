package cfront_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/cfront"
)

// Each program in testdata/run must print what it does when gcc compiles it.
func TestAgainstGCC(t *testing.T) {
	paths, _ := filepath.Glob("testdata/run/*.c")
	for _, path := range paths {
		if testing.Short() && strings.HasSuffix(path, "wide.c") {
			continue
		}
		compareWithGCC(t, path)
	}
}

func compareWithGCC(t *testing.T, path string) {
	needTool(t, "gcc")
	for model, flags := range [][]string{cfront.LP64: nil, cfront.ILP32: {"-m32", "-msse2", "-mfpmath=sse"}} {
		config := file(path)
		config.DataModel = cfront.DataModel(model)
		t.Run(filepath.Base(path)+"/"+config.DataModel.String(), func(t *testing.T) {
			if config.DataModel == cfront.ILP32 {
				need32Bits(t)
			}
			want, _ := native(t, path, time.Minute, flags...)
			e := execute(t, config)
			if e.refused != nil || e.wrong != "" {
				t.Fatalf("refused: %v; wrong: %q", e.refused, e.wrong)
			}
			if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(e.stdout, "\n")); diff != "" {
				t.Errorf("-gcc +ours:\n%s", diff)
			}
		})
	}
}

func need32Bits(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	library, _ := exec.Command("gcc", "-m32", "-print-file-name=libc.so").Output()
	if !strings.Contains(string(library), "32/") && os.Getenv("LUTRA_REQUIRE_TOOLS") != "1" {
		t.Skip("needs gcc-multilib")
	}
}
