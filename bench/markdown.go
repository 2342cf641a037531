package main

import (
	"fmt"
	"io"
	"strings"
)

// header starts a Markdown table.
func header(out io.Writer, columns ...string) {
	row(out, columns...)
	fmt.Fprintf(out, "%s|\n", strings.Repeat("|---", len(columns)))
}

func row(out io.Writer, cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }
