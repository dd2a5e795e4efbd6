// An array stays alive while a loop reaches it only through an offset index.
// RUN: %lowgo emit --stage=optimized --func sum %s | FileCheck %s --check-prefix=IR
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "runtime"

var sink []int

//go:noinline
func churn() {
	runtime.GC()
	for range 64 {
		sink = make([]int, 64)
		sink[63] = -1
	}
}

//go:noinline
func ones() *[64]int {
	var values [64]int
	for i := range values {
		values[i] = 1
	}
	return &values
}

// IR: llvm.fake.use(ptr
//
//go:noinline
func sum(low int) (total int) {
	values := ones()
	for i := low; i < low+64; i++ {
		churn()
		total += values[i-low]
	}
	return total
}

// CHECK: 64 64
func main() { println(sum(1<<20), sum(-1<<30)) }
