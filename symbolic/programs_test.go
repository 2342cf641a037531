package symbolic_test

import (
	"testing"

	"github.com/lutra/lutra/symbolic/symtest"
)

func TestPrograms(t *testing.T) { symtest.Run(t, "testdata") }
