// The deadlock report says where each goroutine waits.
// RUN: %lowgo build -o %t %s
// RUN: (%t; echo "status $?") 2>&1 | FileCheck %s
package main

// CHECK: fatal error: all goroutines are asleep - deadlock!

func main() {
	a, b := make(chan int), make(chan int)
	go choose(b, make(chan int))
	// CHECK:      goroutine 1 [chan send]:
	// CHECK-NEXT: main.main(
	// CHECK-NEXT: deadlock.go:[[@LINE+1]]
	a <- 1
}

func choose(a, b chan int) {
	// CHECK:      goroutine {{[0-9]+}} [select]:
	// CHECK-NEXT: main.choose(
	// CHECK-NEXT: deadlock.go:[[@LINE+1]]
	select {
	case <-a:
	case <-b:
	}
}

// CHECK: status 2
