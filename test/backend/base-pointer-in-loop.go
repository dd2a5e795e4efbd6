// The use that keeps an array alive stays in a loop of calls, although it is the same in each iteration.
// RUN: %lowgo emit --stage=asm --func last %s | FileCheck %s --check-prefix=ASM
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "runtime"

var sink [][]int

//go:noinline
func filled(value int) []int {
	values := make([]int, 64)
	for i := range values {
		values[i] = value
	}
	return values
}

//go:noinline
func churn() {
	runtime.GC()
	for range 2000 {
		sink = append(sink, filled(-1))
	}
}

// ASM:      callq main.churn
// ASM-NEXT: fake_use
//
//go:noinline
func last(a, b []int, rounds int) int {
	var p *int
	if len(a) > 0 {
		p = &a[len(a)-1]
	} else if len(b) > 0 {
		p = &b[len(b)-1]
	} else {
		return 0
	}
	for range rounds&1 + 1 {
		churn()
	}
	return *p
}

var unknown = last

func main() {
	println(unknown(filled(1), nil, 1)) // CHECK: {{^}}1
}
