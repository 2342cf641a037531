package difftest

import (
	"flag"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lutra/lutra"
)

var (
	programsFlag  = flag.Uint64("programs", 0, "how many programs each differential test generates (0: its own choice)")
	firstSeedFlag = flag.Uint64("first-seed", 1, "the seed of the first generated program")
)

// batchSize spreads the cost of starting gcc and keeps a long run's memory flat.
const batchSize = 100

// Support is code that the two sides have in different forms.
type Support struct {
	// Native comes before the programs under gcc. It may declare and read run_number, which
	// changes with each run. Engine comes before each program under Lutra.
	Native, Engine string
	Load           []lutra.LoadOption
}

// Cases yields answered programs of consecutive seeds: count of them, or a
// quarter under -short, unless -programs says otherwise. It skips the test when
// there is no gcc.
func Cases(t testing.TB, shape Shape, count int) iter.Seq[*Program] {
	t.Helper()
	needCompiler(t)
	total := uint64(count)
	if *programsFlag > 0 {
		total = *programsFlag
	} else if testing.Short() {
		total = (total + 3) / 4
	}
	header := filepath.Join(t.TempDir(), "support.h")
	if err := os.WriteFile(header, []byte(shape.Support.Native), 0o600); err != nil {
		t.Fatal(err)
	}
	return func(yield func(*Program) bool) {
		for done := uint64(0); done < total; done += batchSize {
			programs := make([]*Program, min(batchSize, total-done))
			for i := range programs {
				programs[i] = Generate(*firstSeedFlag+done+uint64(i), shape)
				programs[i].support = shape.Support
			}
			if err := Answer(t.Context(), programs, "-include", header); err != nil {
				t.Fatal(err)
			}
			for _, p := range programs {
				if !yield(p) {
					return
				}
			}
		}
	}
}

func needCompiler(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("gcc"); err != nil {
		if os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
			t.Fatal(err)
		}
		t.Skip("the oracle needs gcc")
	}
}
