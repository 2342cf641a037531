package examples_test

import (
	"testing"

	"github.com/lutra/lutra/symbolic/symtest"
)

func TestStore(t *testing.T) { symtest.Run(t, "triage") }
