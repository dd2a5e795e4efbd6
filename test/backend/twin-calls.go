// Like calls on both sides of a branch keep their own lines, in a function with a defer too.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "runtime"

//go:noinline
func printLine() {
	_, _, line, _ := runtime.Caller(1)
	println(line)
	if line == 0 {
		panic(line)
	}
}

//go:noinline
func either(first bool) {
	defer func() { recover() }()
	if first {
		printLine() // CHECK: {{^}}[[@LINE]]
	} else {
		printLine() // CHECK: {{^}}[[@LINE]]
	}
}

func main() {
	either(true)
	either(false)
}
