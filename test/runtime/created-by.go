// A report names the go statement and the make, even if the stack grew inside the runtime's part of them.
// RUN: %lowgo build -o %t %s
// RUN: (LOWGO_STACKSTRESS=1 %t; true) 2>&1 | FileCheck %s --implicit-check-not=goroutine
package main

// All are alike only if each has the same creator.
// CHECK:      all goroutines are asleep
// CHECK:      goroutine 1 [
// CHECK:      goroutine 2 [chan receive]:

func wait(never chan int) { <-never }

// Each depth leaves a different amount of room in the segment.
//
//go:noinline
func descend(depth int) {
	if depth > 0 {
		descend(depth - 1)
		return
	}
	// CHECK:      created by main.descend in goroutine 1
	// CHECK-NEXT: created-by.go:[[@LINE+3]]
	// CHECK-NEXT: made at {{.*}}created-by.go:[[@LINE+2]]
	// CHECK-NEXT: and 99 more like it
	go wait(make(chan int))
}

func main() {
	for depth := range 100 {
		descend(depth)
	}
	select {}
}
