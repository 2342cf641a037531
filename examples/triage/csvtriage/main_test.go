package main

import (
	"context"
	"log"
	"os"
)

func Example() {
	warnings, err := os.Open("warnings.csv")
	if err != nil {
		log.Fatal(err)
	}
	if err := run(context.Background(), []string{"../store.c"}, warnings, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// fix store.c:112: null-dereference on the input "l\x03"
	// read store.c:23: STY
	// ignore the other 2
}
