// Endless recursion ends with gc's message and both ends of the stack.
// RUN: %lowgo build -o %t %s
// RUN: (%t; echo "status $?") 2>&1 | FileCheck %s
package main

import "runtime/debug"

// CHECK:      runtime: goroutine stack exceeds 20000000-byte limit
// CHECK-NEXT: fatal error: stack overflow
// CHECK:      main.descend(
// CHECK:      frames elided...
// CHECK:      main.main(
// CHECK:      status 2

func descend(n int) int { return descend(n+1) ^ n }

func main() {
	debug.SetMaxStack(20_000_000)
	println(descend(0))
}
