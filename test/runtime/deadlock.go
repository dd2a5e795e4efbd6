// The deadlock report says where each goroutine waits and on what, and groups those that are alike.
// RUN: %lowgo build -o %t %s
// RUN: (%t; echo "status $?") 2>&1 | FileCheck %s
package main

// CHECK: fatal error: all goroutines are asleep - deadlock!

type job struct{}

func main() {
	a := make(chan int, 1)
	a <- 0
	for range 5 {
		go choose(a, make(chan job))
	}
	// CHECK:      goroutine 1 [chan send]:
	// CHECK-NEXT: main.main(
	// CHECK-NEXT: deadlock.go:[[@LINE+2]]
	// CHECK-NEXT: waits to send to chan int (len 1, cap 1) made at {{.*}}deadlock.go:11
	a <- 1
}

func choose(a chan int, b chan job) {
	var none chan int
	// CHECK:      goroutine 2 [select]:
	// CHECK-NEXT: main.choose(
	// CHECK-NEXT: deadlock.go:[[@LINE+7]]
	// CHECK-NEXT: created by main.main in goroutine 1
	// CHECK-NEXT: deadlock.go:14
	// CHECK-NEXT: waits to send to chan int (len 1, cap 1) made at {{.*}}deadlock.go:11
	// CHECK-NEXT: or to receive from chan main.job (len 0, cap 0) made at {{.*}}deadlock.go:14
	// CHECK-NEXT: or to receive from a nil channel
	// CHECK-NEXT: and 4 more like it, not all on the same channel or lock: 3-6
	select {
	case a <- 2:
	case <-b:
	case <-none:
	}
}

// CHECK-NEXT: status 2
