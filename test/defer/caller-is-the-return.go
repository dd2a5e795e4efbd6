// A deferred call is made from the line of the return statement.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
// RUN: %lowgo run -O0 %s 2>&1 | FileCheck %s
package main

import "runtime"

func report() {
	_, _, line, _ := runtime.Caller(1)
	println("line", line)
}

func leave(early bool) {
	defer report()
	if early {
		// CHECK: line [[@LINE+1]]
		return
	}
	// CHECK-NEXT: line [[@LINE+1]]
}

func main() {
	leave(true)
	leave(false)
}
