// A small function is inlined into itself, and each level still counts as a frame.
// RUN: %lowgo emit --stage=optimized --func Fib %s | grep -c 'call.*Fib' | FileCheck %s --check-prefix=CALLS
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "runtime"

// CALLS: {{^([4-9]|[1-9][0-9])$}}
func Fib(n int) int {
	if n < 2 {
		return n
	}
	return Fib(n-1) + Fib(n-2)
}

var frames [100]uintptr

func depth(n int) int {
	if n == 0 {
		return runtime.Callers(0, frames[:])
	}
	return depth(n - 1)
}

// CHECK: 6765 1 7
func main() { println(Fib(20), depth(1)-depth(0), depth(7)-depth(0)) }
