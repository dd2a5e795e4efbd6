// Stdin counts the lines, words and bytes of its standard input, which it opens as a file.
//
//	echo hello, world | lowgo run ./examples/stdin
//	lowgo explain ./examples/stdin
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

func count(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()

	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	fmt.Printf("%d lines, %d words, %d bytes\n", bytes.Count(text, []byte("\n")), len(bytes.Fields(text)), len(text))
	return nil
}

func main() {
	// os.Exit skips deferred calls, so the file is handled in a function of its own.
	if err := count("/dev/stdin"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
