package examples_test

import (
	"testing"

	"github.com/lutra/lutra/symbolic/symtest"
)

func TestColumn(t *testing.T) { symtest.Run(t, "column") }
