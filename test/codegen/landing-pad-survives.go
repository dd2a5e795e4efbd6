// A call into the runtime that can panic keeps its landing pad through optimisation.
// RUN: %lowgo emit --stage=optimized --func send %s | FileCheck %s --check-prefix=LLVM
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

// LLVM: invoke
// LLVM: landingpad
//
//go:noinline
func send(c chan int) {
	// OUT: send on closed channel
	defer func() { println(recover().(error).Error()) }()
	c <- 1
}

func main() {
	c := make(chan int)
	close(c)
	send(c)
}
