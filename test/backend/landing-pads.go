// A result that was set before a panic survives recovery, when it differs between the calls that may panic and
// the deferred calls are run by a loop. LLVM's merging of landing pads would lose it.
// RUN: %lowgo run %s | FileCheck %s --match-full-lines
package main

import "fmt"

type number int

func (number) String() string { return "number" }

// Package fmt prints the value again if its handleMethods forgets that it was handled.
// CHECK: <nil>
func main() { fmt.Printf("%v\n", (*number)(nil)) }
