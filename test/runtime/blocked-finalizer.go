// A finalizer that blocks shows in a report, though the goroutine that runs it is the runtime's own.
// RUN: %lowgo build -o %t %s
// RUN: (%t; true) 2>&1 | FileCheck %s
package main

import "runtime"

// CHECK:      all goroutines are asleep
// CHECK:      [chan receive (nil chan)]:
// CHECK-NEXT: main.finalize(

var never chan int

func finalize(*[64]int) { <-never }

func main() {
	for range 100 {
		runtime.SetFinalizer(new([64]int), finalize)
	}
	runtime.GC()
	select {}
}
