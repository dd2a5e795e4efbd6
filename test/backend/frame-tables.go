// Frame tables give the line of each call through inlining, and let a panic restore the caller's registers.
// RUN: %lowgo build -o %t %s && %t 2>&1 | FileCheck %s
// RUN: %lowgo run -O0 %s 2>&1 | FileCheck %s
// RUN: llvm-readelf --sections %t | FileCheck %s --check-prefix=SECTIONS \
// RUN:   --implicit-check-not=eh_frame --implicit-check-not=debug_ --implicit-check-not=except_table
// RUN: not grep -a 'main[.]never[U]sed' %t
// SECTIONS: lowgo_frame_index
package main

import "runtime"

//go:noinline
func report() {
	for skip := 1; skip <= 3; skip++ {
		pc, _, line, _ := runtime.Caller(skip)
		frame, _ := runtime.CallersFrames([]uintptr{pc + 1}).Next()
		println(frame.Function, line)
	}
}

func inner(left bool) {
	if left {
		report() // CHECK: main.inner [[@LINE]]
	} else {
		report()
	}
}

func outer(left bool) { inner(left) } // CHECK-NEXT: main.outer [[@LINE]]

//go:noinline
func neverUsed() { report() }

//go:noinline
func busy(a, b, c, d, e int) int {
	runtime.Gosched()
	if a+b*c+d*e > 0 {
		panic("up")
	}
	return a ^ b ^ c ^ d ^ e
}

//go:noinline
func recovers(n int) {
	defer func() { recover() }()
	busy(n, n+1, n+2, n+3, n+4)
}

var one = 1

func main() {
	outer(runtime.NumGoroutine() > 0) // CHECK-NEXT: main.main [[@LINE]]
	one += runtime.NumGoroutine() >> 20
	a, b, c, d, e := one*11, one*12, one*13, one*14, one*15
	recovers(100)
	println(a, b, c, d, e) // CHECK-NEXT: 11 12 13 14 15
}
