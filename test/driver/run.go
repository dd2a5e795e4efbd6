// `lowgo run` passes on arguments, even ones that look like its own flags, standard input and the exit status.
// RUN: { echo input | %lowgo run %s -v --tags 'two words' || echo "status $?"; } | FileCheck %s
// CHECK: -v|--tags|two words|input
// CHECK-NEXT: status 7
package main

import (
	"io"
	"os"
)

func main() {
	for _, argument := range os.Args[1:] {
		os.Stdout.WriteString(argument + "|")
	}
	io.Copy(os.Stdout, os.Stdin)
	os.Exit(7)
}
